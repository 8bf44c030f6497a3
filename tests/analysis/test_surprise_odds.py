from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod, sqrt
from random import Random

import pytest
from playing import play
from random_scenes import random_scene

from ambuscade import commands
from ambuscade.analysis.advice import what_would_help
from ambuscade.analysis.surprise import surprise_odds
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.errors import Refusal
from ambuscade.model.rolls import Supplied
from ambuscade.rules.dice.chance import spread_of
from ambuscade.rules.openings.surprise import findings_at_start
from ambuscade.rules.openings.surprise_round import LoneAmbush
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.step import Step

RULES = ("dnd2014", "dnd2024", "pf1")
CAMP = """
creatures:
  - {name: Hero, side: party, count: 4, stealth: 3}
  - {name: Orc, count: 12}
"""


def ruling(encounter, leader, supplied=()):
    """The rolls that the rules ask for, and the opponents that they then find surprised."""
    step = Step(replace(encounter, supplied=supplied), Random(0))
    opponents = encounter.opponents_of(encounter.named(leader))
    if encounter.rules == "pf1":
        LoneAmbush(encounter.named(leader)).carry_out(step)
        surprised = [one.name for one in opponents if step.encounter.part_of(one).surprise]
    else:
        StartSneaking(tuple(encounter.sides["party"])).carry_out(step)
        findings = findings_at_start(step.encounter)
        surprised = [one.name for one in opponents if findings[one.id].surprised]
    return [roll for roll in step.rolls if roll.check in ("stealth", "perception")], surprised


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(14))
def test_exact_odds_equal_the_rulings_on_every_roll(rules, seed):
    watchers = 2 if rules == "pf1" else 4
    scenes = (random_scene(f"{seed} {attempt}", rules, watchers=watchers, floor=17) for attempt in range(200))
    # Most scenes leave nothing to chance. A few of those are enough.
    encounter = next(one for one in scenes if seed < 4 or sum(map(bool, surprise_odds(one).count)) > 2)
    odds = surprise_odds(encounter)
    rolls, _ = ruling(encounter, odds.sneakers[0])
    spreads = [spread_of(roll.terms) for roll in rolls]
    each, count = Counter(), Counter()
    for totals in product(*(spread.totals for spread in spreads)):
        chance = prod(Fraction(s.ways_of(total), s.ways) for s, total in zip(spreads, totals, strict=True))
        supplied = tuple(Supplied(roll.creature, roll.check, total) for roll, total in zip(rolls, totals, strict=True))
        _, surprised = ruling(encounter, odds.sneakers[0], supplied)
        each.update(dict.fromkeys(surprised, chance))
        count[len(surprised)] += chance
    assert odds.exact
    assert odds.surprised == {name: each[name] for name in odds.surprised}
    assert odds.count == tuple(count[number] for number in range(len(odds.surprised) + 1))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("mapped", [False, True])
def test_the_odds_agree_with_playing_the_commands(rules, mapped):
    scenes = (random_scene(seed, rules, mapped=mapped) for seed in range(100))
    encounter = next(scene for scene in scenes if max(surprise_odds(scene).count) < 0.6)
    odds, dice, games, bestiary = surprise_odds(encounter), Random(1), 250, BuiltIn()
    played = Counter()
    for _ in range(games):
        fight = encounter
        for line in [f'ambush "{odds.sneakers[0]}"'] if rules == "pf1" else ["sneak party", "start"]:
            fight = commands.run(fight, line, dice, bestiary).encounter
        surprised = [name for name in odds.surprised if fight.part_of(fight.named(name)).surprise]
        played.update([*surprised, len(surprised)])
    for what, chance in (odds.surprised | dict(enumerate(odds.count))).items():
        assert abs(played[what] / games - chance) <= 4 * sqrt(chance * (1 - chance) / games), what


def test_observers_face_the_same_rolls():
    odds = surprise_odds(play(CAMP).encounter)
    assert odds.count == (1 - Fraction(13, 20) ** 4, *[0] * 11, Fraction(13, 20) ** 4)
    assert round(surprise_odds(play(CAMP, "rule stealth_check group").encounter).count[12], 2) == Fraction(87, 100)


def test_either_side_can_sneak():
    game = play("creatures: [{name: Wren, side: party, perception: 2}, {name: Goblin, stealth: 6}]")
    assert surprise_odds(game.encounter, "foes").surprised == {"Wren": Fraction(14, 20)}


def test_in_pathfinder_the_plan_says_who_springs_the_ambush():
    game = play("{rules: pf1, creatures: [{name: Bo, side: party}, {name: Ann, side: party, stealth: 5}, {name: Orc}]}")
    assert surprise_odds(game.encounter).sneakers == ("Ann",)
    planned = replace(game.encounter, plan=(game.encounter.named("Bo").id,))
    assert surprise_odds(planned).surprised == {"Orc": Fraction(190, 400)}
    assert what_would_help(planned)[0].label == "Ann springs the ambush"


@pytest.mark.parametrize("rules", RULES)
def test_past_the_budget_the_count_is_an_estimate_with_its_interval(rules):
    scenes = (random_scene(seed, rules, sneakers=4, watchers=8, mapped=True) for seed in range(100))
    encounter = next(s for s in scenes if not surprise_odds(s, budget=1).exact and max(surprise_odds(s).count) < 0.6)
    exact, estimate = surprise_odds(encounter), surprise_odds(encounter, budget=1)
    assert exact.exact
    assert estimate.surprised == exact.surprised
    assert sum(estimate.count) == 1
    for chance, interval in zip(exact.count, estimate.intervals, strict=True):
        assert abs(chance - interval.value) <= interval.high - interval.low < 0.015


@pytest.mark.parametrize(
    ("scene", "lines", "side", "reason"),
    [
        (CAMP, ["start"], "party", "Turns have begun"),
        (CAMP, [], "elves", "Try `party` or `foes`"),
        (CAMP, ["remove Orc"], "party", "nobody here to surprise"),
        (CAMP, ["effect party stunned"], "party", "incapacitated"),
    ],
)
def test_a_question_without_an_answer_is_refused(scene, lines, side, reason):
    with pytest.raises(Refusal, match=reason):
        surprise_odds(play(scene, *lines).encounter, side)


def test_each_help_gains_what_doing_it_gains():
    scene = """
    light: dark
    map: {size: [8, 2], lights: [{at: A1, bright: 10, dim: 10}], cover: [A1, A2, B1]}
    creatures:
      - {name: Wren, side: party, stealth: 5, at: A1}
      - {name: Ash, side: party, stealth: 4, at: B1}
      - {name: Paladin, side: party, features: [noisy-armor], at: A2}
      - {name: Orc, count: 2, perception: 2, at: [E1, E2]}
    """
    done = {
        "Pass without Trace": play(scene, "effect party pass-without-trace"),
        "A group check": play(scene, "rule stealth_check group"),
        "Paladin stays behind": play(scene, "set Paladin away true"),
        "The lamp at A1 is put out": play(scene.replace("lights: [{at: A1, bright: 10, dim: 10}], ", "")),
        "Paladin's armour comes off": play(scene.replace("noisy-armor", "")),
    }
    before, helps = surprise_odds(play(scene).encounter), what_would_help(play(scene).encounter)
    assert [one.label for one in helps] == list(done)
    for one in helps:
        assert one.odds == surprise_odds(done[one.label].encounter)
        assert one.gain == one.odds.expected - before.expected


def test_nothing_is_offered_where_nothing_helps():
    assert what_would_help(play(CAMP, "set Orc features alert").encounter) == []
