import csv
import json
import re
import runpy
from pathlib import Path

import pytest

from ambuscade.cli.bestiary import as_json
from ambuscade.content.bestiary import BuiltIn, attribution
from ambuscade.content.bestiary.renamed import RENAMED
from ambuscade.content.spells import BuiltInSpells
from ambuscade.model.dice_notation import formula
from ambuscade.rules.effects.features import FEATURES

ROOT = Path(__file__).parents[2]
SRD = ROOT.parent / "shared" / "data" / "srd"
needs_srd = pytest.mark.skipif(not SRD.is_dir(), reason="the SRD tables are not beside the repository")
FIELDS = {"wis": "wisdom", "cha": "charisma", "init": "initiative", "pp": "passive_perception", "hd": "hit_dice"}
EDITIONS = ("dnd2014", "dnd2024")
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


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "scripts" / "build_bestiary.py"))


@needs_srd
def test_the_script_builds_what_is_shipped(script):
    for year, edition in script["EDITIONS"].items():
        assert script["built"](SRD, year) == (script["TARGET"] / f"{edition}.json").read_text(encoding="utf-8")


def test_every_note_and_correction_names_something(script):
    keys = set()
    for year in script["EDITIONS"]:
        for sheet in bestiary.all(f"dnd{year}"):
            names = [re.sub(r" \((?!legendary).*", "", action.name) for action in sheet.actions]
            for key in (sheet.name, *names, *(f"{sheet.name}: {name}" for name in names)):
                keys |= {key, f"{year} {key}"}
        for kind, corrections in script["CORRECTIONS"][year].items():
            by_creature = kind in ("misprints", "figures", "spell levels")
            named = corrections if by_creature else [name for names in corrections.values() for name in names]
            assert [name for name in named if f"{year} {name}" not in keys] == []
    assert script["NOTES"].keys() - keys == set()


@needs_srd
@pytest.mark.parametrize("rules", EDITIONS)
def test_the_figures_are_those_that_two_sources_agree_on(rules):
    agreed = json.loads((SRD / "agreed.json").read_bytes())[f"creatures-{rules}"]
    assert len(agreed) > 150
    for name, facts in agreed.items():
        ours = as_json(bestiary.find(name, rules))
        ours["actions"] = {one["name"]: one | {"parts": dice_of(one)} for one in ours["actions"]}
        ours["actions"] = {
            action: {fact: ours["actions"][action].get(fact) for fact in known}
            for action, known in facts["actions"].items()
        }
        assert {fact: ours[fact] for fact in facts} == facts, name


def dice_of(action):
    return [
        [re.split("[+-]", part["dice"])[0], part["type"]] for part in action.get("parts", ()) if "d" in part["dice"]
    ]


@needs_srd
@pytest.mark.parametrize("year", ["2014", "2024"])
def test_every_attack_and_save_is_read_with_its_printed_damage(script, year):
    averages = 0
    for read, _, _ in script["creatures"](SRD, year):
        for printed, ours in zip(read.actions, bestiary.find(read.name, f"dnd{year}").actions, strict=True):
            if re.match(r"(?:Melee|Ranged)[\w ]* Attack", printed.text):
                assert ours.attack is not None and ours.reach, (read.name, ours.name)
            save = re.match(r"[^.]*(?:DC (\d+) \w+ saving throw|Saving Throw: DC (\d+))", printed.text)
            if save and "straight toward" not in printed.text:
                assert ours.published()["dc"] == int(save[1] or save[2]), (read.name, ours.name)
            first = re.search(r"(?:Hit:|Failure:|ft\.|feet\.|taking) (\d+) \(([^)]*)\) \w* ?damage", printed.text)
            if first and "Rest" not in printed.text:
                dice = next(formula(part["dice"]) for part in ours.published()["parts"] if "d" in part["dice"])
                assert dice == formula(first[2]), (read.name, ours.name)
                averages += 1
                assert int(dice.average) == int(first[1]), (read.name, ours.name)
    assert averages > 450


@needs_srd
@pytest.mark.parametrize("year", ["2014", "2024"])
def test_no_line_shares_six_words_in_a_row_with_the_source(year):
    def runs(text):
        words = re.findall(r"[a-z']+|\d+", text.lower())
        return set(zip(*(words[start:] for start in range(6)), strict=False))

    tables = [
        json.loads((SRD / f"open5e-{year}" / f"Creature{kind}.json").read_bytes()) for kind in ("Action", "Trait")
    ]
    source = set().union(*(runs(row["fields"]["desc"]) for table in tables for row in table))
    lines = {action.summary for sheet in bestiary.all(f"dnd{year}") for action in sheet.actions}
    assert len(lines) > 150
    shared = {" ".join(run) for line in lines for run in runs(line) & source}
    assert not shared, "\n".join(shared)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_action_has_figures_or_a_line_and_names_only_what_exists(rules):
    spells = BuiltInSpells()
    for sheet in bestiary.all(rules):
        assert set(sheet.features) <= FEATURES.keys()
        assert bool(sheet.legendary_actions) == any(action.kind == "legendary" for action in sheet.actions)
        assert [name for name in (*sheet.spells, *sheet.innate) if not spells.find(name, rules)] == []
        names = [action.name for action in sheet.actions]
        assert len(set(names)) == len(names)
        for action in sheet.actions:
            assert not action.text
            assert resolves(action) or action.summary, (sheet.name, action.name)
            assert action.makes or not action.name.startswith("Multiattack")
            assert action.limit or not action.uses
            assert action.shares in ("", *names)
            used = {name for routine in action.routines for use in routine for name in use.names}
            assert [name for name in used - (set(names) - {action.name}) if not spells.find(name, rules)] == []


def resolves(action):
    rolls = action.is_attack or action.save or action.makes
    return bool(
        rolls or action.parts or action.effects or action.heal or action.zone or action.teleport or action.summons
    )


def test_the_manual_states_how_many_actions_resolve():
    actions = [
        one for rules in EDITIONS for sheet in bestiary.all(rules) for one in sheet.actions if one.kind != "trait"
    ]
    resolved = [action for action in actions if resolves(action)]
    whole = [action for action in resolved if not action.summary]
    manual = (ROOT / "docs" / "bestiary.md").read_text(encoding="utf-8")
    assert len(resolved) >= 0.9 * len(actions)
    assert all(f"{len(some):,}" in manual for some in (actions, resolved, whole)), [
        len(actions),
        len(resolved),
        len(whole),
    ]


def test_names_ignore_case_and_spaces_and_fall_back_to_the_other_edition():
    assert bestiary.find("bandit  CAPTAIN", "dnd2014").hp == 65
    assert bestiary.find("banditcaptain", "dnd2024").hp == 52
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


def test_an_old_name_has_its_new_figures_and_any_other_stranger_is_marked():
    goblin, orc = bestiary.find("goblin", "dnd2024"), bestiary.find("Orc", "dnd2024")
    assert (goblin.name, goblin.hp, goblin.type) == ("Goblin", 10, "Small fey")
    assert (orc.hp, orc.type) == (15, "Medium humanoid (5e 2014)")
    assert "Goblin Warrior" in bestiary.note("Goblin", "dnd2024")
    assert "5e 2014" in bestiary.note("Orc", "dnd2024")
    assert bestiary.note("Wolf", "dnd2024") == ""
    assert all(bestiary.has(old, "dnd2014") and bestiary.has(new, "dnd2024") for old, new in RENAMED["srd-5.2"].items())


def test_a_multiattack_lists_its_routine():
    assert action("Troll", "Multiattack").makes == "Bite + 2 Claw"
    assert action("Lion", "Multiattack", "dnd2024").makes == "Rend + Rend/Roar"


def test_an_action_names_the_conditions_that_it_brings():
    old, new, tentacle = action("Wolf", "Bite"), action("Wolf", "Bite", "dnd2024"), action("Kraken", "Tentacle")
    assert (old.save, old.dc, old.effects[0].name) == ("str", 11, "prone")
    assert (new.save, new.effects[0].name, new.effects[0].up_to_size) == (None, "prone", "medium")
    assert (tentacle.effects[0].escape_dc, tentacle.effects[0].gives.includes) == (18, ("grappled", "restrained"))
    assert action("Mammoth", "Trample", "dnd2024").effects == ()


def test_casters_and_traits_have_their_amounts():
    mage, newer, troll = (
        bestiary.find("Mage", "dnd2014"),
        bestiary.find("Mage", "dnd2024"),
        action("Troll", "Regeneration"),
    )
    assert (mage.slots, mage.spell_dc, mage.spell_attack, mage.caster_level) == (
        {1: 4, 2: 3, 3: 3, 4: 3, 5: 1},
        14,
        6,
        9,
    )
    assert (newer.innate["Fireball"].uses, newer.innate["Fireball"].level) == ("2/Day", 4)
    assert bestiary.find("Priest", "dnd2024").spell_dc == 13
    assert (troll.heal, troll.stopped_by) == ("10", ("acid", "fire"))
    assert action("Bugbear", "Surprise Attack").damage == "2d6"
