from dataclasses import replace
from itertools import groupby
from random import Random
from statistics import fmean, pstdev

import pytest
from playing import play

from ambuscade.analysis.comparing import compare_rules, rules_to_compare
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import can_act
from ambuscade.rules.turns.rounds import pass_turn

CAMP = """
rules: RULES
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 9, features: [thiefs-reflexes]}
  - {name: Borin, side: party, stealth: 4}
  - {name: Goblin, count: 4, dex: 14, perception: -1}
  - {name: Chief, perception: 4}
  - {name: Cook, asleep: natural}
  - {name: Mule, side: neutral}
"""
GAMES = 120


def three_rounds(step):
    """The side of each creature that gets to act."""
    last = step.encounter.round + 2
    while (fight := step.encounter).round <= last:
        if fight.current.side != "neutral" and can_act(fight, fight.current) != "none":
            yield fight.current.side
        pass_turn(step)


@pytest.mark.parametrize(
    ("rules", "label"), [("dnd2014", "2014"), ("dnd2024", "2024"), ("dnd2024", "Amb"), ("pf1", "Path")]
)
def test_the_comparison_agrees_with_playing_the_turns(rules, label):
    encounter, dice = play(CAMP.replace("RULES", rules)).encounter, Random(2)
    rule = next(rule for rule in rules_to_compare(encounter) if rule.label.startswith(label))
    rows = [row for row in compare_rules(encounter) if row.rule == rule.label]
    assert [row.identical for row in rows] == ["together", "squads"]
    for row in rows:
        scene = replace(encounter, rules=rule.rules, options=encounter.options.changed({"identical": row.identical}))
        games = []
        for _ in range(GAMES):
            step = Step(scene, dice)
            rule.start(step, scene.sides["party"][: 1 if rules == "pf1" else 2])
            runs = [(side, len(list(turns))) for side, turns in groupby(three_rounds(step))]
            first, length = runs[0]
            long_run = any(side == "foes" and turns >= row.run_length for side, turns in runs)
            games.append((length * (first == "party"), length * (first == "foes"), long_run))
        figures = (row.head_start, row.enemy_head_start, row.long_run)
        for figure, played in zip(figures, zip(*games, strict=True), strict=True):
            assert figure.value == pytest.approx(fmean(played), abs=4 * pstdev(played) / GAMES**0.5 + 0.02)


def test_a_sure_ambush_gives_every_ambusher_a_turn_first():
    game = play("creatures: [{name: Hero, side: party, count: 3, stealth: 30}, {name: Orc}]", "rule identical separate")
    rows = {row.rule: row for row in compare_rules(game.encounter) if row.identical == "separate"}
    assert rows["Ambush rule"].head_start.value == pytest.approx(3)
    assert rows["2024 surprise"].head_start.high < 3 < rows["2014 surprise"].head_start.low
    assert rows["Ambush rule"].long_run.value == 0


def test_squads_are_not_compared_where_nobody_is_identical():
    rows = compare_rules(play("creatures: [{name: Wren, side: party}, {name: Orc}]").encounter)
    assert [row.rule for row in rows] == ["2014 surprise", "2024 surprise", "Ambush rule"]
