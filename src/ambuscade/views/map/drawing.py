"""The part of a map that seldom changes, which a screen fetches by its key: whole for the GM, explored for players.

Lines are runs of x1, y1, x2 and y2 in hundredths of a square. Sets of squares are packed, one bit for each.
"""

import json
import zlib
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from ambuscade.geometry.chart import Chart
from ambuscade.geometry.floors import floors_of
from ambuscade.geometry.ground import Ground
from ambuscade.geometry.lines import as_array
from ambuscade.geometry.masks import mask_of, pack, unpack
from ambuscade.model.battlemap import BattleMap, Lamp, Segment
from ambuscade.model.cache import cached
from ambuscade.model.records import cached_property

_UNKNOWN_FLOOR = ord(".")


class Drawing(TypedDict):
    width: int
    height: int
    walls: list[int]
    objects: list[int]
    windows: list[int]
    doors: Sequence[Segment]
    lamps: Sequence[Lamp]
    cover: str
    hazards: str
    difficult: str
    floors: str
    """A letter for each square; empty under a picture."""
    explored: str | None


class Plan:
    """All that is worked out once for a map."""

    def __init__(self, map: BattleMap) -> None:
        self.map = map
        marked = map.cover, map.hazards, map.difficult
        self.cover, self.hazards, self.difficult = (mask_of(squares, map.width, map.height) for squares in marked)
        self.floors = None if map.picture else floors_of(map)

    @cached_property
    def drawing(self) -> Drawing:
        map = self.map
        return Drawing(
            width=map.width,
            height=map.height,
            walls=_hundredths(map.walls),
            objects=_hundredths(map.objects),
            windows=_hundredths(map.windows),
            doors=map.doors,
            lamps=map.lamps,
            cover=pack(self.cover),
            hazards=pack(self.hazards),
            difficult=pack(self.difficult),
            floors="" if self.floors is None else self.floors.tobytes().decode(),
            explored=None,
        )

    @cached_property
    def key(self) -> str:
        return _key(json.dumps([self.drawing, self.map.picture]).encode())

    @cached_property
    def charts(self) -> tuple[Chart, ...]:
        return tuple(Chart(self.map, lines) for lines in (self.map.walls, self.map.objects, self.map.windows))


class ExploredPlan:
    """What the party has mapped. Its key comes from that alone, so a change elsewhere does not show in it."""

    def __init__(self, plan: Plan, ground: Ground, explored: str) -> None:
        self.squares = unpack(explored, ground.width, ground.height)
        self.doors = sorted(ground.doors_seen(self.squares))
        self.lamps = sorted(lamp for lamp in plan.map.lamps if self.holds(lamp.x, lamp.y))
        self._lines = [chart.known(self.squares) for chart in plan.charts]
        marked = [pack(mask & self.squares) for mask in (plan.cover, plan.hazards, plan.difficult)]
        self._cover, self._hazards, self._difficult = marked
        self._floors = b"" if plan.floors is None else np.where(self.squares, plan.floors, _UNKNOWN_FLOOR).tobytes()
        words = f"{self.squares.shape} {explored} {marked} {[len(run) for run in self._lines]}"
        fittings = np.array([*self.doors, *self.lamps], np.float32)
        self.key = _key(words.encode(), self._floors, fittings.tobytes(), *(run.tobytes() for run in self._lines))

    def holds(self, x: float, y: float) -> bool:
        height, width = self.squares.shape
        return bool(self.squares[min(int(y), height - 1), min(int(x), width - 1)])

    @cached_property
    def drawing(self) -> Drawing:
        height, width = self.squares.shape
        walls, objects, windows = (run.ravel().tolist() for run in self._lines)
        return Drawing(
            width=width,
            height=height,
            walls=walls,
            objects=objects,
            windows=windows,
            doors=self.doors,
            lamps=self.lamps,
            cover=self._cover,
            hazards=self._hazards,
            difficult=self._difficult,
            floors=self._floors.decode(),
            explored=pack(self.squares),
        )


@cached(3)
def plan_of(map: BattleMap) -> Plan:
    return Plan(map)


@cached(4, by="value")
def as_explored(plan: Plan, ground: Ground, explored: str) -> ExploredPlan:
    return ExploredPlan(plan, ground, explored)


def _hundredths(segments: Sequence[Segment]) -> list[int]:
    numbers: list[int] = np.rint(100 * as_array(segments)).astype(np.int32).ravel().tolist()
    return numbers


def _key(*parts: bytes) -> str:
    check = 0
    for part in parts:
        check = zlib.crc32(part, check)
    return f"{check:08x}"
