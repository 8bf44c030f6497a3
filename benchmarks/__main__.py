"""Measures every target of speed and memory, and says whether it is met. docs/speed.md has the methods."""

import os
import platform
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

BENCHMARKS = (
    *("screens", "paint", "map_commands", "dungeon", "aiming", "route", "sight", "map_memory"),
    *("odds", "rehearsal", "tactics", "fights", "history", "startup"),
)

parser = ArgumentParser("python benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(BENCHMARKS)}")
parser.add_argument("--map", type=Path, help="a Universal VTT file for map_memory, in place of a generated one")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark called {min(unknown)}")

print(f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} cores")
targets = []
for name in arguments.names or BENCHMARKS:
    print(f"\n{name}", flush=True)
    with TemporaryDirectory() as folder:
        extra = [arguments.map] if name == "map_memory" else []
        for target in import_module(name).measure(Path(folder), *extra):
            print(target, flush=True)
            targets.append(target)
met = sum(target.is_met for target in targets)
print(f"\n{met} of {len(targets)} targets met.")
sys.exit(met < len(targets))
