"""Distance as the table counts it. With `alternating`, diagonals cost 5 and 10 ft in turn."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.square import FEET_PER_SQUARE, Square


def feet_between(a: Square, b: Square, alternating: bool) -> int:
    long, short = abs(a[0] - b[0]), abs(a[1] - b[1])
    if long < short:
        long, short = short, long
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
