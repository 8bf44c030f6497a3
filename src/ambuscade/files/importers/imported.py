"""What reading a file of creatures gives: all that a preview shows, and the corrections that it can send back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import Sheet


@dataclass(frozen=True)
class Found:
    """A creature that was read. `key` names it in `Corrections`: it is its name in the file, if that is unique."""

    key: str
    sheet: Sheet
    player: bool


@dataclass(frozen=True)
class Skipped:
    """An entry that could not be used. If `field` is set, a correction of that figure may save it."""

    key: str
    reason: str
    field: str = ""


@dataclass(frozen=True)
class Column:
    """A spreadsheet's column, the field that it was read as (empty if it was ignored), and its first values."""

    header: str
    field: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Imported:
    source: str
    creatures: tuple[Found, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()


@dataclass(frozen=True)
class Corrections:
    """The GM's changes to a preview. Headers and keys are compared as names are."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """By header: one of `COLUMN_FIELDS`, or an empty string to ignore the column."""
    values: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By key: figures as a scene names them, `name`, or `side` (`party` or `foes`)."""


class UnknownColumns(BadInput):
    """A table without a header that is known. The preview can offer its `columns` for correction."""

    def __init__(self, message: str, columns: tuple[Column, ...]) -> None:
        super().__init__(message)
        self.columns = columns
