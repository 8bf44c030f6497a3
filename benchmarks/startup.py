"""How long `ambuscade --help` takes, against a Python that only imports the command-line library."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from target import Target

BASELINE = "import cyclopts"
RUNS = {
    BASELINE: ("-c", BASELINE),
    "ambuscade --help": ("-m", "ambuscade", "--help"),
    "ambuscade play --help": ("-m", "ambuscade", "play", "--help"),
}


def seconds(arguments: tuple[str, ...]) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def measure(_: Path) -> Iterator[Target]:
    rounds = [{name: seconds(arguments) for name, arguments in RUNS.items()} for _ in range(21)]
    medians = {name: median(times[name] for times in rounds) for name in RUNS}
    base = medians.pop(BASELINE)
    for name, taken in medians.items():
        yield Target(f"`{name}`", taken / base, "at most", 2, f"{taken * 1000:.0f} ms against {base * 1000:.0f} ms")
