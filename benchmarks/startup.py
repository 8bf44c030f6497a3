"""How long `ambuscade --help` takes, against a Python that only imports the command-line library."""

import subprocess
import sys
from statistics import median
from time import perf_counter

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


if __name__ == "__main__":
    rounds = [{name: seconds(arguments) for name, arguments in RUNS.items()} for _ in range(21)]
    medians = {name: median(times[name] for times in rounds) for name in RUNS}
    for name, taken in medians.items():
        print(f"{name:24}{taken * 1000:6.0f} ms  {taken / medians[BASELINE]:.2f} times the baseline")
