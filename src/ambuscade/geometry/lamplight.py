"""The squares that the map's lamps reach, worked out once, so that a door or a doused lamp only switches some off."""

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.lines import UNIT, Ints
from ambuscade.geometry.masks import Mask
from ambuscade.geometry.ranges import feet_from
from ambuscade.geometry.sight import Sight
from ambuscade.model.battlemap import LIGHTS, BattleMap, Lamp
from ambuscade.model.square import FEET_PER_SQUARE, Square

DARK, DIM, BRIGHT = range(len(LIGHTS))


class Lamplight:
    def __init__(self, map: BattleMap, sight: Sight, alternating: bool) -> None:
        self._map = map
        self._pools: dict[Lamp, tuple[NDArray[np.uint16], NDArray[np.uint8], Ints, Ints]] = {}
        for lamp in map.lamps:
            source = _source(lamp, map, sight.walls)
            if source is None:
                continue
            radius = max(lamp.bright, lamp.dim)
            reach = radius // FEET_PER_SQUARE
            squares, doors, behind = sight.look(source, reach if reach < max(map.width, map.height) // 2 else None)
            feet = feet_from(source, map.width, map.height, alternating)[np.divmod(squares, map.width)]
            levels = np.where((feet <= lamp.bright) & (lamp.bright > 0), BRIGHT, DIM * (feet <= radius))
            self._pools[lamp] = squares.astype(np.uint16), levels.astype(np.uint8), doors, behind

    def levels(self, shut: Mask, doused: frozenset[Lamp]) -> NDArray[np.uint8]:
        light = np.zeros(self._map.width * self._map.height, np.uint8)
        for lamp, (squares, levels, doors, behind) in self._pools.items():
            if lamp in doused:
                continue
            if len(doors):
                levels = levels.copy()
                levels[behind[shut[doors]]] = 0
            light[squares] = np.maximum(light[squares], levels)
        return light.reshape(self._map.height, self._map.width)


def _source(lamp: Lamp, map: BattleMap, walls: Ints) -> Square | None:
    """The square that a lamp shines from: its own, or the next if a wall runs between the lamp and that centre."""
    around = [Square(lamp.square.x + dx, lamp.square.y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]
    around = sorted(filter(map.holds, around), key=lambda at: (at.x + 0.5 - lamp.x) ** 2 + (at.y + 0.5 - lamp.y) ** 2)
    x, y = round((lamp.x - 0.5) * UNIT), round((lamp.y - 0.5) * UNIT)
    x1, y1, x2, y2 = walls - np.array([[x], [y], [x], [y]])
    lamp_side = np.sign(x1 * y2 - y1 * x2)
    for square in around:
        dx, dy = square.x * UNIT - x, square.y * UNIT - y
        straddles = np.sign(dx * y1 - dy * x1) * np.sign(dx * y2 - dy * x2) <= 0
        centre_side = np.sign((x1 - dx) * (y2 - dy) - (y1 - dy) * (x2 - dx))
        if not (straddles & (lamp_side != 0) & (centre_side != lamp_side)).any():
            return square
    return around[0] if around else None
