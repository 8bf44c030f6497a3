"""The ground underfoot: its ways, what they cost, and its doors."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.clearance import under_any
from ambuscade.geometry.gait import ON_FOOT, Gait, going_of
from ambuscade.geometry.layout import Layout
from ambuscade.geometry.masks import Mask, bits_of, from_bits, mask_of, squares_in, to_bits
from ambuscade.geometry.paths import EVERYWHERE, Approach, Going, Path, Ways
from ambuscade.model.battlemap import SecretDoor, Segment
from ambuscade.model.creature import Creature
from ambuscade.model.square import FEET_PER_SQUARE, LARGE, Body, Square, side_of


class Terrain:
    """The half of `Ground` that is about walking. A body is placed by its top left square."""

    def __init__(self, layout: Layout, open: frozenset[Segment], locked: frozenset[Segment], difficult: int) -> None:
        self.map = layout.map
        self.width, self.height = layout.map.width, layout.map.height
        self._layout, self._open, self._locked = layout, open, locked
        self._difficult = layout.difficult | difficult
        self._goings: dict[Gait, Going] = {}

    def body(self, creature: Creature, at: Square) -> Body:
        size = creature.sheet.size
        return Body(at, self.side_at(at, side_of(size)) if size in LARGE else 1, creature.height)

    def side_at(self, at: Square, side: int) -> int:
        return self.sides(side).item(at.y, at.x)

    def sides(self, side: int) -> NDArray[np.uint8]:
        """How wide a body is on each square: as much of it as the walls and the closed doors leave room for."""
        return self._layout.sides(side, self._open)

    def costs(self, start: Square, squares: Path, diagonals: int, gait: Gait = ON_FOOT) -> tuple[tuple[int, ...], int]:
        """The feet used up after each step, and the count of diagonals that decides what the next one costs."""
        ways, going, costs = self.ways(ON_FOOT), self.going(gait), []
        length = diagonals % ways.straight
        for here, there in pairwise((start, *squares)):
            stride = ways.length(here, there, going)
            length += stride
            diagonals += stride % ways.straight
            costs.append(length // ways.straight * FEET_PER_SQUARE)
        return tuple(costs), diagonals

    def doors_passed(self, walker: Creature | None, a: Square, b: Square) -> tuple[Segment, ...]:
        """The doors that any part of its body goes through in one step."""
        side = side_of(walker.sheet.size) if walker else 1
        if side == 1:
            return self.doors_between(a, b)
        while not (self._layout.fitting(side).item(a.y, a.x) and self._layout.fitting(side).item(b.y, b.x)):
            side -= 1
        steps = zip(Body(a, side).squares, Body(b, side).squares, strict=True)
        return tuple({door for step in steps for door in self.doors_between(*step)})

    @property
    def cover(self) -> Mask:
        return self._layout.cover

    def path(
        self,
        start: Square,
        goal: Square,
        *,
        blocked: frozenset[Square] = frozenset(),
        within: Mask | None = None,
        locked: frozenset[Segment] | None = None,
        gait: Gait = ON_FOOT,
    ) -> Path | None:
        """The steps after `start`: shortest, then clear of hazards, then straightest. Only locked doors bar it."""
        ways, going = self.ways(gait, locked), self.going(gait)
        if within is None and gait.side == 1:
            usual = self._layout.usual_path(start, goal, ways, going)
            if usual is None or blocked.isdisjoint(usual):
                return usual
        return ways.path(start, goal, self._allowed(gait, blocked, within), self.map.hazards, going)

    def approach(
        self, goals: Iterable[Square], *, blocked: frozenset[Square] = frozenset(), gait: Gait = ON_FOOT
    ) -> Approach:
        """The way to the nearest of the goals, from everywhere. A goal is never blocked."""
        goals = frozenset(goals)
        allowed = self._allowed(gait, blocked - goals, None)
        if gait.side > 1:
            goals = frozenset(squares_in(self.covering(goals, gait.side)))
        return Approach(self.ways(gait), goals, allowed, self.map.hazards, self.going(gait))

    def walkable(
        self,
        start: Square,
        feet: int,
        diagonals_so_far: int,
        *,
        blocked: frozenset[Square],
        within: Mask | None = None,
        locked: frozenset[Segment] | None = None,
        gait: Gait = ON_FOOT,
    ) -> Mask:
        """The squares to which `path` would find a way of that length or less."""
        allowed = self._allowed(gait, blocked, within)
        reached = self.ways(gait, locked).within(start, feet, allowed, diagonals_so_far, self.going(gait))
        return from_bits(reached, self.width, self.height)

    def ways(self, gait: Gait, locked: frozenset[Segment] | None = None) -> Ways:
        return self._layout.ways(self._locked if locked is None else locked, gait.side, gait.secret_doors)

    def going(self, gait: Gait) -> Going:
        """What it costs to step onto each square."""
        if gait not in self._goings:
            difficult = 0 if gait.ignores_ground else self._difficult
            tight = 0
            if gait.side > 1:
                difficult = to_bits(self._covering(from_bits(difficult, self.width, self.height), gait.side))
                tight = to_bits(~self._layout.fitting(gait.side))
            self._goings[gait] = going_of(gait, difficult, tight)
        return self._goings[gait]

    def covering(self, squares: Iterable[Square], side: int) -> Mask:
        """Where a body of that size would be on one of these squares."""
        return self._covering(mask_of(squares, self.width, self.height), side)

    def _covering(self, squares: Mask, side: int) -> Mask:
        return np.where(self._layout.fitting(side), under_any(squares, side), under_any(squares, side - 1))

    def _allowed(self, gait: Gait, blocked: frozenset[Square], within: Mask | None) -> int:
        if gait.side == 1:
            return (EVERYWHERE if within is None else to_bits(within)) & ~bits_of(blocked, self.width)
        barred = mask_of(blocked, self.width, self.height)
        return to_bits(~self._covering(barred if within is None else barred | ~within, gait.side))

    def neighbours(self, a: Square) -> list[Square]:
        """The squares one legal step away, through unlocked doors too."""
        return self._layout.ways(self._locked).neighbours(a)

    def doors_between(self, a: Square, b: Square) -> tuple[Segment, ...]:
        """The doors, open or shut, that one step passes through."""
        return self._layout.doors.on_step.get((a, b), ())

    def nearest_door(self, square: Square) -> Segment | None:
        return self._layout.doors.nearest(square)

    def doors_seen(self, visible: Mask) -> frozenset[Segment]:
        return self._layout.doors.bordering(visible)

    def secret_doors_between(self, a: Square, b: Square) -> list[SecretDoor]:
        lines = self._layout.secret_doors.on_step.get((a, b), ())
        return [door for door in self.map.secret_doors if door.line in lines]

    def beside(self, door: SecretDoor) -> list[Square]:
        """The squares on both sides of it."""
        return self._layout.secret_doors.beside(door.line)
