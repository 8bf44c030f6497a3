"""1,000 rehearsals of the demo, against the same runs played one after another in this process.

The rehearsal's time includes starting its processes. The two must come to the same result.
"""

from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from target import Target

from ambuscade import Table
from ambuscade.analysis.rehearsal import RUNS, brief_for, rehearse, summed_up
from ambuscade.analysis.runs import play_runs


def measure(_: Path) -> Iterator[Target]:
    with Table.open("manor") as table:
        encounter = table.encounter
    start = perf_counter()
    spread = rehearse(encounter)
    middle = perf_counter()
    brief = brief_for(encounter, None, side="party", style="careful", runs=RUNS, rounds=None, seed=0)
    alone = summed_up([run for _, run in play_runs(encounter, brief, range(RUNS))], brief)
    ours, theirs = middle - start, perf_counter() - middle
    title, detail = f"{RUNS:,} rehearsals", f"{ours:.1f} s against {theirs:.1f} s on one core"
    yield Target(f"{title} use the cores", theirs / ours, "at least", 1.5, detail, "times as fast", spread == alone)
    yield Target(f"{title} take seconds", ours, "at most", 60, f"{ours / RUNS * 1000:.1f} ms each", "s")
