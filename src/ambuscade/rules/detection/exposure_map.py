"""The Stealth DC on every square of the map at once.

To one observer, most squares lie alike. They are sorted into kinds, and `stealth_dc` is asked about one square of each.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from math import inf

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.clearance import under_any
from ambuscade.geometry.ground import Ground
from ambuscade.geometry.masks import Mask, from_bits
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Body, Square, side_of
from ambuscade.rules.detection.noticing import FEET_A_POINT, counts_distance, stealth_dc
from ambuscade.rules.detection.senses import (
    back_of,
    behind_doors,
    exposure_of_square,
    heading_of,
    is_deaf,
    light_levels,
    seen_as,
)
from ambuscade.rules.detection.senses_and_lights import senses_of
from ambuscade.rules.movement.space import require_ground

Needs = NDArray[np.float64]
Window = tuple[slice, slice]


def needs_by_square(encounter: Encounter, sneaker: Creature) -> Needs:
    """[row, column]: the highest `StealthDC.need` that any opponent on the map would set the sneaker there."""
    ground = require_ground(encounter)
    needs = np.full((ground.height, ground.width), -inf)
    for observer in encounter.opponents_of(sneaker):
        raise_needs(needs, encounter, observer, sneaker)
    return needs


def raise_needs(needs: Needs, encounter: Encounter, observer: Creature, sneaker: Creature) -> None:
    """Raises them to what this observer sets."""
    if observer.at and observer.is_conscious:
        window, kinds = _kinds_of_square(encounter, observer, observer.at, side_of(sneaker.sheet.size), sneaker.height)
        found = _for_each_kind(window, kinds, lambda square: stealth_dc(encounter, observer, sneaker, square).need)
        np.maximum(needs[window], found, out=needs[window])


def squares_seen_by(encounter: Encounter, observer: Creature) -> Mask:
    """By any sense that counts as sight."""
    ground = require_ground(encounter)
    seen = np.zeros((ground.height, ground.width), np.bool_)
    if observer.at and observer.is_conscious:
        window, kinds = _kinds_of_square(encounter, observer, observer.at, 1, 0)
        seen[window] = _for_each_kind(
            window, kinds, lambda square: seen_as(observer, exposure_of_square(encounter, observer, square)) != "dark"
        )
    return seen


def squares_heard_by(encounter: Encounter, observer: Creature) -> Mask:
    """Those within its earshot."""
    ground = require_ground(encounter)
    if not (observer.at and observer.is_conscious) or is_deaf(observer):
        return np.zeros((ground.height, ground.width), np.bool_)
    return _earshot(encounter, ground, ground.body(observer, observer.at))


def squares_sensed_by(encounter: Encounter, observer: Creature, at: Square) -> Mask:
    """A quick sieve: whatever the light, it could notice nothing on the other squares."""
    ground = require_ground(encounter)
    own, tremorsense = ground.body(observer, at), senses_of(encounter, observer).tremorsense
    sensed = ground.bare.sight_from_body(own) | _earshot(encounter, ground, own)
    return sensed | (ground.feet_from_body(own, 1, own.height) <= tremorsense) if tremorsense else sensed


def _earshot(encounter: Encounter, ground: Ground, body: Body) -> Mask:
    heard: Mask = reduce(np.logical_or, (ground.sound_from(ear, encounter.options.earshot) for ear in body.squares))
    return heard


def _for_each_kind(window: Window, kinds: NDArray[np.intp], ask: Callable[[Square], float]) -> Needs:
    examples = np.full(int(kinds.max()) + 1, -1)
    examples[kinds.ravel()] = np.arange(kinds.size)
    answers = np.empty(len(examples))
    for kind in (examples >= 0).nonzero()[0].tolist():
        y, x = divmod(int(examples[kind]), kinds.shape[1])
        answers[kind] = ask(Square(x + window[1].start, y + window[0].start))
    return answers[kinds]


def _kinds_of_square(
    encounter: Encounter, observer: Creature, at: Square, side: int, height: int
) -> tuple[Window, NDArray[np.intp]]:
    """The part of the map that the observer's senses reach, with one number for the squares that lie alike to it.

    That is for a body of this side and height with its top left on the square.
    """
    ground, senses = require_ground(encounter), senses_of(encounter, observer)
    own = ground.body(observer, at)
    sensed = squares_sensed_by(encounter, observer, at)
    # A squeezed body is less tall, and so may be further from an observer at another height.
    tallnesses = (side,) if own.height == height else range(1, side + 1)
    distances = [ground.feet_from_body(own, tall, height) for tall in tallnesses]
    lines = (np.flatnonzero(sensed.any(axis=axis)).tolist() for axis in (1, 0))
    rows, columns = (
        slice(max(0, line[0] - side + 1), min(size, line[-1] + side))
        for line, size in zip(lines, sensed.shape, strict=True)
    )
    window = rows, columns
    kinds = light_levels(encounter, ground)[window].astype(np.intp)
    reaches = {*senses, encounter.options.earshot * (own.height != height)} - {0}
    for fact in (
        ground.bare.sight_from_body(own),
        _earshot(encounter, ground, own),
        ground.cover,
        *_zoned(ground, own),
    ):
        kinds += kinds + fact[window]
    for feet, reach in product(distances, reaches):
        kinds += kinds + (feet[window] <= reach)
    if counts_distance(encounter):
        kinds += kinds + behind_doors(ground, own, encounter.options.earshot)[window]
        for bands in (feet[window] // FEET_A_POINT for feet in distances):
            kinds = np.unique(kinds * (int(bands.max()) + 1) + bands, return_inverse=True)[1].reshape(kinds.shape)
    if heading := heading_of(encounter, observer):
        (y, x), back = np.ogrid[window], back_of(own, heading)
        kinds += kinds + (heading[0] * (x - back.x) + heading[1] * (y - back.y) >= 0)
    return window, kinds if side == 1 else _kinds_under_a_body(kinds, ground.sides(side)[window], side)


def _zoned(ground: Ground, own: Body) -> Iterator[Mask]:
    if ground.bare is not ground:
        yield ground.sight_from_body(own)
        yield ground.without_darkness.sight_from_body(own)
        yield from_bits(ground.zoning.haze, ground.width, ground.height)


def _kinds_under_a_body(kinds: NDArray[np.intp], sides: NDArray[np.uint8], side: int) -> NDArray[np.intp]:
    """Two places are alike for a body if it is as wide, and covers the same kinds of square in both."""
    alike = sides.astype(np.intp)
    for kind in np.unique(kinds):
        covers = np.choose(sides - 1, [under_any(kinds == kind, width) for width in range(1, side + 1)])
        alike = np.unique(2 * alike + covers, return_inverse=True)[1].reshape(kinds.shape)
    return alike
