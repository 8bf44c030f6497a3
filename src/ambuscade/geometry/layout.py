"""All that follows from a map's drawing alone. Each part is worked out when first needed, and outlasts play."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.areas.zones import Fog
from ambuscade.geometry.clearance import fitting, steps_of
from ambuscade.geometry.doors import Doors
from ambuscade.geometry.editing import carved
from ambuscade.geometry.lamplight import Lamplight
from ambuscade.geometry.masks import Mask, bits_of, from_bits, mask_of
from ambuscade.geometry.memo import Memo
from ambuscade.geometry.paths import EVERYWHERE, Going, Path, Ways
from ambuscade.geometry.rooms import Numbers, rooms_of
from ambuscade.geometry.sight import Sight
from ambuscade.geometry.steps import clear_steps
from ambuscade.model.battlemap import BattleMap, Segment
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.square import Square

CLOSED_DOOR_FEET = 30
"""How much farther off a fight sounds through a closed door."""


class Layout:
    def __init__(self, map: BattleMap, alternating: bool, sight: Sight) -> None:
        self.map = map
        self.alternating = alternating
        self.sight = sight
        self._secret_lines = tuple(door.line for door in map.secret_doors)
        self._ways: Memo[tuple[frozenset[Segment], int, bool], Ways] = Memo(24)
        self._fogs: Memo[int, Fog] = Memo(6)
        self._sides: Memo[tuple[int, frozenset[Segment]], NDArray[np.uint8]] = Memo(32)
        self._fitting: dict[int, Mask] = {}
        self._paths: Memo[tuple[Square, Square, Ways, Going], tuple[Path | None]] = Memo(4000)
        self._sounds: Memo[tuple[Square, int, int], bytes] = Memo(
            min(8000, 8 * 4 * MEGABYTE // (map.width * map.height))
        )

    def _past(self, lines: tuple[Segment, ...]) -> Mask:
        return clear_steps(lines, self.map.width, self.map.height)

    @cached_property
    def _past_walls(self) -> Mask:
        return self._past(self.map.walls)

    @cached_property
    def _past_solid_walls(self) -> Mask:
        """Through secret doors too."""
        return self._past(carved(self.map.walls, self._secret_lines)) if self._secret_lines else self._past_walls

    @cached_property
    def _past_windows(self) -> Mask:
        return self._past(self.map.windows)

    @cached_property
    def _air(self) -> Ways:
        return Ways(self._past_solid_walls, self.alternating)

    @cached_property
    def doors(self) -> Doors:
        return Doors(self.map, self.map.doors, self._past_walls & self._past_windows)

    @cached_property
    def secret_doors(self) -> Doors:
        return Doors(self.map, self._secret_lines, self._past_solid_walls & self._past_windows)

    @cached_property
    def sight_past_objects(self) -> Sight:
        return Sight(replace(self.map, objects=())) if self.map.objects else self.sight

    def fog(self, squares: int) -> Fog:
        return self._fogs.get(squares) or self._fogs.keep(
            squares, Fog(from_bits(squares, self.map.width, self.map.height))
        )

    @cached_property
    def lamplight(self) -> Lamplight:
        return Lamplight(self.map, self.sight, self.alternating)

    @cached_property
    def rooms(self) -> Numbers:
        rooms = rooms_of(self._past_walls & self._past_windows & self._past(self.map.doors))
        rooms.flags.writeable = False
        return rooms

    @cached_property
    def difficult(self) -> int:
        return bits_of(self.map.difficult, self.map.width)

    def fitting(self, side: int) -> Mask:
        """Where a body of that many squares a side need not squeeze."""
        if side not in self._fitting:
            self._fitting[side] = fitting(self._past_walls & self._past_windows, side)
        return self._fitting[side]

    def sides(self, side: int, open: frozenset[Segment]) -> NDArray[np.uint8]:
        sides = self._sides.get((side, open))
        if sides is None:
            shut = tuple(door for door in self.map.doors if door not in open)
            clear = self._past_walls & self._past_windows & self._past(shut)
            widths = np.zeros(clear.shape[1:], np.uint8)
            for width in range(1, side + 1):
                widths[fitting(clear, width)] = width
            sides = self._sides.keep((side, open), widths)
        return sides

    @cached_property
    def cover(self) -> Mask:
        return mask_of(self.map.cover, self.map.width, self.map.height)

    def sound(self, source: Square, feet: int, silence: int) -> bytes:
        """One bit for each square that the sound reaches."""
        if known := self._sounds.get((source, feet, silence)):
            return known
        is_silent = silence >> source.y * self.map.width + source.x & 1
        reached = 0 if is_silent else self._air.within(source, feet, ~silence)
        size = self.map.width * self.map.height // 8 + 1
        return self._sounds.keep((source, feet, silence), reached.to_bytes(size, "little"))

    def muffled_air(self, open: frozenset[Segment]) -> Ways:
        """The ways of a sound, on which each closed door counts for more."""
        shut = (*(door for door in self.map.doors if door not in open), *self._secret_lines)
        return Ways(self._past_solid_walls, self.alternating, ~self._past(shut), CLOSED_DOOR_FEET)

    def ways(self, locked: frozenset[Segment], side: int = 1, secret_doors: bool = False) -> Ways:
        key = locked, side, secret_doors and bool(self._secret_lines)
        if known := self._ways.get(key):
            return known
        barred = tuple(door for door in self.map.doors if door in locked)
        clear = (self._past_solid_walls if secret_doors else self._past_walls) & self._past_windows & self._past(barred)
        return self._ways.keep(key, Ways(steps_of(clear, side), self.alternating))

    def usual_path(self, start: Square, goal: Square, ways: Ways, going: Going) -> Path | None:
        """The best way with nobody about."""
        key = start, goal, ways, going
        (path,) = self._paths.get(key) or self._paths.keep(
            key, (ways.path(start, goal, EVERYWHERE, self.map.hazards, going),)
        )
        return path
