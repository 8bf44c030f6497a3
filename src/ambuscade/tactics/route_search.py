"""The least risky ways across a map, when each turn is judged at the most exposed square of its walk."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.masks import squares_in
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.dice.chance import Spread
from ambuscade.rules.movement.space import bars_the_way, occupied, require_ground
from ambuscade.rules.movement.speeds import gait_of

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
        self.ground = ground = require_ground(encounter)
        gait, others = gait_of(encounter, creature), occupied(encounter, creature)
        self._ways, self._going = ground.ways(gait), ground.going(gait)
        self.straight, self.longest = self._ways.straight, self._ways.longest
        self.taken = frozenset(squares_in(ground.covering(others, gait.side)))
        opponents = (square for square, other in others.items() if bars_the_way(other, creature))
        self._blocked = frozenset(squares_in(ground.covering(opponents, gait.side)))
        self._steps: dict[Square, list[tuple[Square, int, float]]] = {}

    def steps(self, here: Square) -> list[tuple[Square, int, float]]:
        """Where each step leads, its length, and that with a shade more for a diagonal, which keeps a way straight."""
        if here not in self._steps:
            free = (there for there in self._ways.neighbours(here) if there not in self._blocked)
            lengths = ((there, self._ways.length(here, there, self._going)) for there in free)
            self._steps[here] = [
                (to, length, length + 0.01 * (to.x != here.x and to.y != here.y)) for to, length in lengths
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
