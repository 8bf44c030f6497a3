"""What an action is likely to do, without rolling it."""

from math import prod
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import Dealt, Row
from ambuscade.model.square import Square
from ambuscade.rules.combat.results.preparing import clause_of, prepared, suited_to
from ambuscade.rules.combat.results.settling import armour_of, is_added, parts_in_play, tags_of
from ambuscade.rules.dice.chance import chance_to_reach
from ambuscade.rules.ruleset import rules_of


class Forecast(NamedTuple):
    """`chance` is that it hits, or that the save fails. `row` is as yet unrolled, and has the reasons."""

    chance: float
    critical: float
    damage: float
    row: Row


def forecast(
    encounter: Encounter,
    source: Creature,
    action: Action,
    target: Creature,
    *,
    is_spell: bool = False,
    with_defences: bool = True,
    origin: Square | None = None,
) -> Forecast:
    """For one attack or one target. `source` may be a copy that stands somewhere else.

    `origin` is where an area spreads from, for cover.
    The damage is an average that leaves out rounding, Evasion and reactions.
    """
    action = suited_to(action, source, target)
    row = prepared(encounter, source, action, target, is_spell=is_spell, origin=origin)
    if row.spared or row.cover == "total":
        return Forecast(0, 0, 0, row)
    attacks = rules_of(encounter).combat.attacks
    fails = {
        save.clause: 1.0 if save.passed is False else 1 - attacks.chance_to_pass(save.terms, save.dc)
        for save in row.saves
    }
    hit, critical = attacks.chances(action, row.attack, armour_of(row)) if row.attack else (1.0, 0.0)
    chance = hit if row.attack else fails.get(0, 1.0)
    means: dict[str, float] = {}
    expectations: dict[str, float] = {}
    for place, part in enumerate(parts_in_play(encounter, row, "hit")):
        mean = max(0.0, formula(part.dice).average) if place == 0 else formula(part.dice).average
        reached = hit if row.attack or not part.clause else chance
        if part.clause in fails and (part.clause or not row.attack):
            kept = 0.5 if clause_of(action, part.clause).on_save == "half" else 0.0
            expected = mean * reached * (fails[part.clause] + (1 - fails[part.clause]) * kept)
        else:
            more = attacks.critical_dice(action, part.dice, is_added=is_added(action, part)) if critical else ""
            expected = mean * reached + critical * formula(more or "0").average
        means[part.type] = means.get(part.type, 0) + mean
        expectations[part.type] = expectations.get(part.type, 0) + expected
    damage = sum(
        expected * (_through_defences(encounter, row, kind, means[kind]) if with_defences else 1)
        for kind, expected in expectations.items()
    )
    past = prod(chance_to_reach(barrier.terms, barrier.dc) for barrier in row.barriers)
    return Forecast(chance * past, critical * past, damage * past * (0.5 if row.halved_by else 1), row)


def _through_defences(encounter: Encounter, row: Row, damage_type: str, mean: float) -> float:
    """The share of an average roll that gets through."""
    amount = 2 * max(1, round(mean / 2))
    target, defending = encounter.creatures[row.target], rules_of(encounter).combat.defending
    return defending.meet(encounter, target, [Dealt(damage_type, amount)], tags_of(encounter, row))[0].amount / amount
