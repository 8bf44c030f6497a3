"""Spreadsheets: CSV, TSV, xlsx, ods and pasted cells, with a row or a column for each creature."""

import re
from dataclasses import dataclass, field, replace
from functools import partial

from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.imported import Column, Corrections, UnknownColumns
from ambuscade.formats.importers.labelled.cells import MONSTERS, as_typed
from ambuscade.formats.importers.labelled.games import drafted
from ambuscade.formats.importers.labelled.headers import COLUMN_FIELDS, Meaning, meaning_of
from ambuscade.formats.importers.spreadsheet import grid, layout
from ambuscade.formats.importers.spreadsheet.columns import CORRECTED, Heading, headings
from ambuscade.model.entry import field_name
from ambuscade.model.errors import BadInput, did_you_mean
from ambuscade.model.options import RulesId
from ambuscade.model.words import folded, listed, one_line

_SUMS = re.compile(r"(?:party |grand |sub)?(?:totals?|sum|averages?|avg|mean|median)\W*", re.I)
_PARTY = re.compile(r"\b(?:party|players?|pcs?|heroes|characters)\b", re.I)
_NOT_FIGURES = {"name", "side", "type", "subtype", "alignment", "size", "level", ""}
_EXPECTED = "headers such as Name, HP, AC, Initiative, Stealth and Passive Perception"


@dataclass
class Spreadsheet:
    """Call `read_text` or `read_workbook`, then take the other fields. Both raise `BadInput`."""

    corrections: Corrections
    rules: RulesId
    candidates: list[Candidate] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._corrected = {folded(header): _chosen(name) for header, name in self.corrections.columns.items()}

    def read_text(self, text: str) -> None:
        grids = [grid.split(text, separator) for separator in grid.SEPARATORS if separator in text or separator == "\t"]
        best = max(grids, key=lambda one: (layout.fit(one, self._meaning), sum(map(len, one.rows[:50]))))
        if best.fault and layout.fit(best, self._meaning):
            raise BadInput(best.fault)
        self._read([best], cut_short=not text.endswith(("\n", "\r")) and "\t" not in text)

    def read_workbook(self, data: bytes) -> None:
        tabs = [tab for tab in grid.tabs(data) if tab.rows]
        self.ignored += [f"the hidden tab `{tab.title}`" for tab in tabs if tab.hidden]
        self._read([tab for tab in tabs if not tab.hidden])

    def _meaning(self, header: str) -> Meaning | None:
        usual = meaning_of(header)
        chosen = self._corrected.get(folded(header[:60])) if self._corrected else None
        if chosen is None:
            return usual
        return Meaning(chosen, CORRECTED, usual.unit if usual else "") if chosen else None

    def _read(self, grids: list[grid.Grid], cut_short: bool = False) -> None:
        unknown: list[Column] = []
        headed = False
        for tab in grids:
            before = len(self.candidates)
            for section in layout.sections(tab, self._meaning):
                assumed: list[str] = []
                columns = headings(section, self._meaning, set(self._corrected), self.rules, assumed)
                fields = {column.field for column in columns}
                known = sum(1 for header in section.headers if self._meaning(header))
                headed |= known > 1 and not section.records
                if "name" in fields and (
                    fields - _NOT_FIGURES or known == sum(map(bool, section.headers)) or self._corrected
                ):
                    self.assumed += assumed
                    self._add(_checked_for_cut(section, tab) if cut_short else section, columns)
                elif not unknown and len(columns) > 1:
                    unknown = _listed(columns)
            if len(self.candidates) == before and len(grids) > 1:
                self.ignored.append(f"the tab `{tab.title}`, which has no table of creatures")
        if self.candidates:
            return
        if headed:
            raise BadInput("this sheet has headers, but no creatures under them")
        if unknown:
            lacks = (
                "no column of names"
                if {column.field for column in unknown} - _NOT_FIGURES
                else "no figures that are known"
            )
            headers = listed((f"`{column.header[:30]}`" for column in unknown), most=6)
            raise UnknownColumns(f"this table has {lacks}, only {headers}; it needs {_EXPECTED}", tuple(unknown))
        raise BadInput(
            f"no creatures are here: it should be a stat block, a tool's export, or a spreadsheet with {_EXPECTED}"
        )

    def _add(self, section: layout.Section, columns: list[Heading]) -> None:
        self.columns += _listed(columns)
        self.ignored += [
            f"the column `{one.header}`{': ' * bool(one.why)}{one.why}" for one in columns if not one.field
        ]
        names = next(column.index for column in columns if column.field == "name")
        has_figures = any(column.field not in _NOT_FIGURES for column in columns)
        player = not MONSTERS.search(f"{section.title} {section.headers[names]}") or bool(_PARTY.search(section.title))
        for record in section.records:
            name = as_typed(record.cells[names])
            filled = [cell for cell in record.cells if cell]
            if (has_figures and len(filled) < 2) or _SUMS.fullmatch(name or "".join(filled[:1])):
                self.ignored.append(
                    f"{record.where}, `{one_line(''.join(filled[:1]))[:40]}`, which gives no creature's figures"
                )
                heads = "".join(filled[:1]) if len("".join(filled[:1]).split()) < 3 else ""
                player = False if MONSTERS.search(heads) else True if _PARTY.search(heads) else player
            else:
                self.candidates.append(
                    Candidate(name, record.where, partial(_draft, record, columns, player, self.rules))
                )


def _chosen(name: str) -> str:
    if not name.strip() or field_name(name) == "ignore":
        return ""
    meaning = Meaning(field_name(name)) if field_name(name) in COLUMN_FIELDS else meaning_of(name)
    if not meaning:
        raise BadInput(
            f"`{one_line(name)[:40]}`: {did_you_mean(name, COLUMN_FIELDS) or 'a column cannot be read as that'}"
        )
    return meaning.field


def _listed(columns: list[Heading]) -> list[Column]:
    return [Column(one.header, one.field, tuple(one_line(value[:40]) for value in one.values[:3])) for one in columns]


def _checked_for_cut(section: layout.Section, tab: grid.Grid) -> layout.Section:
    """A last row that alone lacks cells, and a line ending, is the mark of a download that broke off."""
    *others, last = [len(row) for row in tab.rows if any(row)][-len(section.records) - 1 :]
    if len(others) > 1 and last < min(others) and section.records[-1].where == f"row {len(tab.rows)}":
        fault = "the file ends in the middle of this row; is it cut short?"
        return replace(section, records=[*section.records[:-1], replace(section.records[-1], fault=fault)])
    return section


def _draft(record: layout.Record, columns: list[Heading], player: bool, rules: RulesId) -> Draft:
    if record.fault:
        raise BadInput(record.fault)
    return drafted(
        ((column.meaning, record.cells[column.index]) for column in columns if column.meaning), rules, player
    )
