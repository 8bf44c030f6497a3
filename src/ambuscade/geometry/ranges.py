"""Distance as the table counts it. With `alternating`, diagonals cost 5 and 10 ft in turn."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.cache import cached
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square


def feet_between(a: Square, b: Square, alternating: bool) -> int:
    long, short = abs(a[0] - b[0]), abs(a[1] - b[1])
    if long < short:
        long, short = short, long
    return FEET_PER_SQUARE * (long + short // 2 if alternating else long)


def feet_apart(a: Body, b: Body, alternating: bool) -> int:
    """Between their nearest squares. A body is as tall as it is wide."""
    if a.side == b.side == 1 and a.height == b.height:
        return feet_between(a.at, b.at, alternating)
    across = max(0, a.at.x - b.at.x - b.side + 1, b.at.x - a.at.x - a.side + 1)
    down = max(0, a.at.y - b.at.y - b.side + 1, b.at.y - a.at.y - a.side + 1)
    _, short, long = sorted((across, down, _squares_above(a, b.side, b.height)))
    return FEET_PER_SQUARE * (long + short // 2 if alternating else long)


def _squares_above(body: Body, side: int, height: int) -> int:
    rise = body.height // FEET_PER_SQUARE - height // FEET_PER_SQUARE
    return max(0, rise - side + 1, -rise - body.side + 1)


def feet_from_body(body: Body, tall: int, up: int, width: int, height: int, alternating: bool) -> NDArray[np.int32]:
    """To each square, for something there that is `tall` squares high and `up` feet in the air."""
    above = _squares_above(body, tall, up)
    if not above:
        nearest: NDArray[np.int32] = reduce(
            np.minimum, (feet_from(at, width, height, alternating) for at in body.squares)
        )
        return nearest
    y, x = np.ogrid[:height, :width]
    across, down = (
        np.maximum(first - grid, grid - first - body.side + 1).clip(0)
        for first, grid in zip(body.at, (x, y), strict=True)
    )
    _, short, long = np.sort(np.broadcast_arrays(across, down, above), axis=0)
    feet: NDArray[np.int32] = FEET_PER_SQUARE * (long + short // 2 * alternating)
    return feet


def feet_from(a: Square, width: int, height: int, alternating: bool) -> NDArray[np.int32]:
    left, top = width - 1 - a.x, height - 1 - a.y
    return _feet_from_the_middle(width, height, alternating)[top : top + height, left : left + width]


@cached(8, by="value")
def _feet_from_the_middle(width: int, height: int, alternating: bool) -> NDArray[np.int32]:
    across, down = abs(np.arange(1 - width, width)), abs(np.arange(1 - height, height))[:, None]
    squares = np.maximum(across, down) + (np.minimum(across, down) // 2 if alternating else 0)
    feet: NDArray[np.int32] = (FEET_PER_SQUARE * squares).astype(np.int32)
    feet.flags.writeable = False
    return feet
