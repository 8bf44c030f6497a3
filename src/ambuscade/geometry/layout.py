"""All that follows from a map's drawing alone. Each part is worked out when first needed, and outlasts play."""

from functools import cached_property

from ambuscade.geometry.doors import Doors
from ambuscade.geometry.lamplight import Lamplight
from ambuscade.geometry.masks import Mask, bits_of
from ambuscade.geometry.memo import Memo
from ambuscade.geometry.paths import Ways
from ambuscade.geometry.sight import Sight
from ambuscade.geometry.steps import clear_steps
from ambuscade.model.battlemap import BattleMap, Segment
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.square import Square

Path = tuple[Square, ...]


class Layout:
    def __init__(self, map: BattleMap, alternating: bool, sight: Sight) -> None:
        self.map = map
        self.alternating = alternating
        self.sight = sight
        self._ways: Memo[frozenset[Segment], Ways] = Memo(8)
        self._paths: Memo[tuple[Square, Square, frozenset[Segment]], tuple[Path | None]] = Memo(4000)
        self._sounds: Memo[tuple[Square, int], bytes] = Memo(min(8000, 8 * 4 * MEGABYTE // (map.width * map.height)))

    @cached_property
    def _past_walls(self) -> Mask:
        return clear_steps(self.map.walls, self.map.width, self.map.height)

    @cached_property
    def _walkable(self) -> Mask:
        return self._past_walls & clear_steps(self.map.windows, self.map.width, self.map.height)

    @cached_property
    def _air(self) -> Ways:
        return Ways(self._past_walls, self.alternating)

    @cached_property
    def doors(self) -> Doors:
        return Doors(self.map, self._walkable)

    @cached_property
    def lamplight(self) -> Lamplight:
        return Lamplight(self.map, self.sight, self.alternating)

    def sound(self, source: Square, feet: int) -> bytes:
        """One bit for each square that the sound reaches."""
        return self._sounds.get((source, feet)) or self._sounds.keep(
            (source, feet), self._air.within(source, feet).to_bytes(self.map.width * self.map.height // 8 + 1, "little")
        )

    def ways(self, locked: frozenset[Segment]) -> Ways:
        if known := self._ways.get(locked):
            return known
        barred = [door for door in self.map.doors if door in locked]
        clear = self._walkable & clear_steps(barred, self.map.width, self.map.height)
        return self._ways.keep(locked, Ways(clear, self.alternating))

    def path(
        self, start: Square, goal: Square, locked: frozenset[Segment], blocked: frozenset[Square], allowed: int
    ) -> Path | None:
        """The best way with nobody about is remembered, and serves whenever nobody is standing on it."""
        ways, key = self.ways(locked), (start, goal, locked)
        if allowed == -1:
            (usual,) = self._paths.get(key) or self._paths.keep(key, (ways.path(start, goal, -1, self.map.hazards),))
            if usual is None or blocked.isdisjoint(usual):
                return usual
        return ways.path(start, goal, allowed & ~bits_of(blocked, self.map.width), self.map.hazards)
