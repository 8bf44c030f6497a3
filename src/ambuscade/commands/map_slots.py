"""The points, squares and sizes in the commands for a map."""

import re
from collections.abc import Callable
from typing import Any

from ambuscade.commands.declaring import number
from ambuscade.commands.slots import Options, Reading, Slot, converted, pairs, text
from ambuscade.commands.words import joined
from ambuscade.model import limits
from ambuscade.model.square import Square
from ambuscade.model.words import printable
from ambuscade.rules.drawing.events import Point

_POINT = re.compile(r"(-?\d{1,4}(?:\.\d+)?),(-?\d{1,4}(?:\.\d+)?)", re.ASCII)
_TRAP_FIELDS = ("name", "dc", "attack", "save", "save_dc", "on_save", "damage", "effect")


def _point(typed: str) -> Point:
    match = _POINT.fullmatch(typed)
    if not match:
        raise ValueError(f"`{typed[:20]}` is not a point; write two numbers with a comma and no space, such as 5,2")
    return round(float(match[1]), 3), round(float(match[2]), 3)


def _square(typed: str) -> Square:
    return Square.named(typed.rstrip(","))


def _corners(typed: str) -> tuple[Square, Square]:
    first, colon, last = typed.partition(":")
    return _square(first), _square(last if colon else first)


def _each(what: str, convert: Callable[[str], Any]) -> Slot:
    """All the words that are left, each converted."""

    def read(reading: Reading, start: int) -> Options:
        try:
            yield len(reading.words), tuple(map(convert, joined(reading.words[start:]).split() or [""]))
        except ValueError as error:
            reading.fail(start, f"{error}.")

    return Slot(what, read)


def _note(reading: Reading, start: int) -> Options:
    """All the words that are left, with their quotation marks."""
    yield len(reading.words), printable(" ".join(word.raw for word in reading.words[start:]))


WAYPOINTS = {"WAYPOINTS": _each("squares, such as G1 J1 J5", _square)}
DRAWING = WAYPOINTS | {
    "FROM": converted("a point, such as 5,2", _point),
    "TO": converted("a second point, such as 5,3", _point),
    "POINTS": _each("two points or more, such as 5,0 5,2", _point),
    "SQUARES": _each("squares, such as B2 or B2:D4", _corners),
    "BLOCK": converted("a square or a block, such as B2:B3", _corners),
    "TEXT": Slot("the note's words", _note),
    "FIELD=VALUE...": pairs("a field and its value, such as damage=2d6", lambda reading: _TRAP_FIELDS),
    "CREATURE": text("a creature", lambda reading: reading.bestiary.names(reading.encounter.rules)),
    "COUNT": number("how many", 1, limits.CREATURES),
    "BRIGHT": number("a bright radius in feet", 0, 1000),
    "DIM": number("a dim radius in feet", 1, 2000),
    "COLUMNS": number("the columns", 1, limits.MAP_SIDE),
    "ROWS": number("the rows", 1, limits.MAP_SIDE),
}
