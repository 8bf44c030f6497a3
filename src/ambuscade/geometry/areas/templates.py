"""The squares that an area would hold on open ground: by their middles in 5e, and by counting in Pathfinder."""

from math import atan2, hypot, pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.masks import Mask
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.model.zone import Template

Grid = NDArray[Any]

_HAIR = 1e-9
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def squares_under(template: Template, width: int, height: int, alternating: bool) -> Mask:
    area, source, target, _ = template
    y, x = np.ogrid[:height, :width]
    size = area.size / FEET_PER_SQUARE
    beyond_x, beyond_y = _beyond(x, source.at.x, source.side), _beyond(y, source.at.y, source.side)
    if area.shape == "emanation":
        from_edge = np.hypot((beyond_x - 0.5).clip(0), (beyond_y - 0.5).clip(0))
        held = _counted(beyond_x, beyond_y) <= size if alternating else from_edge <= size
    elif area.shape == "cube":
        held = _cube(template, x, y)
    elif area.shape in ("sphere", "cylinder"):
        dx, dy = x - target.x, y - target.y
        held = _counted(_from_line(dx), _from_line(dy)) <= size if alternating else np.hypot(dx, dy) <= size
        held |= (dx == 0) & (dy == 0)
    else:
        held = _ray(template, x, y, alternating) & (beyond_x + beyond_y > 0)
    return np.broadcast_to(held, (height, width)).copy()


def origins(template: Template) -> tuple[Square, ...]:
    """The area reaches only as far as a straight line from one of these."""
    if template.area.shape == "emanation" or template.attached:
        return template.source.squares
    return (template.source.nearest(template.target) if template.starts_at_source else template.target,)


def _beyond(grid: Grid, first: int, side: int) -> Grid:
    """How many squares past a body's edge."""
    past: Grid = np.maximum(first - grid, grid - (first + side - 1)).clip(0)
    return past


def _from_line(offset: Grid) -> Grid:
    """Pathfinder counts from a grid line, here the one before offset 0. The squares on both sides of it are 1."""
    return np.where(offset < 0, -offset, offset + 1)


def _counted(across: Grid, down: Grid) -> Grid:
    squares: Grid = np.maximum(across, down) + np.minimum(across, down) // 2
    return squares


def _heading(template: Template) -> tuple[int, int]:
    """The nearest of the eight ways to the one that it is aimed."""
    start = template.source.nearest(template.target)
    return _COMPASS[round(atan2(template.target.y - start.y, template.target.x - start.x) / (pi / 4)) % 8]


def _cube(template: Template, x: Grid, y: Grid) -> Mask:
    side = max(1, template.area.size // FEET_PER_SQUARE)
    middle = template.source.nearest(template.target) if template.attached else template.target
    heading = _heading(template) if template.attached else (0, 0)
    left, top = (at + {1: 1, -1: -side, 0: -((side - 1) // 2)}[way] for at, way in zip(middle, heading, strict=True))
    held: Mask = (_beyond(x, left, side) == 0) & (_beyond(y, top, side) == 0)
    return held


def _ray(template: Template, x: Grid, y: Grid, alternating: bool) -> Mask:
    """A cone or a line."""
    area, source, target, _ = template
    start, size = source.nearest(target), area.size / FEET_PER_SQUARE
    dx, dy = x - start.x, y - start.y
    if alternating and area.shape == "cone":
        return _quarter_circle(dx, dy, _heading(template), int(size))
    east, south = target.x - start.x, target.y - start.y
    length = hypot(east, south) or 1
    along, across = (dx * east + dy * south) / length, (dy * east - dx * south) / length
    is_near = _counted(abs(dx), abs(dy)) <= size if alternating else along <= size + _HAIR
    half = area.width / FEET_PER_SQUARE / 2
    is_inside = abs(across) <= along / 2 + _HAIR if area.shape == "cone" else (abs(across - _HAIR) <= half)
    held: Mask = (along > _HAIR) & is_near & is_inside
    return held


def _quarter_circle(dx: Grid, dy: Grid, heading: tuple[int, int], size: int) -> Mask:
    """Pathfinder's cone starts at a corner of the square. A straight one of 15 ft starts at the middle of its side."""
    east, south = heading
    if east and south:
        ahead, aside = dx * east, dy * south
        is_inside = aside > 0
    else:
        ahead, aside = (dx * east, dy) if east else (dy * south, dx)
        aside = abs(aside) if size <= 3 else _from_line(aside)
        is_inside = aside < ahead if size <= 3 else aside <= ahead
    held: Mask = (ahead > 0) & is_inside & (_counted(ahead, aside) <= size)
    return held
