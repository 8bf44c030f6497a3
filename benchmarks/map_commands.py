"""A move and a door, with their rulings and all ten screens, against a command in the same scene without a map.

8 sneakers and 50 watchers play Stealth Initiative. Each timing runs from the typed line, through the campaign on disk,
to the JSON for the GM, the shared screen and eight phones, with the party's newly explored walls. The command without a
map is the same sneaker's `hide`, with the grid of who notices whom left undrawn, since a map is spared that. The GM's
overlay is fetched afterwards, holds nothing up, and is timed by itself.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

from games import Game, Screens, a_walk
from target import Target

from ambuscade.views.map.exposure import exposure_overlay
from ambuscade.views.map.party import explored_plan

TURNS = 40


class Played:
    def __init__(self, campaign: Path, walls: int) -> None:
        self.table = Game(8, 50, walls, is_sneaking=True).open(campaign)
        self._screens, self._mapped = Screens(self.table), None

    def timed(self, line: str) -> float:
        start = perf_counter()
        reply = self.table.run(line)
        assert reply.ok, reply.error
        self._screens.update()
        if reply.encounter.map and (plan := explored_plan(reply.encounter)).key != self._mapped:
            self._mapped = plan.key
            json.dumps(plan.drawing)
        return 1000 * (perf_counter() - start)

    def to_a_sneakers_turn(self) -> None:
        while self.table.run("next").ok and not self.table.encounter.current.is_player:
            pass
        self.timed("light dim")


def compare(walls: int, folder: Path) -> Iterator[Target]:
    mapped, mapless = Played(folder / f"{walls}.db", walls), Played(folder / f"{walls}-mapless.db", 0)
    map, random, times = mapped.table.encounter.map, Random(1), defaultdict(list)
    for _ in range(TURNS):
        mapless.to_a_sneakers_turn()
        mapped.to_a_sneakers_turn()
        times["baseline"].append(mapless.timed(f'hide "{mapless.table.encounter.current.name}"'))
        times["move"].append(mapped.timed(a_walk(mapped.table.encounter, random)))
        door = x1, y1, x2, y2 = random.choice(map.doors)
        state = "closed" if door in mapped.table.encounter.fixtures.open else "open"
        times["door"].append(mapped.timed(f"door {x1},{y1} {x2},{y2} {state}"))
        start = perf_counter()
        exposure_overlay(mapped.table.encounter, mapped.table.encounter.current)
        times["overlay"].append(1000 * (perf_counter() - start))
    mapped.table.close()
    mapless.table.close()
    base, overlay = median(times["baseline"]), median(times["overlay"])
    for what in ("move", "door"):
        ours = median(times[what])
        detail = f"{ours:.1f} ms against {base:.1f} ms; the overlay follows in {overlay:.0f} ms"
        yield Target(f"A {what}, {walls:,} walls", ours / base, "at most", 3, detail)


def measure(folder: Path) -> Iterator[Target]:
    for walls in (2_000, 20_000):
        with patch("ambuscade.web.gm.screen.grids_of", lambda *_: ()):
            yield from compare(walls, folder)
