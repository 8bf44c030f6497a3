"""Ways from square to square. A set of squares is the bits of one integer, so a whole wavefront steps at once."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice

from ambuscade.geometry.masks import Mask, to_bits
from ambuscade.geometry.steps import HEADINGS
from ambuscade.model.square import FEET_PER_SQUARE, Square


class Ways:
    """The steps that can be taken. With `alternating`, lengths are in half squares, and a diagonal is three."""

    def __init__(self, clear: Mask, alternating: bool) -> None:
        _, self.height, self.width = clear.shape
        self._straight, self._diagonal = (2, 3) if alternating else (1, 1)
        self._shifts = [
            (to_bits(clear[heading]), dy * self.width + dx, self._diagonal if dx and dy else self._straight)
            for heading, (dx, dy) in enumerate(HEADINGS)
        ]
        self._clear = [steps.tobytes() for steps in clear]

    def neighbours(self, square: Square) -> list[Square]:
        x, y = square
        here = y * self.width + x
        found = []
        for clear, (dx, dy) in zip(self._clear, HEADINGS, strict=True):
            if clear[here]:
                found.append(Square(x + dx, y + dy))
            if 0 <= x - dx < self.width and y >= dy and clear[here - dy * self.width - dx]:
                found.append(Square(x - dx, y - dy))
        return found

    def within(self, start: Square, feet: int, allowed: int = -1, diagonals_so_far: int = 0) -> int:
        """The squares that a walk of that length reaches, over the `allowed` ones."""
        longest = (feet // FEET_PER_SQUARE + 1) * self._straight - 1 - diagonals_so_far % self._straight
        reached = 0
        for wave in islice(self._waves(start, allowed | 1 << start.y * self.width + start.x), longest + 1):
            reached |= wave
        return reached

    def path(self, start: Square, goal: Square, allowed: int, hazards: frozenset[Square]) -> tuple[Square, ...] | None:
        """The shortest way over the `allowed` squares; of those, the safest, and then the straightest."""
        if start == goal:
            return ()
        if not allowed >> goal.y * self.width + goal.x & 1:
            return None
        origin = 1 << start.y * self.width + start.x
        waves = []
        for wave in self._waves(goal, allowed | origin):
            waves.append(wave)
            if wave & origin:
                return self._straightest(start, goal, waves, hazards)
        return None

    def _waves(self, start: Square, allowed: int) -> Iterator[int]:
        """The squares at each length from the start, nearest first."""
        coming = [1 << start.y * self.width + start.x, 0, 0, 0]
        while any(coming):
            wave = coming[0] & allowed
            yield wave
            allowed ^= wave
            for clear, shift, length in self._shifts:
                coming[length] |= (wave & clear) << shift | (wave >> shift) & clear
            coming = [*coming[1:], 0]

    def _straightest(
        self, start: Square, goal: Square, waves: list[int], hazards: frozenset[Square]
    ) -> tuple[Square, ...]:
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
                is_diagonal = x != here.x and y != here.y
                to_go = left - (self._diagonal if is_diagonal else self._straight)
                if to_go < 0 or step in came_from or not waves[to_go] >> y * self.width + x & 1:
                    continue
                taken = diagonals + is_diagonal
                at_least = taken + max(0, abs(goal.x - x) + abs(goal.y - y) - to_go)
                off_line = abs((x - start.x) * down - (y - start.y) * across)
                heappush(queue, (risk + (step in hazards), at_least, drift + off_line, to_go, taken, step, here))
        steps = [goal]
        while came_from[steps[-1]] != start:
            steps.append(came_from[steps[-1]])
        return tuple(reversed(steps))
