"""A map's rooms: the spaces between its walls and doors, parted at arches and wherever a cave narrows."""

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.clearance import at_both_ends, fitting, shifted
from ambuscade.geometry.masks import Mask
from ambuscade.geometry.steps import HEADINGS

Numbers = NDArray[np.int32]

_NOOK = 2
"""A recess of this many squares' depth belongs to its room. A longer one is a passage, and a room of its own."""


def rooms_of(clear: Mask) -> Numbers:
    """A number for each square, shared by those of one room. `clear` holds the steps that cross no line at all."""
    middles = shifted(fitting(clear, 3), -1, -1)
    # Two wide spaces are two rooms, even if the way between them is 15 or 20 ft across.
    halls = _joined(shifted(fitting(clear, 5), -2, -2), clear)
    halls = _spread(halls, clear & at_both_ends(middles), middles.size)
    chambers = _spread(np.where(halls, halls, _joined(middles, clear)), clear, 1)
    with_nooks = _spread(chambers, clear, _NOOK)
    narrows = _joined(chambers == 0, clear)
    is_passage = np.isin(narrows, narrows[with_nooks == 0])
    _, numbers = np.unique(np.where(is_passage, narrows, with_nooks), return_inverse=True)
    return numbers.reshape(middles.shape).astype(np.int32)


def _links(clear: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The two ends of each step, by number."""
    width = clear.shape[2]
    heading, start = clear.reshape(len(HEADINGS), -1).nonzero()
    return start, start + np.array([dy * width + dx for dx, dy in HEADINGS])[heading]


def _joined(squares: Mask, clear: Mask) -> Numbers:
    """Gives the squares that are joined by steps one number, which is that of one of them, from 1. The rest get 0."""
    one, other = _links(clear)
    is_inside = squares.flat[one] & squares.flat[other]
    one, other = one[is_inside], other[is_inside]
    root = np.arange(squares.size, dtype=np.int32)
    while (root[one] != root[other]).any():
        a, b = root[one], root[other]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while (root[root] != root).any():
            root = root[root]
    return np.where(squares, root.reshape(squares.shape) + 1, 0)


def _spread(numbers: Numbers, clear: Mask, steps: int) -> Numbers:
    """Squares that have no number take a neighbour's."""
    one, other = _links(clear)
    source, target = np.r_[one, other], np.r_[other, one]
    flat = numbers.flatten()
    for _ in range(steps):
        is_blank = flat[target] == 0
        source, target = source[is_blank], target[is_blank]
        if not flat[source].any():
            break
        np.maximum.at(flat, target, flat[source])
    return flat.reshape(numbers.shape)
