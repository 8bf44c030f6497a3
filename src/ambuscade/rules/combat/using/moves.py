"""Using an action, and casting a spell."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.damage import read_damage
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.events import Because, Objection, Reason
from ambuscade.model.order import SpellInTurn
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import replace
from ambuscade.model.spell import Spell
from ambuscade.model.square import Square
from ambuscade.rules.combat import events
from ambuscade.rules.combat.results.applying import INTERRUPTS
from ambuscade.rules.combat.using import costs
from ambuscade.rules.combat.using.aims import Aim, Strike, strikes_of
from ambuscade.rules.combat.using.performing import perform
from ambuscade.rules.combat.using.repertoire import Casting, actions_of, casting_of, spells_of
from ambuscade.rules.combat.using.uses import has_use_left, set_uses_spent, spend_slot, spend_use, uses_left
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating
from ambuscade.rules.detection.senses import is_in_silence
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.durations import end_on
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.movement.charging import NoCharge, charge, way_to_charge
from ambuscade.rules.movement.opportunity import offer_attacks, threatening
from ambuscade.rules.movement.routes import Route
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.noise import noise_by
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import can_react, has_turn, require_able, require_fit, require_present


class Obstacle(Objection, OpenRefusal):
    """It names only those that the move itself names, so a seat may read it."""


class UseAction(Move):
    """Unless it is `strict`, as a seat's or a bot's is, bookkeeping only warns. Summoning needs the `bestiary`."""

    creature: Creature
    action: Action
    aim: Aim = Aim()
    strict: bool = False
    bestiary: Bestiary | None = None

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        for action in actions_of(encounter, creature):
            if action.kind not in ("trait", "lair") and not action.trigger and not action.is_bare:
                yield from (
                    cls(creature, action, aim, strict=True) for aim in _likely_aims(encounter, creature, action)
                )

    def _strikes(self, encounter: Encounter) -> list[Strike]:
        is_spell = any(effect.repeats is self.action for effect in self.creature.effects)
        action = self.action
        if provoked := costs.opportunity_of(encounter, self.creature, action, self.aim):
            action = action.model_copy(update={"tags": (*action.tags, INTERRUPTS if provoked.label else "opportunity")})
        return strikes_of(encounter, self.creature, action, _as_provoked(encounter, self), is_spell=is_spell)

    def way_to_charge(self, encounter: Encounter, strikes: Sequence[Strike]) -> Route | NoCharge | None:
        """None unless it is a charge on a map."""
        target = next(iter(self.aim.targets), None)
        if "charge" not in self.action.tags or not (encounter.map and self.creature.at and target and target.at):
            return None
        reach = min((strike.action.span.melee or ADJACENT for strike in strikes), default=ADJACENT)
        return way_to_charge(encounter, self.creature, target, reach)

    def obstacles(self, encounter: Encounter, strikes: Sequence[Strike]) -> Iterator[Reason]:
        creature, action = self.creature, self.action
        if action.kind not in ("trait", "lair") and is_incapacitated(encounter, creature):
            yield events.NotAble(creature)
        elif unpaid := costs.why_unpaid(encounter, creature, action, self.aim, is_spell=False):
            yield unpaid
        if not has_use_left(encounter, creature, action):
            yield events.NoUsesLeft(creature, action.name)
        way = self.way_to_charge(encounter, strikes)
        if isinstance(way, str):
            yield events.CannotCharge(self.aim.targets[0], way)
        else:
            there = replace(creature, at=way.squares[-1]) if way else creature
            yield from costs.why_out_of_reach(encounter, there, strikes, _as_provoked(encounter, self))

    def check(self, encounter: Encounter) -> None:
        creature, action = self.creature, self.action
        if self.strict or (has_turn(encounter, creature) and action.kind != "trait"):
            require_able(encounter, creature)
        if action.kind not in ("trait", "lair"):
            require_fit(encounter, creature, action, costs.cost_of(action))
        if self.strict and (action.kind in ("trait", "lair") or action.trigger == "hits-in-melee"):
            raise OpenRefusal(f"{action.name} is not an action to take. It counts, or is offered, by itself.")
        read_damage(action.damage, action.damage_type)
        strikes = self._strikes(encounter)
        _require_possible(encounter, creature, strikes, self.aim)
        if self.strict and (reason := next(self.obstacles(encounter, strikes), None)):
            raise Obstacle(reason)

    def carry_out(self, step: Step) -> None:
        creature, action, strikes = self.creature, self.action, self._strikes(step.encounter)
        _warn(step, () if self.strict else self.obstacles(step.encounter, strikes))
        way = self.way_to_charge(step.encounter, strikes)
        costs.pay(step, creature, action, self.aim, is_spell=False)
        used = (action, *(one for strike in strikes for one in (*strike.within, strike.action)))
        for one in {one.shares or one.name: one for one in used}.values():
            spend_use(step, creature, one)
        if action.kind != "legendary" and not action.is_attack:
            step.emit(events.ActionUsed(creature, action), "onlookers" if creature.is_player else "gm")
        if action.makes and action.summary:
            step.emit(events.LeftToTheGM(creature, action.name, action.summary))
        if isinstance(way, Route) and not charge(step, creature, way, action.name):
            return
        _provoke(step, creature, strikes, action.name)
        perform(step, step.now(creature), strikes, self.aim, self.bestiary)


def _provoke(step: Step, creature: Creature, strikes: Sequence[Strike], name: str) -> None:
    """Without a map, only the target of a maneuver is known to be near enough."""
    encounter, creature = step.encounter, step.now(creature)
    whom = rules_of(encounter).combat.provoking.provoked(encounter, creature, strikes) if encounter.in_combat else None
    if not whom:
        return
    targets = [target for strike in strikes for target in strike.targets]
    near: list[tuple[Creature, Square | None]] = [*threatening(encounter, creature)]
    if whom == "target" and not encounter.map:
        able = (one for one in targets if can_react(encounter, one) and not is_hidden_from(encounter, creature, one))
        near = [(one, None) for one in able]
    named = {target.id for target in targets}
    offer_attacks(step, creature, ((one, at) for one, at in near if whom == "everyone" or one.id in named), name)


def _as_provoked(encounter: Encounter, move: UseAction) -> Aim:
    """An opportunity attack is judged from where and how it was provoked."""
    provoked = costs.opportunity_of(encounter, move.creature, move.action, move.aim)
    if not provoked:
        return move.aim
    target = move.aim.targets[0]
    effects = (*target.effects, ActiveEffect("prone")) if provoked.was_prone else target.effects
    return replace(move.aim, targets=(replace(target, at=provoked.at, effects=effects),))


class CastSpell(Move):
    """Without a `level`, it takes the lowest slot that is left. With `bonus`, it takes the bonus action."""

    creature: Creature
    spell: Spell
    aim: Aim = Aim()
    level: int | None = None
    strict: bool = False
    silent: bool = False
    bonus: bool = False
    bestiary: Bestiary | None = None

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        for spell in spells_of(encounter, creature):
            if not spell.action.trigger:
                yield from (
                    cls(creature, spell, aim, strict=True) for aim in _likely_aims(encounter, creature, spell.action)
                )

    def casting(self, encounter: Encounter) -> Casting:
        casting = casting_of(encounter, self.creature, self.spell, self.level, self.aim.choice)
        return casting._replace(action=casting.action.model_copy(update={"kind": "bonus"})) if self.bonus else casting

    def _in_turn(self, casting: Casting) -> SpellInTurn:
        kind = casting.action.kind
        is_action_cantrip = kind == "action" and not self.spell.level
        return SpellInTurn(self.creature.id, kind == "bonus", is_action_cantrip, casting.slot is not None)

    def obstacles(self, encounter: Encounter, casting: Casting, strikes: Sequence[Strike]) -> Iterator[Reason]:
        creature = self.creature
        if unpaid := costs.why_unpaid(encounter, creature, casting.action, self.aim, is_spell=True):
            yield unpaid
        if not casting.is_paid_for:
            yield (
                events.NoSlotLeft(creature, casting.slot)
                if casting.slot
                else events.NoUsesLeft(creature, self.spell.name)
            )
        earlier = [one for one in encounter.turn.spells if one.caster == creature.id] if encounter.turn else []
        if earlier and (limit := rules_of(encounter).combat.spell_limit(earlier, self._in_turn(casting))):
            yield events.TooManySpells(creature, limit)
        if barred := bearing_on(encounter, creature).special.get("no-spells"):
            yield events.CannotCast(creature, barred.name)
        if self.spell.is_spoken_by(creature.sheet) and not self.silent and is_silenced(encounter, creature):
            yield events.CannotCast(creature, "silenced")
        yield from costs.why_out_of_reach(encounter, creature, strikes, self.aim)

    def check(self, encounter: Encounter) -> None:
        require_able(encounter, self.creature)
        require_fit(encounter, self.creature, None, "action")
        if self.level is not None and self.level < (lowest := self.spell.level_for(self.creature.sheet)):
            raise OpenRefusal(f"{self.spell.name} is a level {lowest} spell, and cannot be cast lower.")
        casting = self.casting(encounter)
        strikes = strikes_of(encounter, self.creature, casting.action, self.aim, is_spell=True)
        _require_possible(encounter, self.creature, strikes, self.aim)
        if self.strict and (reason := next(self.obstacles(encounter, casting, strikes), None)):
            raise Obstacle(reason)

    def carry_out(self, step: Step) -> None:
        creature, encounter = self.creature, step.encounter
        casting = self.casting(encounter)
        strikes = strikes_of(encounter, creature, casting.action, self.aim, is_spell=True)
        _warn(step, () if self.strict else self.obstacles(encounter, casting, strikes))
        # It may come from a scroll or a wand, so nobody is refused for this.
        if (known := spells_of(encounter, creature)) and all(spell.name != self.spell.name for spell in known):
            _warn(step, [events.NotOnItsList(creature, self.spell.name)])
        costs.pay(step, creature, casting.action, self.aim, is_spell=True)
        if turn := step.encounter.turn:
            step.change_turn(spells=(*turn.spells, self._in_turn(casting)))
        if casting.slot:
            spend_slot(step, creature, casting.slot)
        elif casting.innate and (uses := uses_left(encounter, creature).get(casting.innate)):
            set_uses_spent(step, creature, casting.innate, min(uses.most, uses.most - uses.left + 1))
        is_quiet = self.silent or not self.spell.is_spoken_by(creature.sheet)
        announce_spell(step, creature, self.spell.name, silent=self.silent, slot=casting.slot)
        if not rules_of(encounter).combat.provoking.casts(step, step.now(creature), self.spell):
            step.emit(events.Spoilt(creature, self.spell.name), "onlookers" if creature.is_player else "gm")
            give_away_by_casting(step, creature, aloud=not is_quiet)
            return
        _provoke(step, creature, strikes, self.spell.name)
        # An attack is rolled while its caster is still unseen.
        if not casting.action.is_attack:
            give_away_by_casting(step, creature, aloud=not is_quiet)
        perform(step, step.now(creature), strikes, self.aim, self.bestiary)
        if casting.action.is_attack:
            give_away_by_casting(step, creature, aloud=not is_quiet)


def is_silenced(encounter: Encounter, creature: Creature) -> bool:
    return creature.is_under("silenced") or is_in_silence(encounter, creature)


def announce_spell(step: Step, caster: Creature, name: str, *, silent: bool, slot: int | None = None) -> None:
    step.emit(events.SpellCast(caster, name, silent, slot), "onlookers" if caster.is_player else "gm")


def give_away_by_casting(step: Step, caster: Creature, *, aloud: bool) -> None:
    end_on(step, caster, "cast")
    if aloud and not is_silenced(step.encounter, step.now(caster)):
        if step.encounter.in_combat or rules_of(step.encounter).hiding.is_ended_by_casting:
            reveal(step, caster, Because.CAST_ALOUD)
        noise_by(step, step.now(caster), "speech")


def _warn(step: Step, obstacles: Iterable[Reason]) -> None:
    said: list[Reason] = []
    for reason in list(obstacles):
        if reason not in said:
            said.append(reason)
            step.emit(events.Warned(reason))


def _require_possible(encounter: Encounter, creature: Creature, strikes: Sequence[Strike], aim: Aim) -> None:
    """What not even the GM can do."""
    for one in (creature, *aim.targets):
        require_present(one)
    if aim.square:
        require_ground(encounter, aim.square)
    for strike in strikes:
        if strike.action.is_attack and any(target.id == creature.id for target in aim.targets):
            raise OpenRefusal(f"{creature.name} needs somebody else to attack.")
        is_watching = encounter.in_stealth_initiative and not is_infiltrating(encounter, creature)
        if is_watching and strike.action.is_harmful and aim.targets and has_turn(encounter, creature):
            raise OpenRefusal("A watcher cannot attack until the fight has started. The GM begins it with `start`.")


def _likely_aims(encounter: Encounter, creature: Creature, action: Action) -> list[Aim]:
    """At itself, or at each single creature that it would be meant for."""
    if action.span.on_self or (
        action.effects and all(effect.on_self for effect in action.effects) and not action.is_harmful
    ):
        return [Aim()]
    is_hostile = action.is_harmful or bool(action.makes)
    others = encounter.opponents_of(creature) if is_hostile else [creature, *encounter.allies_of(creature)]
    return [Aim((other,)) for other in others]
