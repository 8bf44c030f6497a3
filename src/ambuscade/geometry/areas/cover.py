"""What lies on the lines from an attacker to its target."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from ambuscade.geometry.lines import UNIT, Ints
from ambuscade.geometry.masks import Mask
from ambuscade.geometry.memo import Memo
from ambuscade.model.square import Body, Square

# Corners are taken a little inside their squares, so that a line along a wall does not touch it.
_CORNERS = np.array(list(product((-1, 1), repeat=2))) * (UNIT * 7 // 16)


class Blockers:
    """The lines that give cover."""

    def __init__(self, lines: Ints) -> None:
        self._lines = lines
        ends = lines.reshape(2, 2, -1)
        self._low, self._high = ends.min(axis=0), ends.max(axis=0)
        self._known: Memo[tuple[Body, Body], int] = Memo(1000)

    def corners_hidden(self, attacker: Body, target: Body) -> int:
        """From the attacker's best corner, the fewest corners of one of the target's squares that the lines hide."""
        hidden = self._known.get((attacker, target))
        if hidden is None:
            lines = self._about(attacker, target)
            hidden = self._known.keep((attacker, target), _hidden(lines, attacker, target) if lines.shape[1] else 0)
        return hidden

    def _about(self, one: Body, other: Body) -> Ints:
        """Those that come into the box around the two bodies, and near the line between them."""
        (ax, ay), (bx, by), half = one.at, other.at, UNIT // 2
        (left, top), (right, bottom) = self._low, self._high
        is_near = (right >= min(ax, bx) * UNIT - half) & (left <= max(ax + one.side, bx + other.side) * UNIT - half)
        is_near &= (bottom >= min(ay, by) * UNIT - half) & (top <= max(ay + one.side, by + other.side) * UNIT - half)
        lines, dx, dy = self._lines[:, is_near], bx - ax, by - ay
        if not lines.shape[1]:
            return lines
        aside = dx * (lines[1::2] - ay * UNIT) - dy * (lines[::2] - ax * UNIT)
        widest = (abs(dx) + abs(dy)) * (max(one.side, other.side) * UNIT - half)
        return lines[:, (np.minimum(*aside) <= widest) & (np.maximum(*aside) >= -widest)]


def _hidden(lines: Ints, attacker: Body, target: Body) -> int:
    (left, top), (right, bottom) = attacker.at, attacker.squares[-1]
    middles = np.array([list(product((left, right), (top, bottom))), *([at] * 4 for at in target.squares)]) * UNIT
    corners = middles + _CORNERS
    # A corner that a wall cuts off from its square is of no use to anybody, so the middle stands in for it.
    corners = np.where(_is_crossed(lines, middles, corners)[..., None], middles, corners)
    eyes, marks = corners[0, :, None, None], corners[1:]
    return int(_is_crossed(lines, eyes, marks).sum(axis=2).min())


def _is_crossed(lines: Ints, starts: Ints, stops: Ints) -> Mask:
    """For each pair of points, whether any line touches the way between them."""
    x1, y1, x2, y2 = lines
    ax, ay, bx, by = starts[..., :1], starts[..., 1:], stops[..., :1], stops[..., 1:]
    across, down, run, rise, x, y = bx - ax, by - ay, x2 - x1, y2 - y1, x1 - ax, y1 - ay
    first_end, start, turn = across * y - down * x, rise * x - run * y, across * rise - down * run
    line_astride = np.sign(first_end) * np.sign(first_end + turn)
    way_astride = np.sign(start) * np.sign(start - turn)
    touches = (line_astride <= 0) & (way_astride <= 0)
    if (touches & (turn == 0)).any():
        # They lie along one line, and may yet be apart.
        touches &= _overlap(ax, bx, x1, x2) & _overlap(ay, by, y1, y2)
    return np.asarray(touches.any(axis=-1))


def _overlap(a: Ints, b: Ints, c: Ints, d: Ints) -> Mask:
    return (np.minimum(a, b) <= np.maximum(c, d)) & (np.minimum(c, d) <= np.maximum(a, b))


def in_the_way(squares: Iterable[Square], attacker: Body, target: Body) -> set[Square]:
    """Those of the squares that the lines from middle to middle run through, unless one line misses them all."""
    (left, top), (right, bottom) = map(min, attacker.at, target.at), map(max, attacker.squares[-1], target.squares[-1])
    between = {one for one in squares if left <= one.x <= right and top <= one.y <= bottom}
    between.difference_update(attacker.squares, target.squares)
    found: set[Square] = set()
    for a, b in product(attacker.squares, target.squares):
        crossed = {one for one in between if _runs_through(a, b, one)}
        if not crossed:
            return set()
        found |= crossed
    return found


def _runs_through(a: Square, b: Square, square: Square) -> bool:
    """Grazing a corner does not count."""
    dx, dy = b.x - a.x, b.y - a.y
    is_between = min(a.x, b.x) <= square.x <= max(a.x, b.x) and min(a.y, b.y) <= square.y <= max(a.y, b.y)
    return is_between and 2 * abs(dx * (square.y - a.y) - dy * (square.x - a.x)) < abs(dx) + abs(dy)


def are_opposite(one: Body, other: Body, target: Body) -> bool:
    """Whether a line between two of their middles runs through opposite sides of the target's space, or its corners."""
    return any(
        _spans(a, b, target.at, target.side) or _spans(a[::-1], b[::-1], target.at[::-1], target.side)
        for a, b in product(one.squares, other.squares)
    )


def _spans(a: tuple[int, ...], b: tuple[int, ...], corner: tuple[int, ...], side: int) -> bool:
    """Through its west and east sides. Lengths are doubled, to keep them whole."""
    (ax, ay), (bx, by) = sorted((2 * x + 1, 2 * y + 1) for x, y in (a, b))
    left, top = 2 * corner[0], 2 * corner[1]
    right, bottom, run = left + 2 * side, top + 2 * side, bx - ax
    return (
        ax < left
        and right < bx
        and all(top * run <= ay * run + (by - ay) * (x - ax) <= bottom * run for x in (left, right))
    )
