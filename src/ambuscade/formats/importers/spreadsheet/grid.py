"""Text and workbooks as rows of cells."""

import csv
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ambuscade.model import limits
from ambuscade.model.errors import BadInput

ROWS = 10_000
CELLS = 1_000_000
SEPARATORS = "\t,;|"
_TOO_LARGE = f"this sheet runs past {ROWS:,} rows or {CELLS:,} cells; copy the creatures to a new one"
_END = "\0"
_SHORT_FORMULA = rb"<c ([^<>]{1,200})><f>([^<>]{1,200})</f>(?:<v ?/>|<v></v>)?</c>"

csv.field_size_limit(limits.CREATURE_FILE_BYTES)


@dataclass(frozen=True)
class Grid:
    """`title` is a workbook's tab. In text, `fault` says why this way of splitting it cannot be right."""

    rows: list[list[str]]
    title: str = ""
    hidden: bool = False
    is_text: bool = False
    fault: str = ""


def split(text: str, separator: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > 10 * ROWS or text.count(separator) > CELLS:
        raise BadInput(_TOO_LARGE)
    # The extra line comes out as a row of its own, unless a quote is left open.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    *rows, last = (
        [cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)
    )
    fault = "" if last == [_END] else f"row {len(rows) + 1} opens a quote that is never closed; is the file cut short?"
    return Grid(_checked(rows), is_text=True, fault=fault)


def tabs(data: bytes) -> list[Grid]:
    """The tabs of an xlsx or ods workbook."""
    try:
        book = CalamineWorkbook.from_filelike(_unpacked(data))
        grids = []
        for index, tab in enumerate(book.sheets_metadata):
            rows = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
            cells = [[_text(cell) for cell in row] for row in rows]
            grids.append(Grid(_checked(cells), tab.name, hidden=tab.visible != SheetVisibleEnum.Visible))
    except _DAMAGE:
        raise BadInput(
            "this is not a whole xlsx or ods workbook; open it and save it again, or save it as CSV"
        ) from None
    return grids


_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    LookupError,
)


def _checked(rows: list[list[str]]) -> list[list[str]]:
    while rows and not any(rows[-1]):
        rows.pop()
    if len(rows) > ROWS or len(rows) * max(map(len, rows), default=0) > CELLS:
        raise BadInput(_TOO_LARGE)
    return rows


def _text(cell: object) -> str:
    return f"{cell:.10g}" if isinstance(cell, float) else str(cell).strip()


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook without its pictures, measured first: calamine makes room for every cell up to the farthest."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as unpacked:
        parts = {
            part.filename: part for part in packed.infolist() if part.filename.endswith((".xml", ".rels", "mimetype"))
        }
        if len(parts) > 1000 or sum(part.file_size for part in parts.values()) > limits.CREATURE_FILE_BYTES:
            raise BadInput("this workbook is too large once it is unpacked; copy the creatures to a new one")
        extent = _Extent()
        for name, part in parts.items():
            with packed.open(part) as file:
                content = file.read(part.file_size)
            if content and name != "mimetype":
                extent.measure(content)
            unpacked.writestr(name, _faults_shown(content))
    plain.seek(0)
    return plain


def _faults_shown(xml: bytes) -> bytes:
    """`#REF!`, and a formula with no saved result, would be read as empty cells. As text they are reported."""

    def as_text(cell: re.Match[bytes]) -> bytes:
        attributes = re.sub(rb' t="n"', b"", cell[1])
        return cell[0] if b" t=" in attributes else b'<c %s t="str"><v>=%s</v></c>' % (attributes, cell[2])

    return re.sub(_SHORT_FORMULA, as_text, xml).replace(b' t="e"', b' t="str"')


class _Extent:
    """How far the filled cells of a workbook's tabs reach."""

    def __init__(self) -> None:
        self.spent = self.rows = self.columns = self.row = self.column = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EntityDeclHandler = self._refuse
        parser.Parse(xml, True)

    def _refuse(self, *_: object) -> None:
        raise ValueError("no spreadsheet program declares entities")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.spent += self.rows * self.columns
                self.rows = self.columns = self.row = self.column = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row, self.column = self.row + abs(int(attributes.get("table:number-rows-repeated", 1))), 0
            case "c":
                place = re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()[:20])
                letters = (
                    sum((ord(letter) - 64) * 26**power for power, letter in enumerate(place[1][::-1])) if place else 0
                )
                self.row, self.column = (int(place[2]), letters) if place else (self.row, self.column + 1)
            case "table-cell" | "covered-table-cell":
                self.column += abs(int(attributes.get("table:number-columns-repeated", 1)))
                if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                    self._fill()
            case "v" | "is" | "f":
                self._fill()

    def _fill(self) -> None:
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        if self.rows > ROWS or self.spent + self.rows * self.columns > CELLS:
            raise BadInput(_TOO_LARGE)
