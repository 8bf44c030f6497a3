"""The one way in to a map's geometry: sight, range, sound, light and paths, with its doors as they now stand."""

from collections.abc import Iterable, Mapping
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.areas.cover import Blockers
from ambuscade.geometry.areas.templates import origins, squares_under
from ambuscade.geometry.areas.zones import Placed, Zoning, zoning_of
from ambuscade.geometry.lamplight import BRIGHT, DARK, DIM
from ambuscade.geometry.layout import Layout
from ambuscade.geometry.masks import Mask, from_bits, from_bytes
from ambuscade.geometry.memo import Memo
from ambuscade.geometry.paths import NEVER, Ways
from ambuscade.geometry.ranges import feet_apart, feet_between, feet_from, feet_from_body
from ambuscade.geometry.rooms import Numbers
from ambuscade.geometry.sight import Sight
from ambuscade.geometry.terrain import Terrain
from ambuscade.model.battlemap import LIGHTS, BattleMap, Fixtures, Light, Segment
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.model.zone import Template, Zone

Lanterns = tuple[tuple[Square, int, int], ...]
"""Each light's square, its bright radius and its whole radius."""
Lines = tuple[Segment, ...]

_NO_ZONES = Zoning()


class Ground(Terrain):
    """Arrays are [row, column]. Those that are shared are read-only. Every square given must be on the map."""

    def __init__(
        self, layout: Layout, fixtures: Fixtures, zoning: Zoning = _NO_ZONES, bare: "Ground | None" = None
    ) -> None:
        super().__init__(layout, fixtures.open, fixtures.locked, zoning.difficult)
        self.zoning = zoning
        self.bare: Ground = bare or self
        """The same ground without its zones."""
        self._fixtures = fixtures
        self._shut = np.array([door not in fixtures.open for door in layout.map.doors], np.bool_)
        self._views: Memo[Square, bytes] = Memo(min(2000, 4 * MEGABYTE // (self.width * self.height)))
        self._lights: Memo[tuple[Light, Lanterns], NDArray[np.uint8]] = Memo(8)
        self._zoned: Memo[Placed, Ground] = Memo(8)
        self._zonings: Memo[Zoning, Ground] = Memo(4)
        self._areas: Memo[Template, Mask] = Memo(min(256, MEGABYTE // (self.width * self.height)))
        self._blockers: dict[Sight, Blockers] = {}
        self._last_asked: tuple[Square, ...] = ()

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

    def sight_from(self, a: Square) -> Mask:
        return from_bytes(self._view(a), self.width, self.height)

    def sight_from_body(self, body: Body) -> Mask:
        seen: Mask = reduce(np.logical_or, map(self.sight_from, body.squares))
        return seen

    def _view(self, a: Square) -> bytes:
        if view := self._views.get(a):
            return view
        view = self._layout.sight.view(a, self._shut) if self.bare is self else self.bare._view(a)
        opaque = self.zoning.fog | self.zoning.darkness
        return self._views.keep(a, self._layout.fog(opaque).over(view, a) if opaque else view)

    def feet(self, a: Square, b: Square) -> int:
        return feet_between(a, b, self._layout.alternating)

    def feet_apart(self, a: Body, b: Body) -> int:
        return feet_apart(a, b, self._layout.alternating)

    def feet_from(self, a: Square) -> NDArray[np.int32]:
        return feet_from(a, self.width, self.height, self._layout.alternating)

    def feet_from_body(self, body: Body, side: int, height: int) -> NDArray[np.int32]:
        """To each square, for a creature of that side and height."""
        return feet_from_body(body, side, height, self.width, self.height, self._layout.alternating)

    def hears(self, a: Square, b: Square, within_feet: int) -> bool:
        if feet_between(a, b, self._layout.alternating) > within_feet:
            return False
        number = b[1] * self.width + b[0]
        return self._layout.sound(a, within_feet, self.zoning.silence)[number >> 3] >> (number & 7) & 1 == 1

    def sound_from(self, a: Square, within_feet: int) -> Mask:
        return from_bytes(self._layout.sound(a, within_feet, self.zoning.silence), self.width, self.height)

    def muffled_feet(self, sources: Iterable[Square], within_feet: int) -> NDArray[np.int32]:
        """How far the nearest source sounds from each square, when each closed door counts as 30 ft more.

        It is `NEVER` beyond `within_feet`.
        """
        air = self._muffled_air
        lengths = air.lengths(sources, ~self.zoning.silence, feet=within_feet)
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
        """Each square's index into `LIGHTS`."""
        light = self._lights.get((level, lanterns))
        if light is not None:
            return light
        light = np.full((self.height, self.width), LIGHTS.index(level), np.uint8)
        if level != "bright":
            np.maximum(light, self.bare._lamplight, out=light)
            for square, bright, dim in (*lanterns, *self.zoning.lights):
                if not (self.zoning.darkness | self.zoning.gloom) >> square.y * self.width + square.x & 1:
                    seen, feet = self.bare.sight_from(square), self.feet_from(square)
                    light[seen & (feet <= dim) & (light < DIM)] = DIM
                    light[seen & (feet <= bright) & (bright > 0)] = BRIGHT
        if self.zoning.gloom:
            light[from_bits(self.zoning.gloom, self.width, self.height)] = max(DARK, LIGHTS.index(level) - 1)
        if self.zoning.darkness:
            light[from_bits(self.zoning.darkness, self.width, self.height)] = DARK
        light.flags.writeable = False
        return self._lights.keep((level, lanterns), light)

    @cached_property
    def _lamplight(self) -> NDArray[np.uint8]:
        return self._layout.lamplight.levels(self._shut, self._fixtures.doused)

    def area(self, template: Template) -> Mask:
        """The squares that an area holds. Walls and closed doors stop it."""
        known = self.bare._areas.get(template)
        if known is not None:
            return known
        reached = np.logical_or.reduce([self._line_of_effect(origin) for origin in origins(template)])
        held: Mask = squares_under(template, self.width, self.height, self._layout.alternating) & reached
        held.flags.writeable = False
        return self.bare._areas.keep(template, held)

    def _line_of_effect(self, origin: Square) -> Mask:
        return from_bytes(self._layout.sight_past_objects.view(origin, self._shut), self.width, self.height)

    def corners_hidden(self, attacker: Body, target: Body, *, by_objects: bool) -> int:
        """How many of a target's four corners the walls and closed doors hide, and perhaps the objects too."""
        sight = self._layout.sight if by_objects else self._layout.sight_past_objects
        known = self.bare._blockers
        if sight not in known:
            known[sight] = Blockers(np.hstack((sight.walls, sight.doors[:, self._shut])))
        return known[sight].corners_hidden(attacker, target)

    def is_walled_off(self, one: Body, other: Body) -> bool:
        """Whether walls and closed doors lie between all of their middles."""
        reached = reduce(np.logical_or, map(self._line_of_effect, one.squares))
        return not any(reached.item(y, x) for x, y in other.squares)

    def placed(self, zone: Zone, creatures: Mapping[int, Creature]) -> Template | None:
        """Where a zone lies now. None while the creature that it moves with is off the map."""
        if zone.follows is None:
            return zone.template
        carrier = creatures.get(zone.follows)
        return zone.template.moved_with(self.body(carrier, carrier.at)) if carrier and carrier.at else None

    def with_zones(self, zones: Iterable[Zone], creatures: Mapping[int, Creature]) -> "Ground":
        return self.under(tuple((at, zone.effect) for zone in zones if (at := self.placed(zone, creatures))))

    def under(self, zones: Placed) -> "Ground":
        """The same ground with these zones on it, and no others."""
        if not zones:
            return self.bare
        known = self.bare._zoned
        return known.get(zones) or known.keep(zones, self._with(zoning_of(zones, self.area)))

    @cached_property
    def without_darkness(self) -> "Ground":
        """As it looks to one who sees in magical darkness."""
        return self._with(self.zoning._replace(darkness=0)) if self.zoning.darkness else self

    def _with(self, zoning: Zoning) -> "Ground":
        known = self.bare._zonings
        return known.get(zoning) or known.keep(zoning, Ground(self._layout, self._fixtures, zoning, self.bare))

    def is_hazy(self, square: Square) -> bool:
        return self.zoning.haze >> square.y * self.width + square.x & 1 == 1

    def is_silent(self, square: Square) -> bool:
        return self.zoning.silence >> square.y * self.width + square.x & 1 == 1


def ground_of(map: BattleMap, fixtures: Fixtures, alternating: bool) -> Ground:
    """Without any zones."""
    layout, grounds = _layout_of(map, alternating)
    fixtures = Fixtures(fixtures.open, fixtures.locked, fixtures.doused)
    return grounds.get(fixtures) or grounds.keep(fixtures, Ground(layout, fixtures))


@cached(4)
def _layout_of(map: BattleMap, alternating: bool) -> tuple[Layout, Memo[Fixtures, Ground]]:
    sight = _sight_past(map.walls, map.objects, map.doors, map.width, map.height)
    return Layout(map, alternating, sight), Memo(48)


@cached(4)
def _sight_past(walls: Lines, objects: Lines, doors: Lines, width: int, height: int) -> Sight:
    """Drawing cover or a lamp makes a new map, but leaves its lines of sight as they were."""
    return Sight(BattleMap(width, height, walls, objects, doors))
