"""Distance as the table counts it. With `alternating`, diagonals cost 5 and 10 ft in turn."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.square import FEET_PER_SQUARE, Body, Square


def feet_between(a: Square, b: Square, alternating: bool) -> int:
    long, short = abs(a[0] - b[0]), abs(a[1] - b[1])
    if long < short:
        long, short = short, long
    return FEET_PER_SQUARE * (long + short // 2 if alternating else long)


def feet_apart(a: Body, b: Body, alternating: bool) -> int:
    """Between their nearest squares. A body is as tall as it is wide."""
    across = max(0, a.at.x - b.at.x - b.side + 1, b.at.x - a.at.x - a.side + 1)
    down = max(0, a.at.y - b.at.y - b.side + 1, b.at.y - a.at.y - a.side + 1)
    rise = a.height // FEET_PER_SQUARE - b.height // FEET_PER_SQUARE
    _, short, long = sorted((across, down, max(0, rise - b.side + 1, -rise - a.side + 1)))
    return FEET_PER_SQUARE * (long + short // 2 if alternating else long)


def feet_from(a: Square, width: int, height: int, alternating: bool) -> NDArray[np.int32]:
    left, top = width - 1 - a.x, height - 1 - a.y
    return _feet_from_the_middle(width, height, alternating)[top : top + height, left : left + width]


@lru_cache(maxsize=8)
def _feet_from_the_middle(width: int, height: int, alternating: bool) -> NDArray[np.int32]:
    across, down = abs(np.arange(1 - width, width)), abs(np.arange(1 - height, height))[:, None]
    squares = np.maximum(across, down) + (np.minimum(across, down) // 2 if alternating else 0)
    feet: NDArray[np.int32] = (FEET_PER_SQUARE * squares).astype(np.int32)
    feet.flags.writeable = False
    return feet
