"""Tidies the lines of an imported map: clips them to its edges, drops doubles and closes hairline gaps."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.editing import spans_in
from ambuscade.geometry.lines import as_array
from ambuscade.model.battlemap import Segment

_ON_THE_GRID = 0.02
_HAIRLINE = 0.12
_TOUCHING = 1e-7


def tidied(segments: Sequence[Segment], width: int, height: int) -> tuple[Segment, ...]:
    """What lies on the map, once each, with points that almost meet a grid line put on it."""
    ends = as_array(segments)
    ends = np.where(abs(ends - ends.round()) <= _ON_THE_GRID, ends.round(), ends)
    return _once_each(clipped(ends, (0, 0, width, height)).round(3) + 0.0)


def clipped(ends: NDArray[np.float64], box: Sequence[float]) -> NDArray[np.float64]:
    """The parts of the segments that lie in a box of left, top, right and bottom."""
    enters, leaves = spans_in(ends, box)
    start, run = ends[:, :2], ends[:, 2:] - ends[:, :2]
    parts: NDArray[np.float64] = np.hstack((start + enters[:, None] * run, start + leaves[:, None] * run))
    return parts[enters < leaves]


def without_doubles(doors: Iterable[Segment]) -> tuple[Segment, ...]:
    """Keeps the first of the doors that were placed on top of each other."""
    kept: list[Segment] = []
    near: dict[tuple[int, int], list[Segment]] = {}
    for door in doors:
        x, y = int(door[0] + door[2]) // 2, int(door[1] + door[3]) // 2
        others = (other for dx in (-1, 0, 1) for dy in (-1, 0, 1) for other in near.get((x + dx, y + dy), ()))
        if not any(_is_same(door, other) or _is_same(door[2:] + door[:2], other) for other in others):
            kept.append(door)
            near.setdefault((x, y), []).append(door)
    return tuple(kept)


def bridges(segments: Sequence[Segment]) -> tuple[Segment, ...]:
    """Short walls from each loose end to a line that it all but touches."""
    import shapely

    ends = as_array(segments).reshape(-1, 2)
    corners, first, uses = np.unique(ends, axis=0, return_index=True, return_counts=True)
    loose, own = shapely.points(corners[uses == 1]), first[uses == 1] // 2
    lines = np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))
    end, line = shapely.STRtree(lines).query(loose, "dwithin", _HAIRLINE)
    is_gap = shapely.distance(lines[own[end]], lines[line]) > _TOUCHING
    end, line = end[is_gap], line[is_gap]
    links = shapely.get_coordinates(shapely.shortest_line(np.asarray(loose)[end], lines[line])).reshape(-1, 4)
    run = links[:, 2:] - links[:, :2]
    lengths = np.hypot(*run.T)
    # A bridge runs a little past its line, so that rounding cannot leave it short.
    links[:, 2:] += 0.002 * run / lengths[:, None]
    by_length = lengths.argsort(kind="stable")
    _, shortest = np.unique(end[by_length], return_index=True)
    return _once_each(links[by_length[shortest]].round(3))


def _once_each(ends: NDArray[np.float64]) -> tuple[Segment, ...]:
    forwards = ((x1, y1, x2, y2) if (x1, y1) < (x2, y2) else (x2, y2, x1, y1) for x1, y1, x2, y2 in ends.tolist())
    return tuple(dict.fromkeys(segment for segment in forwards if segment[:2] != segment[2:]))


def _is_same(one: Segment, other: Segment) -> bool:
    return all(abs(a - b) <= _HAIRLINE for a, b in zip(one, other, strict=True))
