"""The least risky ways across a map, when each turn is judged at the most exposed square of its walk."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.dice.chance import Spread
from ambuscade.rules.movement.walking import bars_the_way, occupied, require_ground
from ambuscade.rules.ruleset import rules_of

Floats = NDArray[np.float64]

CERTAIN = 50.0
"""The risk of a check that cannot pass. It is finite, so that there is still a best way where none is safe."""
HAZARD = 10_000.0


class Reached(NamedTuple):
    """A walk. `used` and `paid` are the length and the risk of its last turn so far."""

    cost: float
    square: Square
    used: int
    paid: float
    before: "Reached | None"

    def squares(self) -> tuple[Square, ...]:
        """Without the start."""
        squares, walk = [], self
        while walk.before:
            squares.append(walk.square)
            walk = walk.before
        return tuple(reversed(squares))


def risks(spread: Spread, needs: Floats) -> Floats:
    """Minus the logarithm of the chance to go unnoticed, so that risks add up."""
    table = np.array([log(spread.ways / ways) if ways else CERTAIN for ways in spread.tail])
    found: Floats = table[np.clip(needs - spread.lowest, 0, len(table) - 1).astype(np.intp)]
    return found


class Strides:
    """One creature's steps. Where diagonals alternate, lengths are in half squares and a diagonal is three."""

    def __init__(self, encounter: Encounter, creature: Creature) -> None:
        self.ground = require_ground(encounter)
        self.straight, self._diagonal = (2, 3) if rules_of(encounter).alternating_diagonals else (1, 1)
        others = occupied(encounter, creature)
        self.taken = frozenset(others)
        self._blocked = {square for square, other in others.items() if bars_the_way(other, creature)}
        self._steps: dict[Square, list[tuple[Square, int, float]]] = {}

    def longest(self, feet: int) -> int:
        return (feet // FEET_PER_SQUARE + 1) * self.straight - 1

    def length(self, a: Square, b: Square) -> int:
        return self._diagonal if a.x != b.x and a.y != b.y else self.straight

    def steps(self, here: Square) -> list[tuple[Square, int, float]]:
        """Where each step leads, its length, and that with a shade more for a diagonal, which keeps a way straight."""
        if here not in self._steps:
            free = [there for there in self.ground.neighbours(here) if there not in self._blocked]
            self._steps[here] = [
                (there, self._diagonal, self._diagonal + 0.01)
                if there.x != here.x and there.y != here.y
                else (there, self.straight, self.straight)
                for there in free
            ]
        return self._steps[here]


def ways_from(strides: Strides, start: Square, risk: Floats, first: int, speed: int, toll: float) -> Iterator[Reached]:
    """The cheapest walk to each square, cheapest first. Each unit of length costs `toll`.

    It can go `first` feet in this turn, and `speed` in each later one. With no speed, there is only this turn.
    """
    rows, hazards, limit = risk.tolist(), strides.ground.map.hazards, strides.longest(speed)
    settled: dict[Square, list[Reached]] = {}
    cheapest: dict[Square, float] = {}
    queue = [(0.0, 0, Reached(0.0, start, limit - strides.longest(first), 0.0, None))]
    pushed = 0
    while queue:
        *_, walk = heappop(queue)
        cost, here, used, paid, before = walk
        if here not in settled:
            yield walk
        elif any(cheaper.paid >= paid and cheaper.used <= used for cheaper in settled[here]):
            continue
        settled.setdefault(here, []).append(walk)
        # The turn goes on while that is worth something, and can always end on a free square.
        may_stop = speed > 0 and here not in strides.taken and before is not None
        turns = [(used, paid)] * (paid > 0 or used < 0 or not may_stop) + [(0, 0.0)] * may_stop
        for there, length, fee in strides.steps(here):
            exposed, least = rows[there.y][there.x], cheapest.get(there, inf)
            for so_far, risked in turns:
                worst = exposed if exposed > risked else risked
                total = cost + toll * fee + (worst - risked) + HAZARD * (there in hazards)
                # No use, if a cheaper walk could stop there, start a new turn, and take the same risk again.
                if so_far + length > limit or (total >= least + worst and so_far + length >= 0):
                    continue
                if total < least and speed > 0 and there not in strides.taken:
                    least = cheapest[there] = total
                heappush(queue, (total, pushed := pushed + 1, Reached(total, there, so_far + length, worst, walk)))


def best_stops(
    strides: Strides, way: tuple[Square, ...], risk: Floats, first: int, speed: int
) -> list[tuple[Square, ...]]:
    """Cuts a way, which begins with its start, into turns: for the least risk, and then the fewest turns."""
    best: list[tuple[float, int, int]] = [(0.0, 0, 0)] + [(inf, 0, 0)] * (len(way) - 1)
    for begin in range(len(way) - 1):
        used, worst = 0, 0.0
        for end in range(begin + 1, len(way)):
            used += strides.length(way[end - 1], way[end])
            worst = max(worst, risk[way[end].y, way[end].x])
            if used > strides.longest(speed if begin else first):
                break
            if way[end] not in strides.taken:
                best[end] = min(best[end], (round(best[begin][0] + worst, 9), best[begin][1] + 1, -begin))
    legs, end = [], len(way) - 1
    while end:
        begin = -best[end][2]
        legs.append(way[begin + 1 : end + 1])
        end = begin
    return legs[::-1]
