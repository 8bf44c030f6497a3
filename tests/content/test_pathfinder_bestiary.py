import json
import re
import runpy

import pytest
from playing import ROOT, shared_data

from ambuscade.cli.bestiary import as_json
from ambuscade.content.bestiary import BuiltIn
from ambuscade.content.bestiary.renamed import RENAMED
from ambuscade.model.dice_notation import formula

bestiary = BuiltIn()


def creature(name):
    return bestiary.find(name, "pf1")


def action(name, called):
    return next(one for one in creature(name).actions if one.name == called)


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "scripts" / "build_pathfinder_bestiary.py"))


@pytest.fixture(scope="module")
def rows(script):
    return script["rows"](shared_data("pf1"))


def test_the_script_builds_what_is_shipped(script):
    assert script["built"](shared_data("pf1")) == script["TARGET"].read_text(encoding="utf-8")


def test_the_figures_are_those_that_two_sources_agree_on():
    agreed = json.loads(shared_data("srd", "agreed.json").read_bytes())["creatures-pf1"]
    assert len(agreed) > 100
    for name, facts in agreed.items():
        ours = as_json(creature(name))
        ours["saves"] = {save: ours["saves"][save] for save in facts["saves"]}
        assert {fact: ours[fact] for fact in facts} == facts, name


def test_every_creature_has_the_first_number_of_each_of_its_lines(rows):
    fields = {
        "ac": "ac",
        "hp": "hp",
        "init": "initiative",
        "base_attack": "bab",
        "cmb": "cmb",
        "cmd": "cmd",
        "sr": "sr",
    }
    assert len(rows) == len(bestiary.all("pf1")) == 332
    for row in rows:
        sheet = creature(row["name"])
        ours = {key: getattr(sheet, field) for key, field in fields.items()}
        ours |= {"fortitude": sheet.saves["con"], "reflex": sheet.saves["dex"], "will": sheet.saves["wis"]}
        ours |= {"dexterity": sheet.dex, "strength": sheet.strength or None, "constitution": sheet.con or None}
        first = {key: re.match(r"[+-]?\d+", row.get(key, "")) for key in ours}
        assert ours == {key: number and int(number[0]) for key, number in first.items()}, row["name"]
        assert f"{sheet.ac}, touch {sheet.touch_ac}, flat-footed {sheet.flat_footed_ac} " in row["ac"]
        assert f"Perception {sheet.perception:+}" in row["senses"]
        assert sheet.speed == int(re.match(r"\d*", row["speed"])[0] or 0)
        assert (sheet.size, sheet.dr.removesuffix("5/hardness")) == (row["size"].lower(), row.get("dr", ""))


def test_every_printed_attack_is_there_with_its_dice(rows):
    found = 0
    for row in rows:
        ours = {(one.attack, formula(part.dice)) for one in creature(row["name"]).actions for part in one.parts}
        line = f"{row.get('melee')} {row.get('ranged')}"
        for bonus, dice in re.findall(r" ([+-]\d+)(?:/[+\d/-]+)?[a-z ]* \((\d+d\d+(?:[+-]\d+)?)(?!\d|,| Str)", line):
            found += 1
            assert (int(bonus), formula(dice)) in ours, (row["name"], bonus, dice)
    assert found > 600


def test_every_note_names_something(script):
    names = {sheet.name for sheet in bestiary.all("pf1")}
    abilities = {one.name for sheet in bestiary.all("pf1") for one in sheet.actions}
    notes = script["NOTES"]
    assert {*notes["misprints"], *notes["paragraphs"], *notes["challenge"]} <= names
    assert [key for key in notes["lines"] if key.partition(": ")[0] not in names | abilities] == []


def test_no_line_shares_six_words_in_a_row_with_the_source(script, rows):
    def runs(text):
        words = re.findall(r"[a-z']+|\d+", text.lower())
        return set(zip(*(words[start:] for start in range(6)), strict=False))

    prose = [script["paragraph"](section) for row in rows for section in row.get("sections", ())]
    source = runs(" ".join(prose) + shared_data("pf1", "rules.md").read_text(encoding="utf-8"))
    actions = [one for sheet in bestiary.all("pf1") for one in sheet.actions]
    assert not any(one.text for one in actions)
    assert not {" ".join(run) for one in actions for run in runs(one.summary) & source}


def test_every_action_names_only_what_exists():
    for sheet in bestiary.all("pf1"):
        names = [one.name for one in sheet.actions]
        assert len(set(names)) == len(names)
        for one in sheet.actions:
            assert not one.is_bare or one.summary, (sheet.name, one.name)
            assert one.shares in ("", *names)
            assert {name for routine in one.routines for use in routine for name in use.names} <= set(names)
            assert all(bestiary.has(name, "pf1") for name in (one.summons.creatures if one.summons else ()))


def test_the_ghoul_is_pathfinders():
    ghoul, bite = creature("ghoul"), action("Ghoul", "Bite")
    assert (ghoul.ac, ghoul.hp, ghoul.con, ghoul.type, ghoul.alignment) == (14, 13, 0, "Medium undead", "CE")
    assert [(rider.name, rider.dc, rider.effects[0].name) for rider in bite.riders] == [
        ("disease", 13, "ghoul fever"),
        ("paralysis", 13, "paralyzed"),
    ]
    assert action("Ghoul", "Full attack").makes == "Bite + 2 Claw"


def test_attacks_have_their_threats_reaches_and_later_swings():
    sword, rock, bite = action("Storm Giant", "Greatsword"), action("Hill Giant", "Rock"), action("Tarrasque", "Bite")
    assert (sword.attack, sword.iteratives, sword.threat, sword.span.melee) == (27, (22, 17), (17, 2), 15)
    assert (rock.span.range, rock.span.long_range, bite.threat) == (120, 600, (15, 3))
    assert [action("Kraken", name).span.melee for name in ("Arm", "Tentacle", "Bite")] == [60, 40, 20]
    assert action("Dark Stalker", "Short Sword").iteratives == ()
    assert action("Shadow", "Incorporeal Touch").parts == (("1d6", "strength damage"),)


def test_a_dragon_has_its_senses_breaths_and_spells():
    dragon, sleep = creature("Adult Brass Dragon"), action("Adult Brass Dragon", "Sleep Breath")
    assert (dragon.darkvision, dragon.blindsight, dragon.perception, dragon.insight) == (120, 60, 24, 24)
    assert {"blindsense", "low-light-vision"} <= set(dragon.features)
    assert (sleep.area[:2], sleep.dc, sleep.effects[0].rounds, sleep.shares) == (
        ("cone", 40),
        22,
        "1d6+6",
        "Breath Weapon",
    )
    lillend = creature("Lillend")
    assert (lillend.slots, lillend.spell_dc, lillend.caster_level) == ({3: 2, 2: 4, 1: 5}, 14, 7)
    assert (lillend.innate["Charm Person"].uses, lillend.innate["Charm Person"].dc) == ("1/Day", 15)


def test_a_name_is_found_either_way_round_and_one_that_only_5e_has_is_marked():
    assert creature("wolf, dire").model_copy(update={"name": "Dire Wolf"}) == creature("dire wolf")
    assert (creature("Skeleton").name, creature("Skeleton").dr) == ("Skeleton", "5/bludgeoning")
    assert creature("Bandit").type.endswith("(5e 2014)") and "5e 2014" in bestiary.note("Bandit", "pf1")
    assert "Balor" in [sheet.name for sheet in bestiary.search("demon", "pf1")]
    assert all(bestiary.has(old, "dnd2014") and bestiary.has(new, "pf1") for old, new in RENAMED["pathfinder"].items())


def test_the_licence_is_shipped_whole():
    ours = (ROOT / "src" / "ambuscade" / "content" / "OGL.txt").read_text(encoding="utf-8")
    theirs = shared_data("pf1", "OGL.txt").read_text(encoding="utf-8")
    assert theirs[theirs.index("OPEN GAME LICENSE Version") :].strip() in ours
