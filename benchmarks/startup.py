"""How long `ambuscade play --help` takes, against a bare program that prints its help with the same library."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from target import Target, compared

BARE = """
import cyclopts

def play(scene: str = "", *, seed: int = 0):
    "Run the table."

app = cyclopts.App(help_format="plaintext")
app.command(play)
app(["play", "--help"])
"""


def milliseconds(*arguments: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (perf_counter() - start)


def measure(_: Path) -> Iterator[Target]:
    rounds = [(milliseconds("-m", "ambuscade", "play", "--help"), milliseconds("-c", BARE)) for _ in range(11)]
    ours, base = map(median, zip(*rounds, strict=True))
    yield compared("`ambuscade play --help`", ours, base, 2)
