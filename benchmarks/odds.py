"""Exact odds of surprise for 6 sneakers against 12 observers, against icepool on the same question.

Both sides start from the sneakers' dice and the observers' thresholds, and must give identical fractions. With a
threshold for each pair, the baseline is icepool's plain sum of vectors, which is untuned. With one threshold for each
observer, it is icepool's order statistic.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import add
from pathlib import Path
from random import Random
from time import perf_counter

import icepool
from target import Target

from ambuscade.analysis.counting import Hurdle, count_cleared
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.chance import spread_of

OBSERVERS = 12
SNEAKERS = [Terms(7), Terms(5, advantages=("cloak",)), Terms(4), Terms(2), Terms(1), Terms(0, disadvantages=("mail",))]
CHECKS = {"individual": 0, "group": len(SNEAKERS) // 2}
"""How many may fail."""


def dice():
    edges = {1: icepool.d20.highest(2), 0: icepool.d20, -1: icepool.d20.lowest(2)}
    return [edges[terms.edge] + terms.modifier for terms in SNEAKERS]


def vector_sum(dice, needs, spare):
    misses = [
        die.map(lambda total, i=i: icepool.Vector(int(total < row[i]) for row in needs)) for i, die in enumerate(dice)
    ]
    return reduce(add, misses).map(lambda missed: sum(count <= spare for count in missed), star=False)


def order_statistic(dice, needs, spare):
    deciding = icepool.Pool(dice)[spare] if spare else icepool.lowest(dice)
    return deciding.map(lambda total: sum(total >= row[0] for row in needs))


def best_time(job, repeats):
    best = float("inf")
    for _ in range(repeats):
        start = perf_counter()
        answer = job()
        best = min(best, perf_counter() - start)
    return best, answer


def compare(title, baseline, needs, spare, repeats, limit):
    rolls, their_dice = [spread_of(terms) for terms in SNEAKERS], dice()
    ours, found = best_time(lambda: count_cleared(rolls, [Hurdle(row, spare) for row in needs]), max(repeats, 10))
    theirs, die = best_time(lambda: baseline(their_dice, needs, spare), repeats)
    same = found == [Fraction(die.quantity(count), die.denominator()) for count in range(OBSERVERS + 1)]
    detail = f"{ours * 1000:.2f} ms against {theirs * 1000:,.2f} ms"
    if baseline is vector_sum:
        return Target(title, theirs / ours, "at least", limit, detail, "times as fast", same)
    return Target(title, ours / theirs, "at most", limit, detail, is_right=same)


def measure(_: Path) -> Iterator[Target]:
    random = Random(1)
    by_pair = [tuple(random.randint(6, 21) for _ in SNEAKERS) for _ in range(OBSERVERS)]
    by_observer = [(random.randint(6, 21),) * len(SNEAKERS) for _ in range(OBSERVERS)]
    for check, spare in CHECKS.items():
        yield compare(f"A threshold for each pair, {check} checks", vector_sum, by_pair, spare, 1, 100)
        yield compare(f"A threshold for each observer, {check} checks", order_statistic, by_observer, spare, 200, 2)
