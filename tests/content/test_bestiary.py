import csv
import re
import runpy
from pathlib import Path

import pytest

from ambuscade.content.bestiary import BuiltIn, attribution
from ambuscade.rules.effects.features import FEATURES

ROOT = Path(__file__).parents[2]
SRD = ROOT.parent / "shared" / "data" / "srd"
needs_srd = pytest.mark.skipif(not SRD.is_dir(), reason="the SRD tables are not beside the repository")
FIELDS = {"wis": "wisdom", "cha": "charisma", "init": "initiative", "pp": "passive_perception", "hd": "hit_dice"}
bestiary = BuiltIn()


def figure(sheet, column):
    if column in ("fly", "swim", "climb", "burrow"):
        return sheet.speeds.get(column, 0)
    if column == "legendary":
        return sheet.legendary_actions > 0
    return getattr(sheet, {**FIELDS, "walk": "speed"}.get(column, column))


def action(creature, name, rules="dnd2014"):
    return next(action for action in bestiary.find(creature, rules).actions if action.name == name)


@needs_srd
@pytest.mark.parametrize("year", ["2014", "2024"])
def test_every_creature_has_the_right_figures(year):
    with (SRD / f"expected-{year}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 300
    for row in rows:
        sheet = bestiary.find(row["name"], f"dnd{year}")
        assert {column: str(figure(sheet, column)) for column in row} == row


@needs_srd
def test_the_script_builds_what_is_shipped(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    script = runpy.run_path(str(ROOT / "scripts" / "build_bestiary.py"))
    for year, edition in script["EDITIONS"].items():
        assert script["built"](SRD, year) == (script["TARGET"] / f"{edition}.json").read_text(encoding="utf-8")
    assert script["MISSING_USES"].keys() <= {
        row["pk"] for row in script["table"](SRD / "open5e-2014", "CreatureAction")
    }


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024"])
def test_it_holds_figures_only_and_known_features(rules):
    for sheet in bestiary.all(rules):
        assert set(sheet.features) <= FEATURES.keys()
        for action in sheet.actions:
            assert action.text or not action.name.startswith("Multiattack")
            assert not re.search(r"\b(?:the|it|its|makes|can)\b", action.text, re.I)
        assert bool(sheet.legendary_actions) == any(action.kind == "legendary" for action in sheet.actions)


def test_names_ignore_case_and_spaces_and_fall_back_to_the_other_edition():
    assert bestiary.find("bandit  CAPTAIN", "dnd2014").hp == 65
    assert bestiary.find("banditcaptain", "dnd2024").hp == 52
    assert bestiary.find("Goblin", "dnd2024") == bestiary.find("Goblin", "pf1") == bestiary.find("Goblin", "dnd2014")
    assert bestiary.find("Goblin Boss", "dnd2014").name == "Goblin Boss"
    assert bestiary.find("Gobiln", "dnd2014") is None
    assert {"Goblin", "Goblin Boss"} <= set(bestiary.names("pf1"))


@pytest.mark.parametrize(
    ("name", "rules", "features"),
    [
        ("Wolf", "dnd2014", {"keen-hearing", "keen-smell", "animal"}),
        ("Wolf", "dnd2024", {"animal"}),
        ("Goblin", "dnd2014", {"nimble-escape"}),
        ("Goblin Warrior", "dnd2024", {"nimble-escape"}),
        ("Spy", "dnd2014", {"cunning-action"}),
        ("Assassin", "dnd2014", {"assassinate"}),
        ("Knight", "dnd2014", {"noisy-armor"}),
        ("Knight", "dnd2024", {"noisy-armor"}),
        ("Guard", "dnd2014", set()),
        ("Ettin", "dnd2014", {"keen-hearing", "keen-sight"}),
        ("Stone Giant", "dnd2014", set()),
    ],
)
def test_traits_become_features(name, rules, features):
    assert set(bestiary.find(name, rules).features) == features


def test_actions_have_their_figures():
    bite, breath = action("Adult Red Dragon", "Bite"), action("Adult Red Dragon", "Fire Breath", "dnd2024")
    assert (bite.attack, bite.damage, bite.damage_type) == (14, "2d10+8+2d6", "piercing, fire")
    assert (breath.damage, breath.dc, breath.save, breath.uses) == ("17d6", 21, "dex", "Recharge 5-6")
    assert action("Adult Red Dragon", "Wing Attack").cost == 2
    assert action("Azer", "Warhammer").damage == "1d8+3+1d6"
    assert action("Goblin Warrior", "Scimitar", "dnd2024").damage == "1d6+2"
    assert action("Rat", "Bite").damage == "1"
    assert (action("Giant Spider", "Web").damage, action("Giant Spider", "Web").uses) == ("", "Recharge 5-6")


def test_search_puts_the_likeliest_first():
    def found(text, rules="dnd2014"):
        return [sheet.name for sheet in bestiary.search(text, rules)]

    assert found("gob")[0] == "Goblin"
    assert found("gob", "dnd2024")[0] == "Goblin Boss"
    assert found("wolf")[0] == "Wolf"
    assert found("red young") == ["Young Red Dragon"]
    assert "Zombie" in found("undead cr 1/4")
    assert "Ghoul" not in found("undead cr 1/4")
    assert len(found(" ")) == len(bestiary.all("dnd2014"))


def test_the_notice_carries_the_attribution():
    assert "System Reference Document 5.2" in attribution()
    assert attribution() in (ROOT / "NOTICE.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("creature", "name", "rules", "reach"),
    [
        ("Goblin", "Shortbow", "dnd2014", "range 80/320 ft"),
        ("Guard", "Spear", "dnd2014", "reach 5 ft or range 20/60 ft"),
        ("Adult Red Dragon", "Fire Breath", "dnd2014", "60 ft cone"),
        ("Adult Blue Dragon", "Lightning Breath", "dnd2024", "90 ft line"),
    ],
)
def test_attacks_have_their_reach(creature, name, rules, reach):
    assert action(creature, name, rules).reach == reach


def test_a_multiattack_lists_its_routine():
    assert action("Troll", "Multiattack").text == "1 Bite + 2 Claw"
    assert action("Lion", "Multiattack", "dnd2024").text == "2 Rend; may swap 1 for Roar"


def test_an_action_names_the_conditions_that_it_brings():
    assert action("Wolf", "Bite").text == "Failed save: prone"
    assert action("Wolf", "Bite", "dnd2024").text == "Hit may cause: prone"
    assert action("Kraken", "Tentacle").text == "Hit may cause: grappled; escape DC 18"
    assert action("Mammoth", "Trample", "dnd2024").text == ""
