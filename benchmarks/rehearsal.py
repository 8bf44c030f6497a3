"""1,000 rehearsals of the demo, against the same runs played one after another in this process.

    python benchmarks/rehearsal.py

The rehearsal's time includes starting its processes. The two must come to the same result.
"""

import os
import sys
from time import perf_counter

from ambuscade import Table
from ambuscade.odds.rehearsal import RUNS, brief_for, rehearse, summed_up
from ambuscade.odds.runs import play_runs

TARGET = 1.5

if __name__ == "__main__":
    with Table.open("manor") as table:
        encounter = table.encounter
    start = perf_counter()
    spread = rehearse(encounter)
    middle = perf_counter()
    brief = brief_for(encounter, None, side="party", style="careful", runs=RUNS, rounds=None, seed=0)
    alone = summed_up([run for _, run in play_runs(encounter, brief, range(RUNS))], brief)
    ours, theirs = middle - start, perf_counter() - middle
    print(
        f"{RUNS:,} runs on {os.cpu_count()} cores: {ours:.1f} s against {theirs:.1f} s on one,"
        f" {theirs / ours:.2f} times as fast (target {TARGET}); results {'identical' if spread == alone else 'DIFFER'}"
    )
    sys.exit(0 if spread == alone and theirs / ours >= TARGET else 1)
