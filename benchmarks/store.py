"""The campaign's file: what saving a step costs, and how opening and memory grow with history."""

import gc
import sqlite3
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from ambuscade import Table
from ambuscade.files.campaign import Step

SCENE = b"""
creatures:
  - {name: Hero, side: party, hp: 40, count: 4}
  - {base: Goblin, count: 8}
"""
LINES = ("next", "damage Hero1 3", "next", "heal Hero1 3", "effect Goblin2 poisoned", "next", "clear Goblin2 poisoned")


def fight(file: Path) -> Table:
    table = Table.open(campaign=file, seed=1)
    table.open_scene_text(SCENE)
    assert table.run("start").ok
    return table


def play(table: Table, commands: int) -> None:
    for line in islice(cycle(LINES), commands):
        assert table.run(line).as_json()["ok"], line


def milliseconds(act: Callable[[], object]) -> float:
    start = perf_counter()
    act()
    return (perf_counter() - start) * 1000


def saving(folder: Path) -> None:
    with fight(folder / "saving.db") as table, closing(sqlite3.connect(folder / "bare.db")) as bare:
        bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (line)")
        history, played = table.campaign.history, []
        for line in islice(cycle(LINES), 700):
            reply = table.run(line)
            played.append((line, reply))
        now, ours, theirs = history.begin(table.encounter, {}), [], []
        for number, (line, reply) in enumerate(played, 1):
            step = Step(number, line, None, "combat", 1, reply.rulings, reply.rolls)
            start = perf_counter()
            now = history.record(now, reply.encounter, step, str(number))
            middle = perf_counter()
            with bare:
                bare.execute("INSERT INTO rows VALUES (?)", (line,))
            ours.append(middle - start)
            theirs.append(perf_counter() - middle)
    step_ms, row_ms = median(ours) * 1000, median(theirs) * 1000
    print(f"Saving a step: {step_ms:.2f} ms; committing one bare row: {row_ms:.2f} ms ({step_ms / row_ms:.1f} times)")


def reopen(file: Path) -> None:
    with Table.open(campaign=file) as table:
        table.look().as_json()
        table.log(last=50)


def opening(folder: Path) -> None:
    files = {commands: folder / f"{commands}.db" for commands in (1000, 10_000)}
    for commands, file in files.items():
        with fight(file) as table:
            play(table, commands)
    rounds = [[milliseconds(partial(reopen, file)) for file in files.values()] for _ in range(51)]
    short, long = map(median, zip(*rounds, strict=True))
    print(f"Opening after 1,000 steps: {short:.1f} ms; after 10,000: {long:.1f} ms ({long / short:.2f} times)")
    print(f"The file after 10,000 steps: {files[10_000].stat().st_size / 1e6:.1f} MB")


def memory(folder: Path) -> None:
    tracemalloc.start()
    with fight(folder / "memory.db") as table:
        held = []
        for _ in range(11):
            play(table, 143 * len(LINES))
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0] / 1000)
    print(f"Python's memory after 1,000 commands: {held[0]:,.0f} kB; after 10,000 more: {held[-1]:,.0f} kB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for measure in (saving, opening, memory):
            measure(Path(scratch))
