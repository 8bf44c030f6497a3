"""The actions that any creature has, and those that the table resolves by hand."""

from collections.abc import Iterable
from typing import Self

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.words import listed
from ambuscade.rules.combat import events
from ambuscade.rules.combat.using import costs
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.costs import legendary_left as legendary_left
from ambuscade.rules.combat.using.moves import UseAction, announce_spell, give_away_by_casting, is_silenced
from ambuscade.rules.detection.hidden import has_advantage_against, is_hidden_from, is_infiltrating
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.bearing import meaning_of
from ambuscade.rules.effects.durations import apply_effect, end_effects, end_on, for_this_turn, until_turn
from ambuscade.rules.effects.modifiers import has_talent
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.stealth.exposure import give_away_by_attack, settle_plain_view
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import (
    has_turn,
    in_turn_order,
    own_turn,
    require_able,
    require_action,
    require_fit,
    require_present,
    spend_action,
)

AN_ATTACK = Action(name="Attack", attack=0)


class DeclareAttack(Move):
    """It spends the action once, however many attacks follow, and rolls nothing."""

    attacker: Creature
    target: Creature

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls(creature, other) for other in encounter.opponents_of(creature))

    def _is_reaction(self, encounter: Encounter) -> bool:
        return in_turn_order(encounter).reacting == self.attacker.id and encounter.in_combat

    def check(self, encounter: Encounter) -> None:
        attacker = self.attacker
        in_turn_order(encounter)
        require_present(self.target)
        if self.target.id == attacker.id:
            raise OpenRefusal(f"{attacker.name} needs somebody else to attack.")
        if encounter.in_stealth_initiative and not is_infiltrating(encounter, attacker):
            raise OpenRefusal("A watcher cannot attack until the fight has started. The GM begins it with `start`.")
        require_fit(encounter, attacker, AN_ATTACK, "action")
        if self._is_reaction(encounter):
            require_able(encounter, attacker)
        elif not own_turn(encounter, attacker).attacking:
            require_action(encounter, attacker)

    def carry_out(self, step: Step) -> None:
        settle_plain_view(step)
        before, attacker, target = step.encounter, step.now(self.attacker), step.now(self.target)
        if self._is_reaction(before):
            step.change_turn(reacting=None)
        elif not in_turn_order(before).attacking:
            spend_action(step, attacker)
            step.change_turn(attacking=True, attacks=0)
        step.emit(events.Attacked(attacker, target), "onlookers")
        step.change_turn(last_target=target.id)
        if has_advantage_against(before, attacker, target):
            gain = events.HasAdvantage(attacker, rules_of(before).has_advantage)
            step.emit(events.HasAdvantageOn(gain, target, is_hidden_from(before, attacker, target)))
            if attacker.is_player:
                step.emit(gain, "players")
        if not exposure(before, attacker, target).line:
            step.emit(events.AttackReminder(attacker, target, "no-line-of-sight"))
        if before.part_of(target).flat_footed:
            step.emit(events.AttackReminder(attacker, target, "flat-footed"))
        if before.part_of(target).surprise and has_talent(before, attacker, "critical-on-surprised"):
            step.emit(events.AttackReminder(attacker, target, "critical"))
        give_away_by_attack(step, attacker, target)
        end_on(step, attacker, "attack")


class DeclareSpell(Move):
    """A spell that is only a label. Out of turn it spends nothing: the table knows whether it was a reaction."""

    caster: Creature
    label: str = ""
    silent: bool = False
    bonus: bool = False
    strict: bool = False

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls(creature, strict=True),)

    @property
    def _costs(self) -> tuple[Cost, ...]:
        return ("bonus", "action") if self.bonus else ("action", "bonus")

    def check(self, encounter: Encounter) -> None:
        require_able(encounter, self.caster)
        if has_turn(encounter, self.caster) or (
            self.strict and encounter.turn and encounter.turn.reacting != self.caster.id
        ):
            require_action(encounter, self.caster, *self._costs)

    def carry_out(self, step: Step) -> None:
        if has_turn(step.encounter, self.caster):
            spend_action(step, self.caster, *self._costs)
        announce_spell(step, self.caster, self.label, silent=self.silent)
        if not self.silent and is_silenced(step.encounter, self.caster):
            step.emit(events.Warned(events.CannotCast(self.caster, "silenced")))
        give_away_by_casting(step, self.caster, aloud=not self.silent)


class TakeLegendary(Move):
    """With no `action`, one is spent on something that the table resolves."""

    creature: Creature
    action: Action | None = None
    aim: Aim = Aim()

    def check(self, encounter: Encounter) -> None:
        creature, cost = self.creature, self.action.cost if self.action else 1
        if not creature.sheet.legendary_actions:
            raise Refusal(f"{creature.name} has no legendary actions. Give it some with `set`: `legendary_actions`.")
        if reason := costs.why_no_legend(encounter, creature):
            raise Refusal(f"{creature.name} can take no legendary action now: {reason}.")
        if (left := legendary_left(encounter, creature)) < cost:
            raise Refusal(f"That costs {cost}, and {creature.name} has {left} left until its own turn starts.")
        if use := self._use:
            use.check(encounter)

    @property
    def _use(self) -> UseAction | None:
        action = self.action and self.action.model_copy(update={"kind": "legendary"})
        return UseAction(self.creature, action, self.aim) if action else None

    def carry_out(self, step: Step) -> None:
        if use := self._use:
            use.carry_out(step)
        else:
            costs.spend_legendary(step, self.creature, "", 1)
        if not self.aim.targets:
            step.change_turn(reacting=self.creature.id)


def _require_known(encounter: Encounter, effect: str, action: str) -> None:
    if not meaning_of(encounter, effect):
        raise OpenRefusal(f"{rules_of(encounter).name} has no {action} action.")


class Dodge(SoloMove):
    def check(self, encounter: Encounter) -> None:
        _require_known(encounter, "dodging", rules_of(encounter).vocabulary.dodge)
        require_action(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature)
        apply_effect(step, self.creature, until_turn(ActiveEffect("dodging"), self.creature, "start"))


class Disengage(SoloMove):
    @property
    def _costs(self) -> tuple[Cost, ...]:
        is_quick = self.creature.has("cunning-action") or self.creature.has("nimble-escape")
        return ("bonus", "withdraw") if is_quick else ("withdraw",)

    def check(self, encounter: Encounter) -> None:
        require_action(encounter, self.creature, *self._costs)
        if self.creature.is_under("disengaged"):
            raise OpenRefusal(f"{self.creature.name} has already disengaged in this turn.")

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature, *self._costs)
        apply_effect(step, self.creature, for_this_turn(step.encounter, ActiveEffect("disengaged"), self.creature))


class Help(Move):
    """The ally's next attack or check has the help, if it comes before the helper's next turn."""

    creature: Creature
    ally: Creature

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls(creature, ally) for ally in encounter.allies_of(creature) if ally.is_conscious)

    def check(self, encounter: Encounter) -> None:
        _require_known(encounter, "helped", "Help")
        require_action(encounter, self.creature)
        require_present(self.ally)
        if self.ally.id == self.creature.id or self.ally.opposes(self.creature):
            raise OpenRefusal(f"{self.creature.name} needs an ally to help.")

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature)
        step.emit(events.Helped(self.creature, self.ally), "onlookers")
        apply_effect(
            step, self.ally, until_turn(ActiveEffect("helped", source=self.creature.id), self.creature, "start")
        )


class Maneuver(Move):
    creature: Creature
    kind: str
    target: Creature
    strict: bool = False

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        kinds = rules_of(encounter).combat.attacks.maneuvers
        return (cls(creature, kind, other, strict=True) for kind in kinds for other in encounter.opponents_of(creature))

    def _use(self, encounter: Encounter) -> UseAction:
        attacks = rules_of(encounter).combat.attacks
        if self.kind not in attacks.maneuvers:
            raise OpenRefusal(
                f"`{self.kind[:40]}` is no maneuver here. Use {listed(attacks.maneuvers, 'or', most=12)}."
            )
        if self.target.id == self.creature.id:
            raise OpenRefusal(f"{self.creature.name} needs somebody else to attack.")
        action = attacks.maneuver(encounter, self.creature, self.kind, self.target)
        return UseAction(self.creature, action, Aim((self.target,)), self.strict)

    def check(self, encounter: Encounter) -> None:
        self._use(encounter).check(encounter)

    def carry_out(self, step: Step) -> None:
        self._use(step.encounter).carry_out(step)


class Escape(SoloMove):
    """An action and a check, against the first hold on it that has an escape DC."""

    @property
    def _hold(self) -> ActiveEffect | None:
        return next((one for one in self.creature.effects if one.rule and one.rule.escape_dc is not None), None)

    def check(self, encounter: Encounter) -> None:
        if not self._hold:
            raise OpenRefusal(f"Nothing with an escape DC holds {self.creature.name}.")
        if encounter.turn:
            require_action(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        creature, hold = self.creature, self._hold
        assert hold and hold.rule
        if step.encounter.turn:
            spend_action(step, creature)
        terms = rules_of(step.encounter).combat.attacks.escape_terms(step.encounter, creature)
        roll = roll_check(step, creature, "check", terms, label="Escape")
        dc = hold.rule.escape_dc or 0
        step.emit(events.CheckMade(creature, roll, "escape", False, dc, roll.total >= dc))
        if roll.total >= dc:
            end_effects(step, creature, lambda one: _is_of_one_hold(one, hold), "escaped")
        else:
            step.emit(events.StillHeld(creature), "players")


def _is_of_one_hold(effect: ActiveEffect, hold: ActiveEffect) -> bool:
    """A grab that was kept up by a grapple is still the one hold."""
    is_grapple = "grappled" in hold.names and not {"grappled", "pinned"}.isdisjoint(effect.names)
    return effect.source == hold.source and (effect.origin == hold.origin or is_grapple)
