import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambuscade.content.bestiary import BuiltIn
from ambuscade.formats.importers import Corrections, UnknownColumns, read_creatures
from ambuscade.formats.party_sheet import party_csv, party_template
from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import Sheet

ROWS = [
    ["Name", "HP", "AC", "Init", "Stealth", "Passive Perception", "Speed"],
    ["Wren", 27, 15, 4, 7, 14, 30],
    ["Søren", 34, 18, -1, -1, 11, 25],
]
PARTY = [
    Sheet.of({"name": name, "hp": hp, "ac": ac, "initiative": init, "stealth": stealth, "speed": speed}).changed(
        {"passive_perception": passive}
    )
    for name, hp, ac, init, stealth, passive, speed in ROWS[1:]
]


def text(rows=ROWS, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def xlsx(**tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


AS_SAVED = {
    "clean": text(),
    "from a chat": f"```csv\n{text()}```\n",
    "semicolons": text(separator=";"),
    "pasted": text(separator="\t").rstrip(),
    "byte-order mark": text().encode("utf-8-sig"),
    "windows": text().replace("\n", "\r\n").encode("cp1252"),
    "utf-16": text(separator="\t").encode("utf-16"),
    "title": "Our party, spring\n\n" + text(),
    "empty rows": text().replace("\n", "\n,,,,,,\n\n"),
    "capitals": text([[header.upper() for header in ROWS[0]], *ROWS[1:]]),
    "other headers": text([["Character", "Max HP", "Armor Class", "Initiative Bonus", "stealth", "PP", "Speed (ft)"]])
    + text(ROWS[1:]),
    "typed": text([ROWS[0], ["Wren", "27 (max)", 15, "+4", "+7", 14, "30 ft."], ["Søren", 34, 18, "−1", "–1", 11, 25]]),
    "sideways": text(zip(*ROWS, strict=True)),
    "totals": text([*ROWS, ["Total", 61]]),
    "markdown": text([["", *row, ""] for row in (ROWS[0], ["---"] * 7, *ROWS[1:])], " | "),
    "xlsx": xlsx(Notes=[["Bring snacks"]], Party=[["Our party"], [], *ROWS]),
    "xlsx sideways": xlsx(Party=list(zip(*ROWS, strict=True))),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_sheet_as_people_save_it_gives_the_clean_result(read, way):
    imported = read(AS_SAVED[way])
    assert [found.sheet for found in imported.creatures] == PARTY
    assert all(found.player for found in imported.creatures)
    assert not imported.skipped


@pytest.mark.parametrize(
    ("sheet", "figures"),
    [
        ("Name,HP\nA,27 (5d8+5)", {"hp": 27, "hit_dice": "5d8+5"}),
        ("Name,HP\nA,12/27", {"hp": 27}),
        ("Name,HP\nA,2.7E+01", {"hp": 27}),
        ("Name,Current HP,Max HP\nA,12,27", {"hp": 27}),
        ("Name,Dex Score\nA,16", {"initiative": 3, "stealth": 3}),
        ("Name,Dex\nA,+3", {"dex": 16}),
        ("Name,Initiative,Initiative Bonus\nA,17,2", {"initiative": 2}),
        ("Name,Sense Motive,Bluff,Fort\nA,5,7,4", {"insight": 5, "deception": 7, "saves": {"con": 4}}),
        ("Name,Stealth\nA,+1 (disadvantage)", {"stealth": 1, "features": ("noisy-armor",)}),
        ("Name,Armor,Alert\nA,Chain mail,yes", {"features": ("noisy-armor", "alert")}),
        ("Name;Speed;Senses\nA;9 m;darkvision 18 m", {"speed": 30, "darkvision": 60}),
    ],
)
def test_cells(check, sheet, figures):
    check(sheet + "\n", **figures)


def test_what_was_assumed_and_ignored_is_said(read):
    imported = read("Name,Dex,Snack\nWren,16,Figs\n")
    assert "Wren: Stealth is the Dexterity modifier" in imported.assumed
    assert imported.ignored == ("the column `Snack`",)


def test_a_monsters_tab_or_a_challenge_makes_foes(read):
    imported = read(xlsx(Party=ROWS, Monsters=[["Name", "HP"], ["Rat", 2]], More=[["Name", "CR"], ["Ogre", 2]]))
    assert [found.player for found in imported.creatures] == [True, True, False, False]


def test_a_bad_value_is_named_and_can_be_corrected(read):
    sheet = text([*ROWS, ["Pip", "lots", 12, 1, 1, 10, 30]])
    (skipped,) = read(sheet).skipped
    assert (skipped.key, skipped.field, skipped.reason) == ("Pip", "hp", "row 4: `hp`: `lots` is not a whole number")
    mended = read(sheet, corrections=Corrections(values={"pip": {"hp": "9", "side": "foes"}}))
    assert (mended.creatures[2].sheet.hp, mended.creatures[2].player, mended.skipped) == (9, False, ())


def test_unknown_columns_can_be_corrected(read):
    sheet = "Wer,Leben,Schleichen\nWren,27,7\n"
    with pytest.raises(UnknownColumns) as refusal:
        read(sheet)
    assert [column.header for column in refusal.value.columns] == ["Wer", "Leben", "Schleichen"]
    (found,) = read(sheet, corrections=Corrections({"Wer": "name", "Leben": "hp", "Schleichen": "stealth"})).creatures
    assert (found.sheet.name, found.sheet.hp, found.sheet.stealth) == ("Wren", 27, 7)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (text() + "Pip,1", "cut short"),
        (text() + "Pip, the Small,9,12,1,1,10,30\n", "more cells than there are headers"),
        (text([*ROWS, ["Wren", 1, 1, 1, 1, 10, 30]]), "same name"),
        (text([*ROWS, ["Pip", "1.000", 1, 1, 1, 10, 30]]), "1 or 1000"),
        (xlsx(Party=[*ROWS, ["Pip", "=1+1", 12]]), "=1+1"),
    ],
)
def test_a_doubtful_row_is_never_guessed_at(read, sheet, reason):
    imported = read(sheet)
    assert [found.sheet for found in imported.creatures] == PARTY
    assert reason in imported.skipped[0].reason


def test_exported_stat_blocks_import_back_unchanged(read):
    sheets = BuiltIn().all("dnd2024")[::8]
    assert [(found.sheet, found.player) for found in read(party_csv(sheets)).creatures] == [(s, True) for s in sheets]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("=+-@'\",;|\\ aé1.", min_size=1, max_size=8).filter(lambda name: name.strip(' "')), st.integers(-5, 20))
def test_any_name_is_exported_as_text_and_comes_back(name, bonus):
    sheets = [Sheet.of({"name": name, "initiative": bonus, "perception": bonus, "dex": 3}), PARTY[0]]
    exported = party_csv(sheets)
    assert exported.splitlines()[1][1:2] not in b"=+-@"
    assert [found.sheet for found in read_creatures(exported).creatures] == sheets


def test_the_template_needs_only_a_name_and_a_figure(check, read):
    with pytest.raises(BadInput, match="no creatures under them"):
        read(party_template())
    check(party_template() + b"Wren,27\r\n", name="Wren", hp=27)


@pytest.mark.parametrize(
    ("headers", "cells", "figures"),
    [
        ("Stealth (passive)", "17", {"stealth": 7}),
        ("Stealth", "-1 (D)", {"stealth": -1, "features": ("noisy-armor",)}),
        ("Perception", "14 (+4)", {"perception": 4, "passive_perception": 14}),
        ("Initiative", "+4 (14)", {"initiative": 4}),
        ("Initiative", "1d20 − 1", {"initiative": -1}),
        ("Initiative", "=+3", {"initiative": 3}),
        ("HP,Max", "12,27", {"hp": 27}),
        ("Speeds,Darkvision", "25’,Yes (120 ft.)", {"speed": 25, "darkvision": 120}),
        *(("CR", cell, {"challenge": "1/4"}) for cell in ("1/4", "0.25", "04-Jan", "1-Apr", "2025-01-04")),
    ],
)
def test_a_figure_in_another_guise(check, headers, cells, figures):
    check(f"Name,{headers}\nWren,{cells}\n", **figures)


@pytest.mark.parametrize(("rules", "passive", "note"), [("dnd2014", 14, "passive scores"), ("pf1", 24, "bonuses")])
def test_high_numbers_under_perception_are_read_by_the_rule_set(read, rules, passive, note):
    imported = read("Name,Perception\nWren,14\nBo,9\nCy,13\n", rules=rules)
    assert imported.creatures[0].sheet.passive_perception == passive
    assert imported.assumed[0].startswith(f"`Perception` holds {note}")
