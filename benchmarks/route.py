"""The quiet route across a large map, against the plain way to find one, and how soon it stops when it is cancelled.

Both begin with nothing cached, and work out the Stealth DC of every square. The plain way then searches square by
square, and stops there. Ambuscade also walks its route through the rules, for the chance that it quotes.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from games import Game
from target import Target

from ambuscade.analysis.route import quietest_route
from ambuscade.model.cache import forget_everything
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.dice.chance import stealth_spread
from ambuscade.tactics.route_search import Strides, risks, ways_from

REPEATS = 3


def plain_route(encounter: Encounter, goal: Square) -> None:
    sneaker = encounter.creatures[1]
    risk = risks(stealth_spread(encounter, sneaker), needs_by_square(encounter, sneaker))
    next(way for way in ways_from(Strides(encounter, sneaker), sneaker.at, risk, 30, 30, 1e-6) if way.square == goal)


def seconds_from_cold(job: Callable[[], object]) -> float:
    forget_everything()
    start = perf_counter()
    job()
    return perf_counter() - start


def compare(side: int, watchers: int) -> Iterator[Target]:
    with Game(1, watchers, 2000 * side // 100, side=side, stealth=5).open(begins=False) as table:
        assert table.run("place Hero A1").ok
        encounter, goal, asked = table.encounter, Square(side - 1, side - 1), []

    def our_route() -> None:
        asked[:] = [perf_counter()]
        quietest_route(encounter, encounter.creatures[1], goal, lambda: bool(asked.append(perf_counter())))
        asked.append(perf_counter())

    ours = median(seconds_from_cold(our_route) for _ in range(REPEATS))
    base = seconds_from_cold(lambda: plain_route(encounter, goal))
    title = f"{side}x{side} with {watchers} watchers"
    yield Target(title, base / ours, "at least", 10, f"{ours:.2f} s against {base:.2f} s", "times as fast")
    longest = max(later - earlier for earlier, later in pairwise(asked))
    detail = f"the longest that it goes without looking, which is {longest / ours:.0%} of the search"
    yield Target(f"{title}, cancelled", longest, "at most", 0.5, detail, "s")


def measure(_: Path) -> Iterator[Target]:
    yield from compare(100, 30)
    yield from compare(200, 100)
