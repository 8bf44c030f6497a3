"""Creatures from other tools' files, which are recognised by their content."""

import re

from ambuscade.formats.importers import stat_blocks
from ambuscade.formats.importers.checking import checked
from ambuscade.formats.importers.imported import Column, Corrections, Found, Imported, Skipped, UnknownColumns
from ambuscade.formats.importers.json_file import candidates_in_json
from ambuscade.formats.importers.labelled.headers import COLUMN_FIELDS
from ambuscade.formats.importers.markup import parsed_xml, unfenced
from ambuscade.formats.importers.spreadsheet import Spreadsheet
from ambuscade.formats.importers.tools import fight_club, hero_lab
from ambuscade.formats.text import decode
from ambuscade.model import limits
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId

__all__ = ["COLUMN_FIELDS", "Column", "Corrections", "Found", "Imported", "Skipped", "UnknownColumns", "read_creatures"]

_JSON = re.compile(r"\s*(?://|/\*|\{(?!\{)|\[\s*(?:[\[\]{\"\d]|null|$))")
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE (?!html)|(?:compendium|campaign|data|monster)\b)", re.I)
_LIKE_A_STAT_BLOCK = re.compile(r"^(?:AC|Armou?r Class|hp|Hit Points|Hit Dice):? \d+(?:d\d[^(\n]*)? \(", re.I | re.M)
_OTHER_FILES = {
    b"%PDF": "this is a PDF, which cannot be read; copy the stat block from it and paste that",
    b"\xd0\xcf\x11\xe0": "this is an old .xls workbook, or one with a password; save it as xlsx or CSV",
    b"SQLite format": "this is a campaign or another database, not a file of creatures",
    b"\x89PNG": "this is a picture, not a file of creatures",
    b"\xff\xd8\xff": "this is a picture, not a file of creatures",
}


def read_creatures(data: bytes, rules: RulesId = "dnd2014", corrections: Corrections | None = None) -> Imported:
    """Saves nothing. A bad entry is listed in `skipped`; a file that cannot be used at all raises `BadInput`."""
    corrections = corrections or Corrections()
    if len(data) > limits.CREATURE_FILE_BYTES:
        raise BadInput(
            f"a file of creatures can be {limits.CREATURE_FILE_BYTES // limits.MEGABYTE} MB at most; split it"
        )
    for start, message in _OTHER_FILES.items():
        if data.startswith(start):
            raise BadInput(message)
    sheet = Spreadsheet(corrections, rules)
    if data.startswith(b"PK\x03\x04") and hero_lab.is_portfolio(data):
        return checked(Imported(hero_lab.SOURCE), hero_lab.candidates_in(data, rules), corrections)
    if data.startswith(b"PK\x03\x04"):
        sheet.read_workbook(data)
    elif not (text := unfenced(decode(data))).strip():
        raise BadInput("this file is empty")
    elif _JSON.match(text):
        source, candidates = candidates_in_json(text, rules)
        return checked(Imported(source), candidates, corrections)
    elif _XML.match(text):
        return checked(Imported(fight_club.SOURCE), fight_club.candidates_in(parsed_xml(text), rules), corrections)
    elif blocks := stat_blocks.blocks_in(text, rules):
        notes = Imported("Stat blocks", lines=stat_blocks.marked_lines(blocks, text))
        return checked(notes, stat_blocks.candidates_of(blocks, text), corrections)
    elif re.match(r"\s*<[!?a-z]{2}[^\n]*>\s*(?:<|$)", text[:2000], re.I) and "</" in text:
        raise BadInput("this is a web page; copy the stat block from it and paste that, or save the JSON itself")
    elif _LIKE_A_STAT_BLOCK.search(text[:20_000]):
        raise BadInput(
            "this looks like a stat block, but not one of 5e's or Pathfinder's; "
            "those give the armour class and then the hit points, each on a line that begins with its label"
        )
    else:
        sheet.read_text(text)
    notes = Imported(
        "Spreadsheet", (), (), tuple(sheet.assumed), tuple(sheet.ignored), tuple(dict.fromkeys(sheet.columns))
    )
    return checked(notes, sheet.candidates, corrections)
