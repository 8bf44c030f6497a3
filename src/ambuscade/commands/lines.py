"""A move as the line that makes it, for a button to send."""

from collections.abc import Callable
from typing import Any, TypeVar

from ambuscade.model.creature import Creature
from ambuscade.model.words import quoted
from ambuscade.rules.moves import Move

M = TypeVar("M", bound=Move)
_LINES: dict[type[Move], Callable[[Any], str]] = {}


def spelled(kind: type[M], line: Callable[[M], str]) -> None:
    """Declared beside the command that reads the line back."""
    _LINES[kind] = line


def line_of(move: Move) -> str:
    return _LINES[type(move)](move)


def who(*creatures: Creature) -> str:
    return " ".join(quoted(creature.name) for creature in creatures)
