"""Every creature of the first Bestiary, written out as each kind of source gives it, reads back the same."""

import runpy
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from pathfinder_layouts import LAYOUTS, obsidian, spreadsheet
from playing import ROOT, shared_data

from ambuscade.formats.importers import read_creatures
from ambuscade.model.errors import BadInput

STALKER = """Fen Stalker CR 3
XP 800
NE Medium monstrous humanoid (aquatic)
Init +6; Senses darkvision 60 ft., scent; Perception +8
DEFENSE
AC 16, touch 12, flat-footed 14 (+2 Dex, +4 natural)
hp 30 (4d10+8)
Fort +3, Ref +6, Will +5
DR 5/cold iron; Resist cold 5
OFFENSE
Speed 30 ft., swim 30 ft.
Melee bite +7 (1d6+3/19-20 plus poison), 2 claws +7 (1d4+3 plus grab)
STATISTICS
Str 17, Dex 15, Con 14, Int 7, Wis 12, Cha 8
Base Atk +4; CMB +7 (+11 grapple); CMD 19
Feats Improved Initiative, Power Attack
Skills Perception +8, Stealth +9
SPECIAL ABILITIES
Poison (Ex) Bite-injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Dex; cure 1 save."""


def essence(sheet):
    """Without the words that are only kept to be read, which each layout breaks in its own way."""
    figures = sheet.model_dump(exclude={"lines": True, "name": True, "actions": {"__all__": {"text"}}})
    return figures | {"name": sheet.name.casefold()}


@pytest.fixture(scope="module")
def texts():
    script = runpy.run_path(str(ROOT / "scripts" / "build_pathfinder_bestiary.py"))
    return [script["printed"](row) for row in script["rows"](shared_data("pf1"))]


@cache
def sheets(text):
    imported = read_creatures(text.encode(), "pf1")
    assert not imported.skipped
    return [essence(found.sheet) for found in imported.creatures]


WRITERS = {
    **{name: lambda texts, write=write: "\n\n".join(map(write, texts)) for name, write in LAYOUTS.items()},
    "obsidian": lambda texts: "\n\n".join(map(obsidian, texts)),
    "spreadsheet": spreadsheet,
}


def test_a_pasted_stat_block_has_pathfinders_figures(check):
    sheet = check(STALKER, "pf1", hp=30, ac=16, touch_ac=12, flat_footed_ac=14, cmb=7, cmd=19)
    bite = next(action for action in sheet.actions if action.name == "Bite")
    assert (bite.attack, bite.threat.lowest, [rider.dc for rider in bite.riders]) == (7, 19, [14])


@pytest.mark.parametrize("layout", WRITERS)
def test_every_layout_gives_the_same_creature(layout):
    assert sheets(WRITERS[layout]([STALKER])) == sheets(STALKER)


@pytest.mark.parametrize("layout", WRITERS)
def test_every_creature_reads_back(texts, layout):
    for found, plain in zip(sheets(WRITERS[layout](texts)), sheets("\n\n".join(texts)), strict=True):
        assert found == plain


@pytest.mark.parametrize("layout", ["pdf", "markdown", "one line", "obsidian"])
def test_damaged_text_raises_nothing_else(read, layout):
    random, accepted, whole = Random(2), 0, WRITERS[layout]([STALKER])
    scraps = [*"\n()*:;,/+-", "999999", " 0 ", "d0", "DC ", " or ", " plus ", "\n\n", "/x0", "—"]
    for _ in range(150):
        text = whole
        for _ in range(random.randint(1, 4)):
            at, other = random.randrange(len(text)), random.randrange(len(text))
            text = text[:at] + random.choice([*scraps, text[other : other + 30]]) + text[at + random.randrange(6) :]
        with suppress(BadInput):
            accepted += len(read(text, rules="pf1").creatures)
    assert accepted > 10


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("(1d6+3/19-20 plus poison),", "(1d6+3/19-20) plus poison,"),
        (
            "CR 3\nXP 800\nNE Medium monstrous humanoid (aquatic)\nInit",
            "CR 3 XP 800 NE Medium monstrous humanoid (aquatic) Init",
        ),
        ("XP 800\n", "XP 800 <!-- was\nCR 2 -->\n"),
    ],
)
def test_other_ways_to_write_it_make_no_difference(usual, other):
    assert usual in STALKER
    assert sheets(STALKER.replace(usual, other)) == sheets(STALKER)


def test_rend_keeps_its_damage_beside_a_threat_range_and_regeneration_its_weakness(check):
    text = STALKER.replace("STATISTICS", "Special Attacks rend (2 claws, 1d6+7/19-20)\nSTATISTICS")
    sheet = check(text.replace("(4d10+8)", "(4d10+8); regeneration 5; regeneration weakness cold or evil"), "pf1")
    actions = {action.name: action for action in sheet.actions}
    assert (actions["Rend"].damage, actions["Regeneration"].stopped_by) == ("1d6+7 slashing", ("cold", "evil"))


def test_an_obsidian_note_need_not_be_strict_yaml():
    note = obsidian(STALKER).replace("```statblock\n", "```statblock\nsources:\n  - name: No. 14: The Fen\n")
    assert sheets(note) == sheets(STALKER)
