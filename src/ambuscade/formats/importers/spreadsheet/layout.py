"""Where the table is in a sheet: under a title, turned on its side, or one of several."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from ambuscade.formats.importers.labelled.headers import Meaning
from ambuscade.formats.importers.spreadsheet.grid import Grid

Meanings = Callable[[str], Meaning | None]
_SEARCHED = 50
_RULE = re.compile(r"[-=:_ ]*")


@dataclass(frozen=True)
class Record:
    """One creature's cells. `fault` is set when they do not line up with the headers."""

    where: str
    cells: list[str]
    fault: str = ""


@dataclass(frozen=True)
class Section:
    """`title` is the tab's name and whatever stands just above the headers."""

    headers: list[str]
    records: list[Record]
    title: str = ""


def letters(index: int) -> str:
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _known(cells: list[str], meanings: Meanings) -> int:
    return len({meaning.field for cell in cells if cell and (meaning := meanings(cell))})


def _turned(rows: list[list[str]]) -> list[list[str]]:
    return [list(cells) for cells in zip_longest(*rows, fillvalue="")]


def _most_known(rows: list[list[str]], meanings: Meanings) -> int:
    filled = [row for row in rows if any(row)]
    return max((_known(row, meanings) for row in filled[:_SEARCHED]), default=0)


def fit(grid: Grid, meanings: Meanings) -> int:
    """How many headers are known in its best row or column."""
    return max(_most_known(grid.rows, meanings), _most_known(_turned(grid.rows)[:5], meanings))


def sections(grid: Grid, meanings: Meanings) -> list[Section]:
    turned = _turned(grid.rows)
    sideways = _most_known(turned[:5], meanings) > max(_most_known(grid.rows, meanings), 1)
    rows = turned if sideways else grid.rows
    best = _most_known(rows, meanings)
    found: list[Section] = []
    above: list[str] = []
    for index, row in enumerate(rows):
        if all(_RULE.fullmatch(cell) for cell in row):
            continue
        if _is_header(row, meanings, best, first=not found):
            if found and found[-1].records and sum(map(bool, found[-1].records[-1].cells)) == 1:
                above = found[-1].records.pop().cells if _is_title(found[-1].records[-1].cells) else []
            title = " ".join([grid.title, *above]) if sum(map(bool, above)) < 2 else grid.title
            found.append(Section(_joined(above, row, meanings), [], title))
        elif found:
            where = f"column {letters(index)}" if sideways else f"row {index + 1}"
            width = len(found[-1].headers)
            spills = grid.is_text and not sideways and any(row[width:])
            fault = "it has more cells than there are headers; put quotes round a value that holds the separator"
            cells = row[:width] + [""] * (width - len(row))
            found[-1].records.append(Record(f"{where} of {grid.title}" if grid.title else where, cells, fault * spills))
        above = row
    return found


def _is_title(cells: list[str]) -> bool:
    return not any(character.isdigit() for cell in cells for character in cell)


def _is_header(row: list[str], meanings: Meanings, best: int, first: bool) -> bool:
    known = _known(row, meanings)
    if first:
        return known >= min(best, 3) and (known > 0 or sum(map(bool, row)) > 1)
    return known >= 2 and 2 * known > sum(map(bool, row)) and _is_title(row)


def _joined(above: list[str], row: list[str], meanings: Meanings) -> list[str]:
    """Headers in two rows: `Passive` over `Perception`, or `Name` merged down over an empty cell."""
    if sum(map(bool, above)) < 2 and (not above or above[0]):
        return row
    headers, group = [], ""
    for top, header in zip(above + [""] * len(row), row, strict=False):
        group = top or group
        joined = f"{group} {header}".strip() if header else top
        headers.append(joined if meanings(joined) else header)
    return headers
