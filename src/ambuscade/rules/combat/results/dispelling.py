"""Dispel magic: which of the spells on a creature it would end."""

from ambuscade.model.creature import Creature
from ambuscade.model.records import replace
from ambuscade.model.result import Dispelling, Row
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.checks import roll_check, roll_unasked
from ambuscade.rules.effects import durations
from ambuscade.rules.step import Step


def with_dispelling(step: Step, caster: Creature, row: Row) -> Row:
    """The strongest spell is tried first. A player is asked for one roll at most, so that none betrays a spell."""
    dispel, effects = row.action.dispels, step.encounter.creatures[row.target].effects
    assert dispel
    dcs = {one.origin or one.label: one.rule.dispel_dc for one in effects if one.rule and one.rule.dispel_dc}
    terms, tried = Terms(dispel.bonus), list[Dispelling]()
    for_all = roll_check(step, caster, "check", terms, label=row.action.name) if dispel.most else None
    step.wait_for_dice()
    for spell, dc in sorted(dcs.items(), key=lambda one: -one[1]):
        if not dispel.most or sum(one.ends for one in tried) < dispel.most:
            roll = for_all or (None if dc <= dispel.sure_up_to else roll_unasked(step, caster, "check", terms))
            tried.append(Dispelling(spell, dc, roll))
    return replace(row, dispelling=tuple(tried))


def end_dispelled(step: Step, row: Row, target: Creature) -> None:
    ended = {one.spell for one in row.dispelling if one.ends}
    durations.end_effects(step, target, lambda effect: (effect.origin or effect.label) in ended, "dispelled")
