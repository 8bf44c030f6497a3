"""What reading a file of creatures gives: all that a preview shows, and the corrections that it can send back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded, one_line


@dataclass(frozen=True)
class Found:
    """A creature that was read. `key` names it in `Corrections`: it is its name in the file, if that is unique."""

    key: str
    sheet: Sheet
    player: bool
    given: frozenset[str] | None = None
    """The sheet's fields that a spreadsheet gave. None stands for a whole sheet."""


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
class TextLine:
    """A line of pasted text, with the key of the creature that it is part of. An empty one counts as used."""

    text: str
    used: bool
    key: str = ""


@dataclass(frozen=True)
class Imported:
    source: str
    creatures: tuple[Found, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    lines: tuple[TextLine, ...] = ()


@dataclass(frozen=True)
class Corrections:
    """The GM's changes to a preview. Headers and keys are compared as names are."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """By header: one of `COLUMN_FIELDS`, or an empty string to ignore the column."""
    values: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By key: figures as a scene names them, `name`, or `side` (`party` or `foes`)."""

    def unused_by(self, files: Iterable[Imported]) -> list[str]:
        """The headers and keys that are in none of the files, and so were mistyped."""
        headers: set[str] = set()
        keys: set[str] = set()
        for file in files:
            headers.update(folded(column.header) for column in file.columns)
            keys.update(folded(one.key) for one in file.creatures)
            keys.update(folded(one.key) for one in file.skipped)
        unused = [header for header in self.columns if folded(header) not in headers]
        return [one_line(name) for name in (*unused, *(key for key in self.values if folded(key) not in keys))]


class UnknownColumns(BadInput):
    """A table without a header that is known. The preview can offer its `columns` for correction."""

    def __init__(self, message: str, columns: tuple[Column, ...]) -> None:
        super().__init__(message)
        self.columns = columns
