"""Cutting lines out of a drawing: for a door put into a wall, and for the eraser."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.lines import as_array
from ambuscade.model.battlemap import Segment

_ALONGSIDE = 0.15


def carved(segments: tuple[Segment, ...], openings: Iterable[Segment]) -> tuple[Segment, ...]:
    """The segments, less the stretches that run along an opening. The same tuple if there are none."""
    ends = as_array(segments)
    for opening in openings:
        if spans := _stretches_along(ends, opening):
            segments = _cut(segments, spans)
            ends = as_array(segments)
    return segments


def outside(segments: tuple[Segment, ...], box: Sequence[float]) -> tuple[Segment, ...]:
    """The segments, less what lies in a box of left, top, right and bottom, its edges included."""
    enters, leaves = spans_in(as_array(segments), box)
    return _cut(segments, {i: (enters[i], leaves[i]) for i in (enters < leaves).nonzero()[0].tolist()})


def spans_in(ends: NDArray[np.float64], box: Sequence[float]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far along each segment, from 0 to 1, it enters the box and leaves it. For a miss, enters >= leaves."""
    start, run = ends[:, :2], ends[:, 2:] - ends[:, :2]
    low, high = np.array(box[:2]), np.array(box[2:])
    is_level = run == 0
    to_low, to_high = (low - start) / np.where(is_level, 1, run), (high - start) / np.where(is_level, 1, run)
    enters = np.where(is_level, 0, np.minimum(to_low, to_high)).max(axis=1, initial=0)
    leaves = np.where(is_level, 1, np.maximum(to_low, to_high)).min(axis=1, initial=1)
    passes_by = (is_level & ((start < low) | (start > high))).any(axis=1)
    return enters, np.where(passes_by, 0, leaves)


def _stretches_along(ends: NDArray[np.float64], opening: Segment) -> dict[int, tuple[float, float]]:
    start = np.array(opening[:2])
    dx, dy = opening[2:] - start
    length = float(np.hypot(dx, dy))
    if not length:
        return {}
    turned = ((ends.reshape(-1, 2) - start) @ np.array([[dx, -dy], [dy, dx]]) / length).reshape(-1, 4)
    enters, leaves = spans_in(turned, (0, -_ALONGSIDE, length, _ALONGSIDE))
    along, across = abs(turned[:, 2:] - turned[:, :2]).T
    is_cut = ((leaves - enters) * along > 1e-6) & (across < along / 3)
    return {i: (enters[i], leaves[i]) for i in is_cut.nonzero()[0].tolist()}


def _cut(segments: tuple[Segment, ...], spans: dict[int, tuple[float, float]]) -> tuple[Segment, ...]:
    if not spans:
        return segments
    kept: list[Segment] = []
    done = 0
    for i, (enters, leaves) in spans.items():
        segment = segments[i]
        stubs = (*segment[:2], *_point_at(segment, enters)), (*_point_at(segment, leaves), *segment[2:])
        kept += [*segments[done:i], *(stub for stub in stubs if abs(stub[0] - stub[2]) + abs(stub[1] - stub[3]) > 1e-3)]
        done = i + 1
    return (*kept, *segments[done:])


def _point_at(segment: Segment, along: float) -> tuple[float, float]:
    x1, y1, x2, y2 = segment
    return round(float(x1 + along * (x2 - x1)), 3), round(float(y1 + along * (y2 - y1)), 3)
