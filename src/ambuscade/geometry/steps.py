"""Which steps, from the centre of a square to the centre of the next, run into a line."""

from collections.abc import Iterator, Sequence

import numpy as np

from ambuscade.geometry.lines import UNIT, Ints, as_lines, runs
from ambuscade.geometry.masks import Mask
from ambuscade.model.battlemap import Segment

HEADINGS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""East, south, southeast and southwest. The other four steps are these, taken backwards."""

_BATCH = 2000


def crossings(segments: Sequence[Segment], width: int, height: int) -> Iterator[tuple[int, Ints, Ints, Ints]]:
    """Batches of a heading, segments by number, and the x and y from which a step that way touches each."""
    for done in range(0, len(segments), _BATCH):
        lines = as_lines(segments[done : done + _BATCH])
        xs, ys = lines[::2], lines[1::2]
        for heading, (dx, dy) in enumerate(HEADINGS):
            segment, along, track = _on_tracks(ys, xs - dx * ys) if dy else _on_tracks(xs, ys)
            x, y = (track + dx * along, along) if dy else (along, track)
            on_map = (np.minimum(x, x + dx) >= 0) & (np.maximum(x, x + dx) < width) & (y >= 0) & (y + dy < height)
            yield heading, segment[on_map] + done, x[on_map], y[on_map]


def clear_steps(segments: Sequence[Segment], width: int, height: int) -> Mask:
    """[heading, y, x]: whether that step stays on the map and touches none of the segments."""
    clear = np.ones((len(HEADINGS), height, width), np.bool_)
    clear[1:, -1, :] = clear[0::2, :, -1] = clear[3, :, 0] = False
    for heading, _, x, y in crossings(segments, width, height):
        clear[heading, y, x] = False
    return clear


def _on_tracks(along: Ints, across: Ints) -> tuple[Ints, Ints, Ints]:
    """Steps of one heading lie end to end on parallel tracks, at whole values of `across`."""
    first = -(-across.min(axis=0) // UNIT)
    segment, track = runs(first, across.max(axis=0) // UNIT - first + 1)
    (u1, u2), (v1, v2) = along[:, segment], across[:, segment]
    lies_on_it = v1 == v2
    scale = np.where(lies_on_it, 1, v2 - v1)
    meeting = u1 * scale + (track * UNIT - v1) * (u2 - u1)
    low = np.where(lies_on_it, np.minimum(u1, u2), meeting)
    high = np.where(lies_on_it, np.maximum(u1, u2), meeting)
    start = -(-low // (scale * UNIT)) - 1
    meetings, steps = runs(start, high // (scale * UNIT) - start + 1)
    return segment[meetings], steps, track[meetings]
