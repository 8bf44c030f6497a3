"""A stat block that a layout has found in a text."""

from collections.abc import Callable
from dataclasses import dataclass

from ambuscade.formats.importers.draft import Draft


@dataclass(frozen=True)
class Block:
    name: str
    span: range
    """The numbers of its lines, from 0."""
    used: set[int]
    read: Callable[[], Draft]


def in_title_case(name: str) -> str:
    """The books print names in capitals."""
    return name.title().replace("'S", "'s") if name.isupper() else name
