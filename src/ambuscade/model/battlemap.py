"""A map as it is drawn, and the state of its doors and lamps. Points are in squares, with y running down."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ambuscade.model.square import Square

Light = Literal["dark", "dim", "bright"]
LIGHTS: tuple[Light, ...] = ("dark", "dim", "bright")

Segment = tuple[float, float, float, float]


class Lamp(NamedTuple):
    """A light at a point. Both radii are in feet, from the lamp."""

    x: float
    y: float
    bright: int
    dim: int

    @property
    def square(self) -> Square:
        return Square(int(self.x), int(self.y))


@dataclass(frozen=True)
class BattleMap:
    """Objects block sight only, and windows block movement only. `picture` is the key of a stored picture."""

    width: int
    height: int
    walls: tuple[Segment, ...] = ()
    objects: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    cover: frozenset[Square] = frozenset()
    hazards: frozenset[Square] = frozenset()
    picture: str | None = None

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height


@dataclass(frozen=True)
class Fixtures:
    """What changes in play. It is kept apart from the drawing, which is large and is stored once."""

    open: frozenset[Segment] = frozenset()
    locked: frozenset[Segment] = frozenset()
    doused: frozenset[Lamp] = frozenset()
