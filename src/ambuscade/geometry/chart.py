"""A map's lines, cut at the grid, so that a party can be shown just the pieces that it has stood in sight of."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from ambuscade.geometry.lines import Ints, as_array, runs
from ambuscade.geometry.masks import Mask
from ambuscade.model.battlemap import BattleMap, Segment

Floats = NDArray[np.float64]

_NEAR = 0.9
_SHORT_OF = 0.1
_MOST_PIECES = 200_000


class Chart:
    """A piece is known once a square is explored whose centre is near it, with nothing in between."""

    def __init__(self, map: BattleMap, segments: Sequence[Segment]) -> None:
        # Sorted, so that their order says nothing of the whole lines that they came from.
        self._pieces = np.unique(np.rint(100 * _cut_at_the_grid(as_array(segments))).astype(np.int16), axis=0)
        middles = (self._pieces[:, :2] / 200) + (self._pieces[:, 2:] / 200)
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
        squares = (np.floor(middles - 0.5).astype(np.int64)[:, None] + corners).reshape(-1, 2)
        pieces = np.arange(len(middles)).repeat(len(corners))
        way = middles[pieces] - (squares + 0.5)
        is_near = ((abs(way) < _NEAR) & (squares >= 0) & (squares < (map.width, map.height))).all(axis=1)
        squares, pieces, way = squares[is_near], pieces[is_near], way[is_near]
        is_clear = ~_is_screened(map, squares + 0.5, way)
        self._squares, self._seen_from_there = squares[is_clear] @ (1, map.width), pieces[is_clear]

    def known(self, explored: Mask) -> NDArray[np.int16]:
        """Rows of x1, y1, x2 and y2, in hundredths of a square."""
        is_known = np.zeros(len(self._pieces), np.bool_)
        is_known[self._seen_from_there[explored.take(self._squares)]] = True
        return self._pieces.compress(is_known, axis=0)


def _is_screened(map: BattleMap, eyes: Floats, ways: Floats) -> Mask:
    if not len(eyes):
        return np.zeros(0, np.bool_)
    screens = shapely.multilinestrings(as_array(map.walls + map.objects + map.doors).reshape(-1, 2, 2))
    shapely.prepare(screens)
    share = (1 - _SHORT_OF / np.hypot(*ways.T).clip(_SHORT_OF))[:, None]
    return np.asarray(shapely.intersects(screens, shapely.linestrings(np.stack((eyes, eyes + share * ways), 1))))


def _cut_at_the_grid(ends: Floats) -> Floats:
    """A scribble of more pieces than any building has loses its longest lines, rather than fill the memory."""
    sizes = 1 + abs(np.floor(ends[:, 2:]) - np.floor(ends[:, :2])).sum(axis=1)
    by_size = sizes.argsort(kind="stable")
    ends = ends[by_size[sizes[by_size].cumsum() <= _MOST_PIECES]]
    every = np.arange(len(ends))
    (across, at_x), (down, at_y) = _crossings(ends[:, 0], ends[:, 2]), _crossings(ends[:, 1], ends[:, 3])
    line = np.concatenate((every, every, across, down))
    along = np.concatenate((np.zeros(len(ends)), np.ones(len(ends)), at_x, at_y))
    order = np.lexsort((along, line))
    line, along = line[order], along[order]
    points = ends[line, :2] + along[:, None] * (ends[line, 2:] - ends[line, :2])
    pieces: Floats = np.hstack((points[:-1], points[1:]))[(line[:-1] == line[1:]) & (along[:-1] < along[1:])]
    return pieces


def _crossings(starts: Floats, stops: Floats) -> tuple[Ints, Floats]:
    """Each line that crosses a whole number, and how far along it does."""
    first = np.floor(np.minimum(starts, stops)).astype(np.int64) + 1
    line, whole = runs(first, (np.ceil(np.maximum(starts, stops)).astype(np.int64) - first).clip(0))
    return line, (whole - starts[line]) / (stops - starts)[line]
