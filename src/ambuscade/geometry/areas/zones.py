"""What the zones on a map do to its squares."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ambuscade.geometry.masks import Mask, to_bits
from ambuscade.geometry.sight import Sight
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.square import Square
from ambuscade.model.zone import Template

Placed = tuple[tuple[Template, ZoneEffect], ...]


class Zoning(NamedTuple):
    """Sets of squares, as bits; and each light's square, with its bright radius and its whole one."""

    fog: int = 0
    haze: int = 0
    darkness: int = 0
    gloom: int = 0
    silence: int = 0
    difficult: int = 0
    lights: tuple[tuple[Square, int, int], ...] = ()


def zoning_of(zones: Iterable[tuple[Template, ZoneEffect]], squares_of: Callable[[Template], Mask]) -> Zoning:
    fog = haze = darkness = gloom = silence = difficult = 0
    lights = []
    for template, effect in zones:
        if effect.obscures or effect.darkness or effect.gloom or effect.silence or effect.difficult:
            squares = to_bits(squares_of(template))
            fog |= squares * (effect.obscures == "heavily")
            haze |= squares * (effect.obscures == "lightly")
            darkness |= squares * effect.darkness
            gloom |= squares * effect.gloom
            silence |= squares * effect.silence
            difficult |= squares * effect.difficult
        if effect.bright or effect.dim:
            at = template.source.at if template.starts_at_source else template.target
            lights.append((at, effect.bright, max(effect.bright, effect.dim)))
    return Zoning(fog, haze, darkness, gloom, silence, difficult, tuple(lights))


class Fog:
    """Squares that nobody sees into, out of or through. Their outline blocks sight as a wall would."""

    def __init__(self, squares: Mask) -> None:
        height, width = squares.shape
        framed = np.pad(squares, 1)
        upright = [(x, y, x, y + 1) for y, x in np.argwhere(framed[1:-1, 1:] != framed[1:-1, :-1]).tolist()]
        level = [(x, y, x + 1, y) for y, x in np.argwhere(framed[1:, 1:-1] != framed[:-1, 1:-1]).tolist()]
        self._squares = squares
        self._sight = Sight(BattleMap(width, height, walls=(*upright, *level)))

    def over(self, view: bytes, eye: Square) -> bytes:
        """What is left of a view, which has one bit for each square."""
        if self._squares[eye.y, eye.x]:
            left = 1 << eye.y * self._sight.width + eye.x
        else:
            left = int.from_bytes(view, "little") & int.from_bytes(self._sight.view(eye, _NO_DOORS), "little")
        return left.to_bytes(len(view), "little")


_NO_DOORS = np.zeros(0, np.bool_)
