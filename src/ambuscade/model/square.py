"""Squares, named as in a spreadsheet, and the ways a creature can face."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator

from ambuscade.model.abilities import Size
from ambuscade.model.cache import cached

FEET_PER_SQUARE = 5
_SIDES: dict[Size, int] = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
WIDEST_BODY = max(_SIDES.values())
_NAME = re.compile(r"([A-Z]{1,3})([1-9]\d{0,3})", re.ASCII)

Facing = Literal["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"]
HEADINGS: dict[Facing, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}


class Square(NamedTuple):
    """A1 is (0, 0), at the top left."""

    x: int
    y: int

    @classmethod
    def named(cls, name: str) -> "Square":
        match = _NAME.fullmatch(name.strip().upper())
        if not match:
            raise ValueError(f"`{name[:20]}` is not a square; write a column and a row, such as B3")
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(column - 1, int(match[2]) - 1)

    def __str__(self) -> str:
        letters, column = "", self.x + 1
        while column > 0:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.y + 1}"


class Body(NamedTuple):
    """The squares that a creature takes up: `side` each way from `at`, the top left one. `height` is in feet."""

    at: Square
    side: int = 1
    height: int = 0

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.at,) if self.side == 1 else _block(self.at, self.side)

    def nearest(self, square: Square) -> Square:
        """Its own square that is nearest to that one."""
        (x, y), last = self.at, self.side - 1
        return Square(min(max(square.x, x), x + last), min(max(square.y, y), y + last))

    def overlaps(self, other: "Body") -> bool:
        """Seen from above."""
        return -other.side < other.at.x - self.at.x < self.side and -other.side < other.at.y - self.at.y < self.side


@cached(1024, by="value")
def _block(at: Square, side: int) -> tuple[Square, ...]:
    return tuple(Square(at.x + dx, at.y + dy) for dy in range(side) for dx in range(side))


LARGE = frozenset(size for size, side in _SIDES.items() if side > 1)
"""The sizes that take up more than one square."""


def side_of(size: Size) -> int:
    """How many squares wide a creature of that size is."""
    return _SIDES.get(size, 1)


def _square(value: Any) -> Square:
    return value if isinstance(value, Square) else Square.named(str(value))


NamedSquare = Annotated[Square, BeforeValidator(_square)]


_FACINGS = {heading: facing for facing, heading in HEADINGS.items()}


def facing_from(here: Square, there: Square) -> Facing:
    """The way that one step leaves a walker facing."""
    return _FACINGS[there.x - here.x, there.y - here.y]
