"""Ways from square to square. A set of squares is the bits of one integer, so a whole wavefront steps at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.masks import Mask, bits_of, from_bits, to_bits
from ambuscade.geometry.steps import HEADINGS
from ambuscade.model.square import FEET_PER_SQUARE, Square

Path = tuple[Square, ...]
Going = tuple[tuple[int, int], ...]
"""Sets of squares that share out the map, each with how many times the usual length it takes to enter one."""

EVERYWHERE = -1
LEVEL: Going = ((EVERYWHERE, 1),)
NEVER = 1 << 30
"""The feet to a square that cannot be reached."""


class Ways:
    """The steps that can be taken. With `alternating`, lengths are in half squares, and a diagonal is three."""

    def __init__(self, clear: Mask, alternating: bool, slow: Mask | None = None, extra_feet: int = 0) -> None:
        """The `slow` steps are longer by `extra_feet`. Only `within` and `lengths` count that."""
        _, self.height, self.width = clear.shape
        self.straight, self.diagonal = (2, 3) if alternating else (1, 1)
        extra = extra_feet // FEET_PER_SQUARE * self.straight
        kinds = [(clear, 0)] if slow is None else [(clear & ~slow, 0), (clear & slow, extra)]
        self._shifts = [
            (to_bits(steps[heading]), dy * self.width + dx, (self.diagonal if dx and dy else self.straight) + more)
            for steps, more in kinds
            for heading, (dx, dy) in enumerate(HEADINGS)
            if steps[heading].any()
        ]
        self._longest_step = self.diagonal + extra
        self.clear = clear
        self._headings = [
            (steps.tobytes(), dy * self.width + dx, self.diagonal if dx and dy else self.straight)
            for steps, (dx, dy) in zip(clear, HEADINGS, strict=True)
        ]

    def steps_from(self, here: int) -> list[tuple[int, int]]:
        """Where each step from a square leads, by number, and its usual length. Straight ones come first."""
        steps = []
        for clear, shift, length in self._headings:
            if clear[here]:
                steps.append((here + shift, length))
            if here >= shift and clear[here - shift]:
                steps.append((here - shift, length))
        return steps

    def neighbours(self, square: Square) -> list[Square]:
        width = self.width
        return [Square(there % width, there // width) for there, _ in self.steps_from(square.y * width + square.x)]

    def length(self, a: Square, b: Square, going: Going = LEVEL) -> int:
        """Of one step."""
        usual = self.diagonal if a.x != b.x and a.y != b.y else self.straight
        return usual if going is LEVEL else usual * times_at(going, b.y * self.width + b.x)

    def longest(self, feet: int) -> int:
        """The greatest length that counts as no more than these feet."""
        return (feet // FEET_PER_SQUARE + 1) * self.straight - 1

    def within(
        self, start: Square, feet: int, allowed: int = EVERYWHERE, diagonals_so_far: int = 0, going: Going = LEVEL
    ) -> int:
        """The squares that a walk of that length reaches, over the `allowed` ones."""
        return self.reach(1 << start.y * self.width + start.x, feet, allowed, diagonals_so_far, going)

    def reach(self, starts: int, feet: int, allowed: int, diagonals_so_far: int, going: Going) -> int:
        """`within`, from any of several squares."""
        reached, longest = 0, self.longest(feet) - diagonals_so_far % self.straight
        for wave in islice(self._waves(starts, allowed | starts, going), longest + 1):
            reached |= wave
        return reached

    def lengths(
        self, goals: Iterable[Square], allowed: int = EVERYWHERE, going: Going = LEVEL, feet: int | None = None
    ) -> NDArray[np.int32]:
        """From each square to the nearest goal. It is `NEVER` where there is no way, or none within the feet."""
        waves = self._waves(bits_of(goals, self.width), allowed, going, inward=True)
        # Unpacking a wave is slow, so they are gathered by the binary digits of their lengths.
        reached, digits = 0, [0] * 24
        for length, wave in enumerate(waves if feet is None else islice(waves, self.longest(feet) + 1)):
            if wave:
                reached |= wave
                for digit in range(length.bit_length()):
                    if length >> digit & 1:
                        digits[digit] |= wave
        lengths = np.where(from_bits(reached, self.width, self.height), np.int32(0), np.int32(NEVER))
        for digit, squares in enumerate(digits):
            if squares:
                lengths += from_bits(squares, self.width, self.height) * np.int32(1 << digit)
        return lengths

    def path(
        self, start: Square, goal: Square, allowed: int, hazards: frozenset[Square], going: Going = LEVEL
    ) -> Path | None:
        """The shortest way over the `allowed` squares; of those, the safest, and then the straightest."""
        if start == goal:
            return ()
        origin = 1 << start.y * self.width + start.x
        waves = []
        for wave in self._waves(1 << goal.y * self.width + goal.x, allowed | origin, going, inward=True):
            waves.append(wave)
            if wave & origin:
                return self._straightest(start, goal, waves, hazards, going)
        return None

    def _waves(self, starts: int, allowed: int, going: Going, *, inward: bool = False) -> Iterator[int]:
        """The squares at each length from the starts, nearest first. `inward` measures the walk to them instead."""
        coming = deque([starts, *[0] * self._longest_step * max(times for _, times in going)])
        while any(coming):
            wave = coming[0] & allowed
            yield wave
            allowed ^= wave
            for squares, times in going:
                if front := wave & squares if inward else wave:
                    for clear, shift, length in self._shifts:
                        reached = (front & clear) << shift | (front >> shift) & clear
                        coming[length * times] |= reached if inward or going is LEVEL else reached & squares
            coming.popleft()
            coming.append(0)

    def _straightest(
        self, start: Square, goal: Square, waves: list[int], hazards: frozenset[Square], going: Going
    ) -> Path:
        """Searches the shortest ways alone, for the fewest hazards, then the fewest diagonals, then the least drift."""
        across, down = goal.x - start.x, goal.y - start.y
        came_from: dict[Square, Square] = {}
        queue = [(0, 0, 0, len(waves) - 1, 0, start, start)]
        while goal not in came_from:
            risk, _, drift, left, diagonals, here, before = heappop(queue)
            if here in came_from:
                continue
            came_from[here] = before
            for step in self.neighbours(here):
                x, y = step
                to_go = left - self.length(here, step, going)
                if to_go < 0 or step in came_from or not waves[to_go] >> y * self.width + x & 1:
                    continue
                taken = diagonals + (x != here.x and y != here.y)
                at_least = taken + max(0, abs(goal.x - x) + abs(goal.y - y) - to_go)
                off_line = abs((x - start.x) * down - (y - start.y) * across)
                heappush(queue, (risk + (step in hazards), at_least, drift + off_line, to_go, taken, step, here))
        steps = [goal]
        while came_from[steps[-1]] != start:
            steps.append(came_from[steps[-1]])
        return tuple(reversed(steps))


class Approach:
    """One search from a goal, which gives any number of walkers their distance and their way."""

    def __init__(
        self, ways: Ways, goals: Iterable[Square], allowed: int, hazards: frozenset[Square], going: Going
    ) -> None:
        self._ways, self._hazards, self._going = ways, hazards, going
        self._lengths = ways.lengths(goals, allowed, going).ravel().data
        self._onward: dict[int, tuple[int, Square]] = {}

    def feet_from(self, start: Square) -> int | None:
        """None if there is no way."""
        length = self._lengths[start.y * self._ways.width + start.x]
        return None if length == NEVER else length // self._ways.straight * FEET_PER_SQUARE

    def path_from(self, start: Square, feet: int | None = None) -> Path:
        """The steps after `start`, as far as the goal or as the feet allow. There are none if there is no way."""
        here = start.y * self._ways.width + start.x
        if self._lengths[here] == NEVER:
            return ()
        least, steps = 0 if feet is None else self._lengths[here] - self._ways.longest(feet), []
        while self._lengths[here]:
            here, square = self._onward.get(here) or self._step_from(here)
            if self._lengths[here] < least:
                break
            steps.append(square)
        return tuple(steps)

    def _step_from(self, here: int) -> tuple[int, Square]:
        """Of the steps that lose nothing, the first that is clear of hazards, straight ones first."""
        lengths, going = self._lengths, self._going
        for there, usual in self._ways.steps_from(here):
            if lengths[here] - lengths[there] == (usual if going is LEVEL else usual * times_at(going, there)):
                square = Square(there % self._ways.width, there // self._ways.width)
                self._onward[here] = there, square
                if square not in self._hazards:
                    break
        return self._onward[here]


def times_at(going: Going, number: int) -> int:
    return next(times for squares, times in going if squares >> number & 1)
