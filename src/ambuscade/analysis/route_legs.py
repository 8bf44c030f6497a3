"""The least risky way to a square, turn by turn, when each turn is judged at the most exposed square of its walk.

Squares come in few degrees of risk, and a set of squares is the bits of one integer. So all the squares that are
reached at the same risk, in the same number of turns, take their next turn together.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

import numpy as np

from ambuscade.geometry.masks import Mask, from_bits, squares_in, to_bits
from ambuscade.geometry.paths import Going, Path, Ways
from ambuscade.model.square import Square
from ambuscade.tactics.route_search import Floats


class Cancelled(Exception):
    """Whoever asked for the route no longer wants it."""


class Walker(NamedTuple):
    """`first` is the feet left in this turn, and `risked` what its walk so far has risked, if it has walked."""

    ways: Ways
    going: Going
    passable: Mask
    free: Mask
    speed: int
    first: int
    diagonals: int = 0
    risked: float | None = None


class _Turn(NamedTuple):
    """A turn's walk from any of the `starts`, over squares of at most one degree of risk."""

    starts: int
    degree: int
    feet: int
    diagonals: int = 0


def quietest_legs(
    walker: Walker, start: Square, goal: Square, risk: Floats, is_cancelled: Callable[[], bool]
) -> list[Path] | None:
    """Each turn's steps: for the least risk, and then the fewest turns. The first may have none."""
    ways, going = walker.ways, walker.going
    degrees: list[float] = np.unique(risk).tolist()
    allowed = [to_bits(walker.passable & (risk <= degree)) for degree in degrees]
    origin, target = (1 << square.y * ways.width + square.x for square in (start, goal))
    unreached = to_bits(walker.free) & ~origin if walker.risked is None else to_bits(walker.free) | origin
    taken: list[tuple[_Turn, int]] = []
    queue: list[tuple[float, int, int]] = []
    waiting: dict[tuple[float, int, int], int] = {}

    def plan_turn(starts: int, so_far: float, turns: int, risked: float) -> None:
        for index, degree in enumerate(degrees):
            key = round(so_far + max(0, degree - risked), 9), turns + 1, index
            if key not in waiting:
                heappush(queue, key)
            waiting[key] = waiting.get(key, 0) | starts

    plan_turn(origin, 0, 0, walker.risked or 0)
    while queue:
        if is_cancelled():
            raise Cancelled
        so_far, turns, degree = key = heappop(queue)
        feet, diagonals = (walker.first, walker.diagonals) if turns == 1 else (walker.speed, 0)
        turn = _Turn(waiting.pop(key), degree, feet, diagonals)
        if stops := ways.reach(turn.starts, feet, allowed[degree], diagonals, going) & unreached:
            unreached ^= stops
            taken.append((turn, stops))
            if stops & target:
                return _traced(walker, start, goal, taken, allowed)
            plan_turn(stops, so_far, turns, 0)
    return None


def _traced(
    walker: Walker, start: Square, goal: Square, taken: list[tuple[_Turn, int]], allowed: list[int]
) -> list[Path]:
    """Back from the goal. Each turn began on the nearest square that it could have, and of those the most direct."""
    ways, legs, here = walker.ways, [], goal
    for turn, stops in reversed(taken):
        if stops >> here.y * ways.width + here.x & 1:
            over = allowed[turn.degree] | turn.starts
            lengths = ways.lengths([here], over, walker.going, turn.feet)
            starts = from_bits(turn.starts, ways.width, ways.height)
            nearest = squares_in(starts & (lengths == lengths[starts].min()))
            _, before = min((dist(start, square) + dist(square, here), square) for square in nearest)
            legs.append(ways.path(before, here, over, frozenset(), walker.going) or ())
            here = before
    return legs[::-1]
