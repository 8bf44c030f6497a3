"""Whatever has happened at the table, every button on a phone works."""

import os
from collections import Counter
from random import Random

import pytest
from random_play import crowded_scene, likely_line

from ambuscade import commands
from ambuscade.model.errors import Refusal
from ambuscade.model.words import quoted
from ambuscade.rulesets import RULE_SETS
from ambuscade.views.player.shared import players_view

SEEDS = range(int(os.environ.get("AMBUSCADE_SEEDS", "2")))


def lines_on(seat):
    for button in seat.offers:
        for target in () if button.number else button.targets or [None]:
            yield button.kind, f"{button.line} {quoted(target)}" if target else button.line


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_button_is_accepted(rules, mapped):
    pressed, refused = Counter(), []
    for seed in SEEDS:
        game, random = crowded_scene(seed, rules, mapped), Random(seed)
        game.table.run("infiltrate" if seed % 2 else "start")
        for _ in range(50):
            game.table.run(likely_line(random, game.encounter))
            # While the GM previews a start, the whole table waits.
            for name in () if game.encounter.pending else ("Ann", "Bo"):
                seat = players_view(game.encounter, name).seat
                for kind, line in lines_on(seat) if seat else ():
                    pressed[kind] += 1
                    try:
                        commands.run(game.encounter, line, Random(0), game.table.bestiary, name)
                    except Refusal as refusal:
                        refused.append(f"{seed}: {line}: {refusal}")
    assert refused == []
    assert {"end", "dash", "attack"} <= pressed.keys()
