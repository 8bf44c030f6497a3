"""Lines of sight, from the centre of one square to the centres of all the others.

The rays are kept in order of bearing, so those that pass between a wall's ends are one run of them. Walls are taken
nearest first, and a ray is dropped once it is blocked or has arrived, so most far walls are never looked at.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.lines import UNIT, Ints, as_lines, runs
from ambuscade.geometry.masks import Mask
from ambuscade.geometry.memo import Memo
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.cache import cached
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.square import Square

_NEAR = 10
_FIRST_BATCH = 64
_MOST_PAIRS = 500_000


class Outlook(NamedTuple):
    """What a square sees with every door open, one bit for each square; and that `doors[i]` hides `behind[i]`."""

    clear: bytes
    doors: NDArray[np.int32]
    behind: NDArray[np.int32]


class _Rays(NamedTuple):
    """Every way from one square of a map to another, in order of bearing."""

    x: NDArray[np.int16]
    y: NDArray[np.int16]
    reach: NDArray[np.int16]
    bearing: NDArray[np.float64]


class _Shadows(NamedTuple):
    """Each line hides the points between two bearings for which x * `a` + y * `b` >= `c`."""

    first: NDArray[np.float64]
    last: NDArray[np.float64]
    a: Ints
    b: Ints
    c: Ints


class Sight:
    """All that depends on where the walls, objects and doors are, but not on which doors are shut."""

    def __init__(self, map: BattleMap) -> None:
        self.width, self.height = map.width, map.height
        self.walls = as_lines(map.walls + map.objects)
        self.doors = as_lines(map.doors)
        ends = self.walls.reshape(2, 2, -1)
        self._low = (ends.min(axis=0) // UNIT).astype(np.int16)
        self._high = (-(-ends.max(axis=0) // UNIT)).astype(np.int16)
        self.known: Memo[Square, Outlook] = Memo(min(4000, 8 * 8 * MEGABYTE // (map.width * map.height)))

    def view(self, square: Square, shut: Mask) -> bytes:
        """One bit for each square in sight. `shut` has an entry for each door."""
        clear, doors, behind = self.known.get(square) or self.known.keep(square, self._outlook(square))
        if not len(doors):
            return clear
        squares = np.unpackbits(np.frombuffer(clear, np.uint8), bitorder="little")
        squares[behind[shut[doors]]] = 0
        return np.packbits(squares, bitorder="little").tobytes()

    def _outlook(self, square: Square) -> Outlook:
        seen, doors, behind = self.look(square)
        clear = np.zeros(self.width * self.height, np.bool_)
        clear[seen] = True
        bits = np.packbits(clear, bitorder="little").tobytes()
        return Outlook(bits, doors.astype(np.int32), seen[behind].astype(np.int32))

    def look(self, square: Square, reach: int | None = None) -> tuple[Ints, Ints, Ints]:
        """The squares that no wall hides, by number; then pairs of a door and the index of one of them behind it."""
        rays = _rays(self.width, self.height) if reach is None else _rays(reach + 1, reach + 1)
        clear = self._past_walls(square, rays)
        x, y = rays.x[clear].astype(np.int64), rays.y[clear].astype(np.int64)
        seen = np.append(y * self.width + x, 0) + (square.y * self.width + square.x)
        doors, behind = [clear[:0]], [clear[:0]]
        done = 0
        while len(clear) and done < self.doors.shape[1]:
            door, ray, taken = _hits(_shadows(self.doors[:, done:], square), x, y, rays.bearing[clear])
            doors.append(door + done)
            behind.append(ray)
            done += taken
        return seen, np.concatenate(doors), np.concatenate(behind)

    def _past_walls(self, square: Square, rays: _Rays) -> Ints:
        here = np.array([[square.x], [square.y]], np.int16)
        low, high = self._low - here, here - self._high
        gaps = np.maximum(*np.maximum(low, high))
        near = self.walls[:, np.minimum(*np.minimum(low, high)) >= -_NEAR]
        is_flying = _not_plainly_blocked(rays, _shadows(near, square))
        is_flying &= (rays.x + square.x).view(np.uint16) < self.width
        is_flying &= (rays.y + square.y).view(np.uint16) < self.height
        flying = is_flying.nonzero()[0]
        nearest = gaps.argsort(kind="stable")
        arrived = []
        done, batch = 0, _FIRST_BATCH
        while len(flying) and done < len(nearest):
            shadows = _shadows(self.walls.take(nearest[done : done + batch], axis=1), square)
            _, blocked, taken = _hits(shadows, rays.x[flying], rays.y[flying], rays.bearing[flying])
            free = np.ones(len(flying), np.bool_)
            free[blocked] = False
            flying = flying[free]
            done, batch = done + taken, 4 * taken
            if done < len(nearest):
                is_short = rays.reach[flying] < gaps[nearest[done]]
                arrived.append(flying[is_short])
                flying = flying[~is_short]
        return np.sort(np.concatenate([*arrived, flying])) if arrived else flying


def _not_plainly_blocked(rays: _Rays, near: _Shadows) -> Mask:
    """A ray that goes farther than `_NEAR` is blocked by any wall within that, if it passes between its ends."""
    count, wraps = len(rays.bearing), near.last < near.first
    starts, stops = rays.bearing.searchsorted(near.first), rays.bearing.searchsorted(near.last, "right")
    starts = np.append(np.sort(starts), count)
    stops = np.maximum(np.append(0, np.sort(np.where(wraps, count, stops))), stops[wraps].max(initial=0))
    # With the starts and the stops each in order, the gaps between walls run from one stop to the next start.
    is_open, is_gap = rays.reach <= _NEAR, stops < starts
    for first, last in zip(stops[is_gap].tolist(), starts[is_gap].tolist(), strict=True):
        is_open[first:last] = True
    return is_open


def _bearing(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.float64]:
    """Grows with the angle, from -1 to 3. Unlike an arctangent it is exactly equal for equal directions."""
    slope = y / np.maximum(abs(x) + abs(y), 1)
    bearing: NDArray[np.float64] = np.where(x < 0, 2 - slope, slope)
    return bearing


@cached(32, by="value")
def _rays(width: int, height: int) -> _Rays:
    y, x = np.mgrid[1 - height : height, 1 - width : width].reshape(2, -1).astype(np.int16)
    bearing = _bearing(x, y)
    order = bearing.argsort()
    order = order[order != len(x) // 2]
    return _Rays(x[order], y[order], np.maximum(abs(x), abs(y))[order], bearing[order])


def _shadows(lines: Ints, eye: Square) -> _Shadows:
    xs, ys = lines[::2] - eye.x * UNIT, lines[1::2] - eye.y * UNIT
    (x1, x2), (y1, y2), (one, other) = xs, ys, _bearing(xs, ys)
    turn = x1 * y2 - y1 * x2
    sign = np.sign(turn) * UNIT
    is_clockwise = turn > 0
    first, last = np.where(is_clockwise, one, other), np.where(is_clockwise, other, one)
    a, b, c = (y2 - y1) * sign, (x1 - x2) * sign, abs(turn)
    for i in (turn == 0).nonzero()[0].tolist():
        # Seen end on, a line hides what lies past its nearer end. Through the eye, it hides everything.
        (px, qx), (py, qy) = xs[:, i].tolist(), ys[:, i].tolist()
        if px * qx + py * qy <= 0:
            first[i], last[i] = -1, 3
        else:
            x, y = (px, py) if abs(px) + abs(py) < abs(qx) + abs(qy) else (qx, qy)
            a[i], b[i], c[i] = x * UNIT, y * UNIT, x * x + y * y
    return _Shadows(first, last, a, b, c)


def _hits(shadows: _Shadows, x: NDArray[Any], y: NDArray[Any], bearing: NDArray[np.float64]) -> tuple[Ints, Ints, int]:
    """Pairs of a line and a ray that it blocks; and how many of the lines were tried, to bound the memory."""
    starts = bearing.searchsorted(shadows.first)
    counts = bearing.searchsorted(shadows.last, "right") - starts + (shadows.last < shadows.first) * len(bearing)
    taken = min(len(counts), int(counts.cumsum().searchsorted(_MOST_PAIRS)) + 1)
    line, ray = runs(starts[:taken], counts[:taken])
    depth = x.take(ray, mode="wrap") * shadows.a.take(line) + y.take(ray, mode="wrap") * shadows.b.take(line)
    is_hit = depth >= shadows.c.take(line)
    return line[is_hit], ray[is_hit] % len(bearing), taken
