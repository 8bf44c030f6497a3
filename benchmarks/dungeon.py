"""Ending a round, and a march of 100 ft, against an ordinary command in a dungeon of 30 groups and 200 creatures.

The map is 100 by 100. One creature in each group patrols its room. Each timing runs from the typed line, through the
campaign on disk, to the JSON for every screen. The ordinary command is a hero's move in the fight.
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
from target import Target

from ambuscade import Table
from ambuscade.model.square import Square

SIDE, GROUPS, CREATURES, TIMES = 100, 30, 200, 15


def stocked(campaign: Path) -> Table:
    """The party has the top rows to itself, but for one lookout."""
    rooms = Random(1).sample(list(product(range(0, SIDE, ROOM), range(2 * ROOM, SIDE, ROOM))), GROUPS)
    creatures = [{"name": "Hero", "side": "party", "hp": 40, "stealth": 30, "count": 4, "at": "B2, B3, A2, A3"}]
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
        moves, rounds, marches = [], [], []
        while len(rounds) < TIMES:
            began = table.encounter.round
            if table.encounter.current.is_player and (walk := a_walk(table.encounter, random)):
                moves.append(timed(walk))
                timed("undo")
            took = timed("next")
            rounds += [took] * (table.encounter.round != began)
        for line in ("end", "remove gate", *(f"remove {one.group}" for one in _came(table)), "sneak party"):
            timed(line)
        for number in range(TIMES):
            before = table.encounter.clock.seconds
            took = timed(f"march {Square(_hundred_feet_on(table, number), 2 + number % 5)}")
            marches.append(took * 4 / ((table.encounter.clock.seconds - before) / 6))
    base = median(moves)
    for title, times in (("Ending a round", rounds), ("A march of 100 ft", marches)):
        yield Target(title, median(times) / base, "at most", 5, f"{median(times):.1f} ms against {base:.1f} ms")


def _came(table: Table) -> list:
    """One of each group that has come up to the party's rows."""
    return list(
        {
            one.group: one
            for one in table.encounter.living
            if one.group != "gate" and one.group and one.at.y < 2 * ROOM
        }.values()
    )


def _hundred_feet_on(table: Table, number: int) -> int:
    """Along the top of the map and back. A march that the walls make longer is scaled to four rounds."""
    return table.encounter.living[0].at.x + (20 if number % 8 < 4 else -20)
