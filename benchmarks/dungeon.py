"""Ending a round, and a march of 100 ft, against an ordinary command in a dungeon of 30 groups and 200 creatures.

The map is 100 by 100. One creature in each group patrols its room. Each timing runs from the typed line, through the
campaign on disk, to the JSON for every screen. The ordinary commands are the fight's others: each hero's
move, and the end of each turn that does not end the round.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from games import Screens, a_walk
from generated_map import ROOM, generated_map
from target import Target, compared

from ambuscade import Table
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.dungeon.march import March

SIDE, GROUPS, CREATURES, TIMES = 100, 30, 200, 15
HERO = {"name": "Hero", "side": "party", "hp": 40, "stealth": 30, "darkvision": 60}


def stocked(campaign: Path) -> Table:
    """The party has the top rows to itself, but for one lookout."""
    rooms = Random(1).sample(list(product(range(0, SIDE, ROOM), range(2 * ROOM, SIDE, ROOM))), GROUPS)
    creatures = [{**HERO, "count": 4, "at": "B2, B3, A2, A3"}]
    creatures.append({"base": "Guard", "name": "Lookout", "group": "gate", "at": "D4"})
    for number in range(CREATURES):
        (left, top), seat = rooms[number % GROUPS], number // GROUPS
        patrol = {"patrol": [str(Square(left + x, top + 8)) for x in (1, 8)]} if not seat else {"post": True}
        at = str(Square(left + 1 + seat, top + 1))
        creatures.append({"base": "Guard", "group": f"room-{number % GROUPS}", "at": at, **patrol})
    table = Table.open(campaign=campaign, seed=1)
    table.open_scene_text(json.dumps({"light": "dark", "map": {"size": [SIDE, SIDE]}, "creatures": creatures}).encode())
    assert table.edit("map", lambda encounter: replace(encounter, map=generated_map(2000, SIDE))).ok
    return table


def measure(folder: Path) -> Iterator[Target]:
    with stocked(folder / "dungeon.db") as table:
        screens, random = Screens(table), Random(1)

        def timed(line: str) -> float:
            start = perf_counter()
            reply = table.run(line)
            assert reply.ok, reply.error
            screens.update()
            return 1000 * (perf_counter() - start)

        timed("rule late_joiners bottom")
        timed("start")
        ordinary, rounds, marches = [], [], []
        while len(rounds) < TIMES:
            began = table.encounter.round
            if table.encounter.current.is_player and (walk := a_walk(table.encounter, random)):
                ordinary.append(timed(walk))
                timed("undo")
            took = timed("next")
            (ordinary if table.encounter.round == began else rounds).append(took)
    with stocked(folder / "march.db") as table:
        screens = Screens(table)
        for line in ("remove gate", "sneak party"):
            timed(line)
        while len(marches) < TIMES:
            goal = _hundred_feet_on(table.encounter)
            took = timed(f"march {goal}")
            marches += [took] * (table.encounter.living[0].at == goal)
    yield compared("Ending a round", median(rounds), median(ordinary), 5)
    yield compared("A march of 100 ft", median(marches), median(ordinary), 5)


def _hundred_feet_on(encounter: Encounter) -> Square:
    """Along the top rows, over new ground for as long as there is any, and then back."""
    here = encounter.living[0].at
    goals = (Square(x, y) for x in (*range(here.x, SIDE), *range(here.x)) for y in range(ROOM))
    near = (goal for goal in goals if abs(goal.x - here.x) in range(10, 21))
    return next(goal for goal in near if len(March(goal).way(encounter)) == 20)
