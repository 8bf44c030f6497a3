"""Where a body of several squares fits, and how it can step. A body is placed by its top left square."""

import numpy as np

from ambuscade.geometry.masks import Mask
from ambuscade.geometry.steps import HEADINGS


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """For each square, the value that far east and south of it. Off the map it is false."""
    height, width = mask.shape[-2:]
    moved = np.zeros_like(mask)
    if abs(dx) < width and abs(dy) < height:
        moved[..., max(0, -dy) : height - max(0, dy), max(0, -dx) : width - max(0, dx)] = mask[
            ..., max(0, dy) : height + min(0, dy), max(0, dx) : width + min(0, dx)
        ]
    return moved


def under_all(mask: Mask, side: int) -> Mask:
    """Where a body has every square in the mask."""
    for _ in range(side - 1):
        mask = mask & shifted(mask, 1, 0)
        mask = mask & shifted(mask, 0, 1)
    return mask


def under_any(mask: Mask, side: int) -> Mask:
    """Where a body has some square in the mask."""
    for _ in range(side - 1):
        mask = mask | shifted(mask, 1, 0)
        mask = mask | shifted(mask, 0, 1)
    return mask


def fitting(clear: Mask, side: int) -> Mask:
    """Where a body is on the map, with no line between any two of its squares."""
    east, south, southeast, southwest = clear
    if side == 1:
        return np.ones(east.shape, np.bool_)
    two_wide = east & shifted(east, 0, 1) & south & shifted(south, 1, 0) & southeast & shifted(southwest, 1, 0)
    return under_all(two_wide, side - 1)


def steps_of(clear: Mask, side: int) -> Mask:
    """[heading, y, x]: the steps of a body that takes up one size less wherever it does not fit."""
    if side == 1:
        return clear
    squeezed = under_all(clear, side - 1) & at_both_ends(fitting(clear, side - 1))
    return np.where(at_both_ends(fitting(clear, side)), under_all(clear, side), squeezed)


def at_both_ends(squares: Mask) -> Mask:
    """[heading, y, x]: the steps from one of these squares to another."""
    return np.stack([squares & shifted(squares, dx, dy) for dx, dy in HEADINGS])
