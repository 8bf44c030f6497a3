"""How opening a campaign, and the memory of a table in play, grow with its history."""

import gc
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from games import FIGHT, Game, Screens
from target import Target

from ambuscade import Table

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


def measure(folder: Path) -> Iterator[Target]:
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
