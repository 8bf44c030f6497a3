"""Segments as whole numbers, so that "does this touch that?" has one exact answer, whichever end it is asked from."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.battlemap import Segment

Ints = NDArray[np.int64]

UNIT = 1 << 16
"""The side of a square. Products of coordinates stay well inside 64 bits."""


def as_array(segments: Sequence[Segment]) -> NDArray[np.float64]:
    """One row of x1, y1, x2, y2 for each segment."""
    return np.fromiter(chain.from_iterable(segments), np.float64, 4 * len(segments)).reshape(-1, 4)


def as_lines(segments: Sequence[Segment]) -> Ints:
    """Rows x1, y1, x2 and y2, with a column for each segment, measured from the centre of A1."""
    return np.ascontiguousarray(np.rint((as_array(segments).T - 0.5) * UNIT), np.int64)


def runs(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Spells out ranges: for each number in each of them, which range it is in, and the number."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts + counts - counts.cumsum()).repeat(counts)


def distances(segments: NDArray[np.float64], x: float, y: float) -> NDArray[np.float64]:
    """From a point to each row of `as_array`."""
    x1, y1, x2, y2 = segments.T
    dx, dy = x2 - x1, y2 - y1
    along = (((x - x1) * dx + (y - y1) * dy) / np.maximum(dx * dx + dy * dy, 1e-12)).clip(0, 1)
    gaps: NDArray[np.float64] = np.hypot(x1 + along * dx - x, y1 + along * dy - y)
    return gaps
