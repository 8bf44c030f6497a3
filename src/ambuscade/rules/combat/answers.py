"""Answering what a fight asks: a reaction, a smite, an inspiration or a Legendary Resistance."""

from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula, summed
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.records import replace
from ambuscade.model.result import Part, Row
from ambuscade.model.rolls import Roll
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import folded, listed
from ambuscade.rules.areas.distance import feet_to_strike
from ambuscade.rules.combat import events
from ambuscade.rules.combat.attack import types_of
from ambuscade.rules.combat.results import offers
from ambuscade.rules.combat.results.rolling import roll_on, with_save
from ambuscade.rules.combat.results.settling import first_outcome
from ambuscade.rules.combat.saves import dismiss, save_behind, settle_save
from ambuscade.rules.combat.using import costs
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import actions_of, spells_in_reactions, spells_of
from ambuscade.rules.combat.using.uses import (
    lowest_slot,
    set_slots_spent,
    set_uses_spent,
    slots_left,
    spend_slot,
    spend_use,
    uses_left,
)
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.effects.durations import use_up
from ambuscade.rules.effects.modifiers import with_bonus
from ambuscade.rules.moves import Move, play
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.actions import React


class Accept(Move):
    """`level` is the slot for a smite or a spell, if not the lowest that is left."""

    creature: Creature
    prompt: Prompt
    level: int | None = None

    def check(self, encounter: Encounter) -> None:
        _require_open(encounter, self.prompt)
        creature = encounter.creatures[self.prompt.creature]
        if self.level and lowest_slot(creature, self.level) != self.level:
            raise OpenRefusal(f"{creature.name} has no level {self.level} slot left.")
        if self.prompt.kind in ("reaction", "opportunity"):
            self._reaction(encounter).check(encounter)

    def _reaction(self, encounter: Encounter) -> Move:
        prompt, creature = self.prompt, encounter.creatures[self.prompt.creature]
        if prompt.kind == "opportunity":
            return _opportunity_attack(encounter, creature, prompt)
        row = encounter.result.row(prompt.row)
        attacker = encounter.creatures.get((row.source if row else prompt.source) or 0)
        at_attacker = Aim((attacker,) if attacker and not attacker.reserve else ())
        for action in actions_of(encounter, creature):
            if action.name == prompt.label and action.kind == "reaction":
                return UseAction(creature, action, at_attacker if action.is_harmful or action.makes else Aim())
        for spell in spells_of(encounter, creature):
            if spell.name == prompt.label:
                return CastSpell(creature, spell, at_attacker if spell.action.is_harmful else Aim(), self.level)
        for action, spell in spells_in_reactions(encounter, creature):
            if spell.name == prompt.label:
                return UseAction(creature, action, replace(at_attacker, choice=spell.name))
        raise OpenRefusal(f"{creature.name} no longer has {prompt.label}.")

    def carry_out(self, step: Step) -> None:
        prompt, encounter = self.prompt, step.encounter
        creature, row = encounter.creatures[prompt.creature], encounter.result.row(prompt.row)
        if prompt.kind in ("reaction", "opportunity"):
            play(step, self._reaction(encounter))
            _close(step, prompt)
        elif prompt.kind == "legendary-resistance":
            _resist(step, creature, prompt, row)
        elif row:
            row = replace(row, answered=row.answered | {prompt.label}, ruled_amount=None)
            if prompt.kind == "smite":
                row = _smitten(step, creature, row, self.level)
            else:
                row = (_to_roll_again if prompt.kind == "reroll" else _inspired)(step, creature, row)
            roll_on(step, [row])


class Decline(Move):
    creature: Creature
    prompt: Prompt

    def check(self, encounter: Encounter) -> None:
        _require_open(encounter, self.prompt)

    def carry_out(self, step: Step) -> None:
        prompt = self.prompt
        step.emit(events.PassedUp(step.encounter.creatures[prompt.creature], prompt))
        _close(step, prompt)
        if prompt.kind == "legendary-resistance" and prompt.row is None:
            settle_save(step, save_behind(step.encounter, prompt), passed=False)


class SetUses(Move):
    """The GM's correction. A `name` that is a number means the slots of that level."""

    creature: Creature
    name: str
    left: int

    def _counted(self, encounter: Encounter) -> tuple[str, int]:
        slots = {str(level): one.most for level, one in slots_left(self.creature).items()}
        counted = slots | {name: one.most for name, one in uses_left(encounter, self.creature).items()}
        found = sorted((name for name in counted if folded(name).startswith(folded(self.name))), key=len)
        if not found:
            advice = f"Try {listed(counted, 'or')}." if counted else "It has nothing that is counted."
            raise Refusal(f"{self.creature.name} has no uses of `{self.name}`. {advice}")
        return found[0], counted[found[0]]

    def check(self, encounter: Encounter) -> None:
        if self.left > (most := self._counted(encounter)[1]):
            raise Refusal(f"{self.creature.name} has {most} at most.")

    def carry_out(self, step: Step) -> None:
        name, most = self._counted(step.encounter)
        if name.isdigit():
            set_slots_spent(step, self.creature, int(name), most - self.left)
        else:
            set_uses_spent(step, self.creature, name, most - self.left)
        step.emit(events.UsesSet(self.creature, f"level {name} slots" if name.isdigit() else name, self.left, most))


def _opportunity_attack(encounter: Encounter, creature: Creature, prompt: Prompt) -> Move:
    """With its hardest-hitting weapon that reaches. One that has none listed only spends its reaction."""
    mover = encounter.creatures[prompt.target or 0]
    feet = feet_to_strike(encounter, creature, replace(mover, at=prompt.at)) or 0
    weapons = [
        action
        for action in actions_of(encounter, creature)
        if action.kind == "action" and action.is_attack and (action.span.melee or -1) >= feet and not action.uses
        if not (feet and costs.is_too_close(action, feet))
    ]
    if not weapons:
        return React(creature)
    hardest = max(weapons, key=lambda action: sum(formula(part.dice).average for part in action.parts))
    return UseAction(creature, hardest, Aim((mover,)))


def _require_open(encounter: Encounter, prompt: Prompt) -> None:
    if prompt not in encounter.prompts:
        raise OpenRefusal("That is no longer asked.")


def _close(step: Step, prompt: Prompt) -> None:
    result = step.encounter.result
    if prompt.row is not None:
        rows = (replace(r, answered=r.answered | {prompt.label}) if r.number == prompt.row else r for r in result.rows)
        step.set(result=replace(result, rows=tuple(rows)))
        offers.refresh_questions(step)
    elif prompt in step.encounter.prompts:
        dismiss(step, prompt)


def _resist(step: Step, creature: Creature, prompt: Prompt, row: Row | None) -> None:
    if trait := offers.legendary_resistance_of(step.encounter, creature):
        spend_use(step, creature, trait)
        left = uses_left(step.encounter, step.now(creature)).get(trait.name)
        step.emit(events.ResistedByLegend(creature, left.left if left else None))
    if not row:
        dismiss(step, prompt)
        settle_save(step, save_behind(step.encounter, prompt), passed=True)
    elif save := offers.failed_save(row, first_outcome(step.encounter, row)):
        roll_on(step, [with_save(replace(row, ruled_amount=None), replace(save, passed=True, decided_by=prompt.label))])


def _smitten(step: Step, attacker: Creature, row: Row, level: int | None) -> Row:
    smite = offers.smite_for(step.encounter, attacker, row)
    assert smite
    costs.pay(step, attacker, smite, Aim(), is_spell=False)
    spend_use(step, attacker, smite)
    more, slot = [], None
    if smite.scaling and (slot := level or lowest_slot(attacker, 1)):
        spend_slot(step, attacker, slot)
        more = [smite.scaling.damage] * min(slot - 1, smite.scaling.most or slot)
    types = types_of(step.encounter.creatures[row.target])
    more += [part.dice for rider in smite.riders if not types.isdisjoint(rider.only) for part in rider.parts]
    step.emit(events.SpellCast(attacker, smite.name, level=slot), "onlookers" if attacker.is_player else "gm")
    parts = (
        Part(summed(one.dice, *(() if place else more)), one.type, smite.name) for place, one in enumerate(smite.parts)
    )
    return replace(row, parts=(*row.parts, *parts))


def _to_roll_again(step: Step, creature: Creature, row: Row) -> Row:
    given = offers.reroll_for(step.encounter, creature)
    save = offers.failed_save(row, first_outcome(step.encounter, row))
    assert given and given.giver.trait and save
    spend_use(step, creature, given.giver.trait)
    step.emit(events.ActionUsed(creature, given.giver.trait), "onlookers" if creature.is_player else "gm")
    terms = with_bonus(save.terms, given.giver.name, given.modifier.bonus)
    return with_save(row, replace(save, terms=terms, roll=None, passed=None))


def _inspired(step: Step, creature: Creature, row: Row) -> Row:
    save = offers.failed_save(row, first_outcome(step.encounter, row)) if creature.id == row.target else None
    given = offers.inspiration_for(step.encounter, creature, "save" if save else "attack")
    assert given
    face = roll_dice(step, creature, given.modifier.dice, given.giver.name).total
    use_up(step, creature, "save" if save else "attack", (given.giver.name,))

    def raised(roll: Roll) -> Roll:
        terms = replace(roll.terms, die_names=(*roll.terms.die_names[: len(roll.bonus_faces)], given.giver.name))
        return replace(roll, total=roll.total + face, terms=terms, bonus_faces=(*roll.bonus_faces, face))

    if save and save.roll:
        roll = raised(save.roll)
        return with_save(
            row, replace(save, roll=roll, passed=rules_of(step.encounter).combat.attacks.passes(roll, save.dc))
        )
    assert row.attack and row.attack.roll
    return replace(row, attack=replace(row.attack, roll=raised(row.attack.roll)))
