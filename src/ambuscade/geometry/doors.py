"""Where the doors are: which steps go through each, and which squares it borders."""

from collections import defaultdict

import numpy as np

from ambuscade.geometry.lines import as_array, distances
from ambuscade.geometry.masks import Mask
from ambuscade.geometry.steps import HEADINGS, crossings
from ambuscade.model.battlemap import BattleMap, Segment
from ambuscade.model.square import Square

_REACH = 2.0


class Doors:
    def __init__(self, map: BattleMap, doors: tuple[Segment, ...], clear: Mask) -> None:
        """`clear` holds the steps that no wall or window stops."""
        self._doors = doors
        self._ends = as_array(doors)
        self.on_step: dict[tuple[Square, Square], tuple[Segment, ...]] = {}
        straight: dict[int, set[Square]] = defaultdict(set)
        diagonal: dict[int, set[Square]] = defaultdict(set)
        for heading, crossed, xs, ys in crossings(doors, map.width, map.height):
            dx, dy = HEADINGS[heading]
            is_clear = clear[heading, ys, xs]
            for door, x, y in np.column_stack((crossed, xs, ys))[is_clear].tolist():
                a, b = Square(x, y), Square(x + dx, y + dy)
                self.on_step[a, b] = self.on_step[b, a] = (*self.on_step.get((a, b), ()), doors[door])
                (diagonal if dx and dy else straight)[door] |= {a, b}
        self._beside = [straight[door] or diagonal[door] or _around(map, ends) for door, ends in enumerate(doors)]
        borders = [(door, x, y) for door, squares in enumerate(self._beside) for x, y in squares]
        self._border_door, self._border_x, self._border_y = np.array(borders, np.intp).reshape(-1, 3).T

    def bordering(self, squares: Mask) -> frozenset[Segment]:
        found = self._border_door[squares[self._border_y, self._border_x]]
        return frozenset(self._doors[door] for door in found.tolist())

    def beside(self, door: Segment) -> list[Square]:
        return sorted(self._beside[self._doors.index(door)])

    def nearest(self, square: Square) -> Segment | None:
        """A door of the square itself comes before one that is nearer but behind a wall."""
        gaps = distances(self._ends, square.x + 0.5, square.y + 0.5)
        near = (gaps <= _REACH).nonzero()[0].tolist()
        best = min(near, key=lambda door: (square not in self._beside[door], gaps[door]), default=None)
        return None if best is None else self._doors[best]


def _around(map: BattleMap, door: Segment) -> set[Square]:
    """For a door too small for any step to cross."""
    x, y = (door[0] + door[2]) / 2, (door[1] + door[3]) / 2
    return {square for dx in (-0.1, 0.1) for dy in (-0.1, 0.1) if map.holds(square := Square(int(x + dx), int(y + dy)))}
