"""The one way in to a map's geometry: sight, range, sound, light and paths, with its doors as they now stand."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.clearance import under_any
from ambuscade.geometry.gait import ON_FOOT, Gait, going_of
from ambuscade.geometry.lamplight import BRIGHT, DIM
from ambuscade.geometry.layout import Layout
from ambuscade.geometry.masks import Mask, bits_of, from_bits, from_bytes, mask_of, squares_in, to_bits
from ambuscade.geometry.memo import Memo
from ambuscade.geometry.paths import EVERYWHERE, NEVER, Approach, Going, Path, Ways
from ambuscade.geometry.ranges import feet_between, feet_from
from ambuscade.geometry.rooms import Numbers
from ambuscade.geometry.sight import Sight
from ambuscade.model.battlemap import LIGHTS, BattleMap, Fixtures, Light, SecretDoor, Segment
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.square import FEET_PER_SQUARE, Square

Lanterns = tuple[tuple[Square, int], ...]


class Ground:
    """Arrays are [row, column]. Those that are shared are read-only. Every square given must be on the map."""

    def __init__(self, layout: Layout, fixtures: Fixtures) -> None:
        self.map = layout.map
        self.width, self.height = layout.map.width, layout.map.height
        self._layout = layout
        self._fixtures = fixtures
        self._shut = np.array([door not in fixtures.open for door in layout.map.doors], np.bool_)
        self._views: Memo[Square, bytes] = Memo(min(2000, 4 * MEGABYTE // (self.width * self.height)))
        self._lights: Memo[tuple[Light, Lanterns], NDArray[np.uint8]] = Memo(8)
        self._last_asked: tuple[Square, ...] = ()
        self._goings: dict[Gait, Going] = {}
        self._silence = 0

    def sees(self, a: Square, b: Square) -> bool:
        view = self._views.get(a)
        if view is None:
            # Sight is symmetric, so look from the end that is known already, or that keeps being asked about.
            known = self._layout.sight.known
            if b in self._views or (a not in known and (b in known or b in self._last_asked)):
                a, b = b, a
            elif a not in known:
                self._last_asked = a, b
            view = self._view(a)
        number = b[1] * self.width + b[0]
        return view[number >> 3] >> (number & 7) & 1 == 1

    def sees_each(self, a: Square, squares: Iterable[Square]) -> list[bool]:
        seen, width = self.sight_from(a).tobytes(), self.width
        return [seen[y * width + x] == 1 for x, y in squares]

    def sight_from(self, a: Square) -> Mask:
        return from_bytes(self._view(a), self.width, self.height)

    def _view(self, a: Square) -> bytes:
        return self._views.get(a) or self._views.keep(a, self._layout.sight.view(a, self._shut))

    def feet(self, a: Square, b: Square) -> int:
        return feet_between(a, b, self._layout.alternating)

    def feet_from(self, a: Square) -> NDArray[np.int32]:
        return feet_from(a, self.width, self.height, self._layout.alternating)

    def hears(self, a: Square, b: Square, within_feet: int) -> bool:
        if feet_between(a, b, self._layout.alternating) > within_feet:
            return False
        number = b[1] * self.width + b[0]
        return self._layout.sound(a, within_feet, self._silence)[number >> 3] >> (number & 7) & 1 == 1

    def sound_from(self, a: Square, within_feet: int) -> Mask:
        return from_bytes(self._layout.sound(a, within_feet, self._silence), self.width, self.height)

    def muffled_feet(self, sources: Iterable[Square], within_feet: int) -> NDArray[np.int32]:
        """How far the nearest source sounds from each square, when each closed door counts as 30 ft more.

        It is `NEVER` beyond `within_feet`.
        """
        air = self._muffled_air
        lengths = air.lengths(sources, ~self._silence, feet=within_feet)
        return np.where(lengths == NEVER, lengths, lengths // air.straight * FEET_PER_SQUARE)

    @cached_property
    def _muffled_air(self) -> Ways:
        return self._layout.muffled_air(self._fixtures.open)

    @property
    def rooms(self) -> Numbers:
        """Each square's room, by number."""
        return self._layout.rooms

    def room_at(self, square: Square) -> int:
        return self._layout.rooms.item(square.y, square.x)

    def light(self, level: Light, lanterns: Lanterns = ()) -> NDArray[np.uint8]:
        """Each square's index into `LIGHTS`. A lantern is a square and a bright radius, and is dim as far again."""
        light = self._lights.get((level, lanterns))
        if light is not None:
            return light
        light = np.full((self.height, self.width), LIGHTS.index(level), np.uint8)
        if level != "bright":
            np.maximum(light, self._lamplight, out=light)
            for square, radius in lanterns:
                seen, feet = self.sight_from(square), self.feet_from(square)
                light[seen & (feet <= 2 * radius) & (light < DIM)] = DIM
                light[seen & (feet <= radius)] = BRIGHT
        light.flags.writeable = False
        return self._lights.keep((level, lanterns), light)

    @cached_property
    def _lamplight(self) -> NDArray[np.uint8]:
        return self._layout.lamplight.levels(self._shut, self._fixtures.doused)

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
        return self._layout.ways(self._fixtures.locked if locked is None else locked, gait.side, gait.secret_doors)

    def going(self, gait: Gait) -> Going:
        """What it costs to step onto each square."""
        if gait not in self._goings:
            difficult = 0 if gait.ignores_ground else self._layout.difficult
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
        return self._layout.ways(self._fixtures.locked).neighbours(a)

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


# A layout holds its map, so no other map can take that `id` while the entry lasts.
_layouts: Memo[tuple[int, bool], tuple[Layout, Memo[Fixtures, Ground]]] = Memo(4)


def ground_of(map: BattleMap, fixtures: Fixtures, alternating: bool) -> Ground:
    key = id(map), alternating
    layout, grounds = _layouts.get(key) or _layouts.keep(key, (Layout(map, alternating, _sight(map)), Memo(48)))
    return grounds.get(fixtures) or grounds.keep(fixtures, Ground(layout, fixtures))


def _sight(map: BattleMap) -> Sight:
    """Drawing cover or a lamp makes a new map, but leaves its lines of sight as they were."""
    for layout, _ in list(_layouts.values()):
        old = layout.map
        same_lines = old.walls is map.walls and old.objects is map.objects and old.doors is map.doors
        if same_lines and (old.width, old.height) == (map.width, map.height):
            return layout.sight
    return Sight(map)
