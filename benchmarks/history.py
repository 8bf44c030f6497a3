"""How opening a campaign, and the memory of a table in play, grow with its history."""

import gc
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from games import FIGHT, Game, Screens
from target import Target

from ambuscade import Table
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.encounter import Encounter

GAME = Game(6, 6)


def milliseconds_to_open(file: Path) -> float:
    start = perf_counter()
    with Table.open(campaign=file) as table:
        table.look().as_json()
        table.log(last=50)
    return (perf_counter() - start) * 1000


def blocks_held(file: Path, thousands: int) -> list[int]:
    """Python's live blocks of memory after each thousand commands, with every screen drawn after each command."""
    held, lines = [], cycle(FIGHT)
    with GAME.open(file) as table:
        screens = Screens(table)
        for _ in range(thousands):
            for line in islice(lines, 1000):
                assert table.run(line).ok
                screens.update()
            gc.collect()
            held.append(sys.getallocatedblocks())
    return held


def bytes_for_a_stroke(side: int) -> float:
    """How much the campaign grows with each wall that is drawn on a map with two walls for every square."""
    walls = tuple((x, y, x + across, y + 0.5 - across) for x in range(side) for y in range(side) for across in (0, 0.5))
    with Table.open() as table:
        table.begin(Encounter(map=BattleMap(side, side, walls)))
        before = len(table.campaign.as_bytes())
        for stroke in range(200):
            drawn = replace(table.encounter.map, walls=(*table.encounter.map.walls, (0.25, 0, 1, stroke / 200)))
            assert table.edit("A wall", partial(replace, map=drawn)).ok
        return (len(table.campaign.as_bytes()) - before) / 200


def measure(folder: Path) -> Iterator[Target]:
    small, large = bytes_for_a_stroke(10), bytes_for_a_stroke(100)
    detail = f"{large:,.0f} bytes against {small:,.0f}"
    yield Target("Saving a stroke on 20,000 walls, against 200", large / small, "at most", 1.2, detail)
    short, long = folder / "short.db", folder / "long.db"
    blocks_held(short, 1)
    held = blocks_held(long, 10)
    # The first half fills the caches of drawn rows, which have a fixed size.
    detail = f"{held[-1]:,} blocks against {held[4]:,}, and {held[0]:,} after 1,000"
    yield Target("Memory after 10,000 commands, against 5,000", held[-1] / held[4], "at most", 1.02, detail)
    rounds = [(milliseconds_to_open(short), milliseconds_to_open(long)) for _ in range(51)]
    base, ours = map(median, zip(*rounds, strict=True))
    detail = f"{ours:.1f} ms against {base:.1f} ms; the longer file holds {long.stat().st_size / 1e6:.1f} MB"
    yield Target("Opening 10,000 steps, against 1,000", ours / base, "at most", 1.5, detail)
