"""How a scene's fight would open under each rule of surprise, with its monsters rolling as one or in squads.

The engine starts the fight once for each way that the Stealth rolls can matter. Only its initiative dice are then
thrown again, many times over.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil, inf, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.analysis.contests import Flags, Throws, as_met, contest_in, thrown
from ambuscade.analysis.estimate import Estimate, Z
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.model.records import replace
from ambuscade.model.rolls import Supplied
from ambuscade.model.rulings import Prompt
from ambuscade.rules.dice.chance import spread_of
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.moves import is_legal, play
from ambuscade.rules.openings.ambush import SpringAmbush
from ambuscade.rules.openings.fight import StartFight
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.openings.surprise_round import LoneAmbush
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import SECOND_TURN_DELAY
from ambuscade.rules.turns.order import bands, precedence
from ambuscade.rules.turns.squads import squads_of

TRIALS = 10_000
WORK = 2_000
"""Fights started times creatures in them, for one row. A large scene gets fewer trials, and wider intervals."""
FEWEST_STARTS = 12


@dataclass(frozen=True)
class Opening:
    """One row of the comparison. A turn that is lost to surprise does not count as a turn."""

    rule: str
    identical: str
    """The value of the option `identical`."""
    head_start: Estimate
    """The turns that the side takes before any opponent acts."""
    enemy_head_start: Estimate
    long_run: Estimate
    """The chance that the opponents take `run_length` turns in a row, or more, in the first three rounds."""
    run_length: int


class Rule(NamedTuple):
    label: str
    rules: RulesId
    start: Callable[[Step, list[Creature]], None]
    matters: Callable[[Throws], tuple[Flags, ...]]
    """All that the Stealth rolls decide about the order."""


def _sneak_and_start(step: Step, sneakers: list[Creature]) -> None:
    play(step, StartSneaking(tuple(sneakers)))
    play(step, StartFight())


def _sneak_and_ambush(step: Step, sneakers: list[Creature]) -> None:
    """An ambush that is spoilt becomes an ordinary start."""
    play(step, StartSneaking(tuple(sneakers)))
    ambush = SpringAmbush(tuple(map(step.now, sneakers)))
    play(step, ambush if is_legal(step.encounter, ambush) else StartFight())


def _ambush_alone(step: Step, sneakers: list[Creature]) -> None:
    play(step, LoneAmbush(sneakers[0]))


def rules_to_compare(encounter: Encounter) -> list[Rule]:
    rules = rules_of(encounter)
    edition = encounter.rules if SpringAmbush in rules.opening.moves else "dnd2014"
    own = Rule(f"{rules.family} ambush", encounter.rules, _ambush_alone, lambda t: (t.surprised,))
    return [
        *([own] if LoneAmbush in rules.opening.moves else []),
        Rule("2014 surprise", "dnd2014", _sneak_and_start, lambda t: (t.surprised,)),
        Rule("2024 surprise", "dnd2024", _sneak_and_start, lambda t: (t.surprised, t.unseen_by_all)),
        Rule("Ambush rule", edition, _sneak_and_ambush, lambda t: (t.surprised, t.unseen_by_any, t.unseen_by_all)),
    ]


def compare_rules(encounter: Encounter, side: str = PARTY) -> list[Opening]:
    """Seeded, so the same scene gives the same figures. Raises `Refusal` where `surprise_odds` would."""
    encounter = as_met(encounter, side)
    enemies = sum(not is_incapacitated(encounter, one) for one in contest_in(encounter, side).observers)
    run_length = max(2, ceil(2 * enemies / 3), min(3, enemies))
    ways = {}
    for identical in ("together", "squads", encounter.options.identical):
        options = encounter.options.changed({"identical": identical, "ambush_rolls": "before"})
        scene = replace(encounter, options=options, supplied=())
        grouping = str([[one.id for one in squad] for squad in squads_of(scene, list(scene.living))])
        ways[grouping] = scene
    return [
        _opening(replace(scene, rules=rule.rules), side, rule, run_length)
        for rule in rules_to_compare(encounter)
        for scene in ways.values()
    ]


def _opening(encounter: Encounter, side: str, rule: Rule, run_length: int) -> Opening:
    dice = np.random.default_rng(0)
    starts = list(_starts(encounter, side, rule, dice))
    throws = sum(times for times, _ in starts)
    weights = np.array([times / throws for times, _ in starts])[:, None]
    trials = np.ceil(weights * min(TRIALS, WORK * 500 // len(encounter.living))).astype(int)
    results = [
        _measured(_turns(step, side, dice, int(times)), run_length)
        for (_, step), (times,) in zip(starts, trials, strict=True)
    ]
    means, spreads = (np.array([how(result, axis=1) for result in results]) for how in (np.mean, np.var))
    mean = (weights * means).sum(axis=0).round(9)
    variance = (weights * (means - mean) ** 2).sum(axis=0) / throws + (weights**2 * spreads / trials).sum(axis=0)
    ours, theirs, run = (
        Estimate(value, max(0, value - Z * sqrt(error)), min(value + Z * sqrt(error), most))
        for value, error, most in zip(mean.tolist(), variance.tolist(), (inf, inf, 1), strict=True)
    )
    return Opening(rule.label, encounter.options.identical, ours, theirs, run, run_length)


def _starts(encounter: Encounter, side: str, rule: Rule, dice: np.random.Generator) -> Iterator[tuple[int, Step]]:
    """Each different start that came up, with how often it did."""
    contest = contest_in(encounter, side)
    throws = contest.throw(dice, TRIALS)
    most = max(FEWEST_STARTS, WORK // len(encounter.living))
    alike: dict[bytes, list[int]] = {}
    for index, outcome in enumerate(np.packbits(np.hstack(rule.matters(throws)), axis=1)):
        if len(alike) == most and outcome.tobytes() not in alike:
            break
        alike.setdefault(outcome.tobytes(), []).append(index)
    for indices in alike.values():
        supplied = tuple(Supplied(*roll, total=int(totals[indices[0]])) for roll, totals in throws.totals.items())
        step = Step(replace(encounter, supplied=supplied), Random(0))
        rule.start(step, contest.sneakers)
        yield len(indices), step


def _turns(step: Step, side: str, dice: np.random.Generator, times: int) -> NDArray[np.int8]:
    """The first three rounds, a row for each trial: 1 for a turn of the side's, -1 for an opponent's, 0 for none."""
    fight = step.encounter
    rolled = {roll.creature: roll.terms for roll in step.rolls if roll.check == "initiative"}
    places = [place for place in fight.places.values() if place.kind != "lair"]
    counts: dict[int, NDArray[np.int64]] = {}
    heights, members = [], []
    for band in sorted(bands(places), key=lambda band: band[0].kind == "second"):
        first = band[0]
        if first.kind == "second":
            count = counts[first.creature] - SECOND_TURN_DELAY
        elif first.creature in rolled:
            count = thrown(spread_of(rolled[first.creature]), dice, times)
        else:
            count = np.full(times, -places.index(first) if first.count is None else first.count)
        counts = {place.creature: count for place in band} | counts
        late, merit = precedence(fight, band)
        # Tier, count, the tie rule and a roll-off, as the digits of one number.
        heights += [((first.tier * 1000 - count) * 2 + late) * 1000 + merit + dice.random(times)] * len(band)
        members += band
    order = np.argsort(np.array(heights).T, axis=1)
    creatures = [fight.creatures[place.creature] for place in members]
    one_of_ours = fight.sides[side][0]
    sign = np.array([(one.side == side) - one.opposes(one_of_ours) for one in creatures], np.int8)
    sign *= [not is_incapacitated(fight, one) for one in creatures]
    ready = np.array([not loses_turn(fight, one) or Prompt("rage", one.id) in fight.prompts for one in creatures])
    usual = np.array([place.kind == "turn" for place in members])
    rounds = [sign * ready * usual, sign] if fight.round == 0 else [sign * ready, sign * usual]
    return np.hstack([turns[order] for turns in (*rounds, sign * usual)])


def _measured(turns: NDArray[np.int8], run_length: int) -> NDArray[np.int64]:
    """For each trial: the side's head start, the opponents', and whether they get a long run."""
    ours, theirs = np.cumsum(turns > 0, axis=1), np.cumsum(turns < 0, axis=1)
    run: NDArray[np.int64] = theirs - np.maximum.accumulate(theirs * (turns > 0), axis=1)
    leads = [(mine * (other == 0)).max(axis=1) for mine, other in ((ours, theirs), (theirs, ours))]
    return np.array([*leads, run.max(axis=1) >= run_length])
