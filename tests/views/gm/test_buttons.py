"""Every button that the GM's screen draws is one that works."""

import asyncio
from html.parser import HTMLParser
from random import Random

import pytest
from playing import play
from random_play import crowded_scene, likely_line

from ambuscade import commands
from ambuscade.formats.examples import examples
from ambuscade.rulesets import RULE_SETS
from ambuscade.table import Table
from ambuscade.views.gm.creature.targets import pick_target
from ambuscade.web.gm.screen import SCREEN
from ambuscade.web.live.rendering import Data
from ambuscade.web.live.staleness import turn_token
from ambuscade.web.server.network import Network
from ambuscade.web.server.site import Site
from ambuscade.web.server.viewer import GM

# The rest of the screen is greyed out while the table waits.
WHILE_WAITING = ("step", "asks", "preview-body")


class Buttons(HTMLParser):
    """The whole lines. Those with a `{field}` wait for something to be typed."""

    def __init__(self):
        super().__init__()
        self.lines = []

    def handle_starttag(self, tag, attributes):
        line = dict(attributes).get("data-command", "").replace(" [dc {dc}]", "")
        if line and "{" not in line and line not in ("undo", "redo"):
            self.lines.append(line)


def lines_on_screen(site, random):
    encounter, buttons = site.table.encounter, Buttons()
    everyone = list(encounter.creatures)
    selected = random.sample(everyone, min(len(everyone), random.choice((0, 0, 1, 1, 2))))
    state = {"during": turn_token(site.table, GM), "selected": selected, "target": random.choice([None, *everyone])}
    for name, piece in SCREEN.pieces(site, GM, state).items():
        if not isinstance(piece, Data) and (name in WHILE_WAITING or not encounter.pending):
            buttons.feed(piece.__html__())
    return buttons.lines


def play_by_buttons(table, random, steps, also_typed):
    site, tried = Site(table, Network(0, asyncio.Protocol)), set()
    for _ in range(steps):
        lines = lines_on_screen(site, random)
        # One of each kind, since most of them differ only in a name.
        kinds = {tuple(line.split()[:1] + line.split()[-1:]): line for line in random.sample(lines, len(lines))}
        for kind, line in kinds.items():
            if kind[0] != "check" or kind not in tried:
                commands.run(table.encounter, line, Random(0), table.bestiary)
            tried.add(kind)
        playful = [line for line in lines if not line.startswith(("check", "remove", "light", "set", "leave"))]
        table.run(random.choice([lines[0], random.choice(playful), *also_typed(random)]))
    assert len({kind[0] for kind in tried}) >= 10


@pytest.mark.parametrize("example", [example.name for example in examples()])
def test_every_button_of_an_example_is_accepted(example):
    with Table.open(example, seed=1) as table:
        play_by_buttons(table, Random(example), 8, lambda _: [])


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_button_of_a_crowded_scene_is_accepted(rules, mapped):
    with crowded_scene(1, rules, mapped, "app").table as table:
        play_by_buttons(table, Random(rules), 20, lambda random: [likely_line(random, table.encounter)] * 2)


def test_the_target_is_the_nearest_one_in_sight_even_after_a_move():
    game = play(
        """
        map: {size: [8, 3], walls: [[[1, 0], [1, 2]]]}
        creatures:
          - {name: Orc, at: B1}
          - {name: Ann, side: party, at: A1}
          - {name: Bo, side: party, at: F1}
        """
    )
    game.do("total initiative Orc=30", "start")
    pick = pick_target(game.encounter, game.encounter.current)
    assert [(one.name, one.note) for one in pick.targets] == [("Bo", "20 ft"), ("Ann", "no sight, 5 ft")]
    assert pick.target.name == "Bo"
    game.do("move Orc A3")
    assert pick_target(game.encounter, game.encounter.current).target.name == "Ann"
