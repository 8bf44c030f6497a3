"""What to paint underfoot on a map that has no picture. It has no bearing on any rule."""

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.masks import from_bits, to_bits
from ambuscade.geometry.paths import Ways
from ambuscade.geometry.steps import HEADINGS, clear_steps, crossings
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.square import FEET_PER_SQUARE, Square

LAWN, CAVE, BOARDS, PARQUET, FLAGSTONES = _LETTERS = b"lcbpf"
_ROUGH_SQUARES = 12
_SMALL_ROOM, _LARGE_ROOM = 24, 36


def floors_of(map: BattleMap) -> NDArray[np.uint8]:
    """A letter for each square.

    A space among crooked walls is a cave. One closed on all sides is a room, floored by its size. The rest is lawn.
    """
    size = map.width * map.height
    ways = Ways(clear_steps(map.walls + map.doors + map.windows, map.width, map.height), alternating=False)
    rim = to_bits(_open_rim(map))
    crooked, straight = (to_bits(_along_walls(map, is_crooked)) for is_crooked in (True, False))
    floors = dict.fromkeys(_LETTERS, 0)
    left = (1 << size) - 1
    while left:
        y, x = divmod(left.bit_length() - 1, map.width)
        space = ways.within(Square(x, y), size * FEET_PER_SQUARE)
        area = space.bit_count()
        indoors = BOARDS if area <= _SMALL_ROOM else PARQUET if area <= _LARGE_ROOM else FLAGSTONES
        is_cave = (space & crooked).bit_count() > max(
            (space & straight).bit_count() // 4, min(_ROUGH_SQUARES, area // 2)
        )
        floors[CAVE if is_cave else LAWN if space & rim else indoors] |= space
        left ^= space
    letters = np.zeros((map.height, map.width), np.uint8)
    for letter, squares in floors.items():
        letters[from_bits(squares, map.width, map.height)] = letter
    return letters


def _along_walls(map: BattleMap, is_crooked: bool) -> NDArray[np.bool_]:
    walls = [wall for wall in map.walls if (wall[0] != wall[2] and wall[1] != wall[3]) == is_crooked]
    beside = np.zeros((map.height, map.width), np.bool_)
    for heading, _, x, y in crossings(walls, map.width, map.height):
        east, south = HEADINGS[heading]
        beside[y, x] = beside[y + south, x + east] = True
    return beside


def _open_rim(map: BattleMap) -> NDArray[np.bool_]:
    """The squares along the map's edge that have no line drawn on that edge."""
    framed = [(x1 + 1, y1 + 1, x2 + 1, y2 + 1) for x1, y1, x2, y2 in map.walls + map.doors + map.windows]
    east, south, *_ = clear_steps(framed, map.width + 2, map.height + 2)
    rim = np.zeros((map.height, map.width), np.bool_)
    rim[:, 0] |= east[1:-1, 0]
    rim[:, -1] |= east[1:-1, -2]
    rim[0] |= south[0, 1:-1]
    rim[-1] |= south[-2, 1:-1]
    return rim
