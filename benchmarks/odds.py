"""Exact odds of surprise against icepool, and how the odds panel grows with the foes.

For 6 sneakers against 12 observers, both sides start from the dice and the thresholds, and must give identical
fractions. The baseline is icepool's order statistic. The panel is the odds together with what would help, for 8
sneakers, from nothing cached.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random
from time import perf_counter

import icepool
from games import Game
from target import Target, compared

from ambuscade.analysis.counting import Hurdle, count_cleared
from ambuscade.analysis.forecast import forecast
from ambuscade.analysis.surprise import surprise_odds
from ambuscade.model.cache import forget_everything
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.chance import spread_of

OBSERVERS = 12
SNEAKERS = [Terms(7), Terms(5, advantages=("cloak",)), Terms(4), Terms(2), Terms(1), Terms(0, disadvantages=("mail",))]
CHECKS = {"Individual checks": 0, "A group check": len(SNEAKERS) // 2}
"""How many may fail."""


def dice():
    edges = {1: icepool.d20.highest(2), 0: icepool.d20, -1: icepool.d20.lowest(2)}
    return [edges[terms.edge] + terms.modifier for terms in SNEAKERS]


def order_statistic(dice, needs, spare):
    deciding = icepool.Pool(dice)[spare] if spare else icepool.lowest(dice)
    return deciding.map(lambda total: sum(total >= row[0] for row in needs))


def best_time(job, repeats):
    best = float("inf")
    for _ in range(repeats):
        start = perf_counter()
        answer = job()
        best = min(best, perf_counter() - start)
    return 1000 * best, answer


def against_icepool(title, needs, spare):
    rolls, their_dice = [spread_of(terms) for terms in SNEAKERS], dice()
    ours, found = best_time(lambda: count_cleared(rolls, [Hurdle(row, spare) for row in needs]), 200)
    theirs, die = best_time(lambda: order_statistic(their_dice, needs, spare), 200)
    same = found == [Fraction(die.quantity(count), die.denominator()) for count in range(OBSERVERS + 1)]
    return replace(compared(title, ours, theirs, 2), is_right=same)


def panel_and_odds(foes, walls):
    with Game(8, foes, walls, stealth=5).open(begins=False) as table:
        encounter = table.encounter
    panel, _ = best_time(lambda: (forget_everything(), *forecast(encounter, "party")), 3)
    odds, _ = best_time(lambda: (forget_everything(), surprise_odds(encounter)), 3)
    return panel, odds


def measure(_: Path) -> Iterator[Target]:
    random = Random(1)
    needs = [(random.randint(6, 21),) * len(SNEAKERS) for _ in range(OBSERVERS)]
    for title, spare in CHECKS.items():
        yield against_icepool(title, needs, spare)
    for where, walls in (("no map", 0), ("2,000 walls", 2000)):
        (usual, _), (crowded, odds) = panel_and_odds(50, walls), panel_and_odds(500, walls)
        found = compared(f"The panel with 500 foes against 50, {where}", crowded, usual, 10)
        yield replace(found, detail=f"{found.detail}; the odds without the advice take {odds:.0f} ms")
