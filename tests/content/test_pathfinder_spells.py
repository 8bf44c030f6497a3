import html
import json
import re

import pytest
from playing import shared_data

from ambuscade.cli.spells import spells as spells_command
from ambuscade.content.bestiary import BuiltIn
from ambuscade.content.spells import BuiltInSpells
from ambuscade.content.spells.pf1.spell import CLASSES
from ambuscade.model.action import Action
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Caster

book = BuiltInSpells()


def find(name):
    return book.find(name, "pf1")


def cast(name, level, choice=""):
    return find(name).cast(Caster(dc=15, attack=4, modifier=3, level=level), None, choice)


def source():
    return json.loads(shared_data("pf1", "spells.json").read_bytes())


def text_of(entry):
    sections = " ".join(section.get("body", "") for section in entry.get("sections", ()))
    return html.unescape(re.sub("<[^>]+>", " ", f"{entry['body']} {sections} {entry['description']}")).casefold()


def test_every_spell_has_a_line_and_makes_a_valid_action_with_any_choice():
    spells, bestiary = book.all("pf1"), BuiltIn()
    assert len(spells) == 623
    for spell in spells:
        assert 10 < len(spell.text) < 450 and "{" not in spell.text, spell.name
        for choice in spell.action.choices or [""]:
            action = cast(spell.name, 20, choice)
            assert Action.model_validate(action.model_dump()) == action
        for creature in action.summons.creatures if action.summons else ():
            assert bestiary.has(creature, "pf1"), creature


def test_every_spell_of_the_bestiary_is_known():
    unknown = {name for sheet in BuiltIn().all("pf1") for name in (*sheet.spells, *sheet.innate) if not find(name)}
    assert unknown <= {"Create Wine", "Grant 1 Wish", "Grant Up to 3 Wishes", "Reduce Size"}, "These are no spells."


def test_the_figures_are_the_sources():
    for entry in source():
        spell = find(entry["name"])
        levels = {one["class"].casefold(): one["level"] for one in entry["levels"]}
        assert spell.levels == {name: level for name, level in levels.items() if name in CLASSES}, spell.name
        assert spell.school == entry["school"]
        save, printed = spell.published().get("save"), entry.get("saving_throw", "see text")
        name = {"con": "Fortitude", "dex": "Reflex", "wis": "Will"}.get(save, "")
        assert name in printed or (
            "see text" in printed and (name.casefold() in text_of(entry) or "functions" in text_of(entry))
        ), spell.name


def test_every_kind_of_die_is_in_the_spells_own_text():
    """Those that work like another spell leave its dice out."""
    for entry in source():
        spell, text = find(entry["name"]), text_of(entry)
        amounts = f"{spell.action.damage} {spell.action.heal} {spell.action.temp_hp}"
        assert all(die in text for die in re.findall(r"d\d+", amounts)) or "functions like" in text, spell.name


def test_no_line_shares_seven_words_running_with_the_source():
    def runs(text):
        words = re.findall(r"[a-z0-9']+", text.casefold())
        return {" ".join(words[start : start + 7]) for start in range(len(words) - 6)}

    theirs = {run for entry in source() for run in runs(text_of(entry))}
    assert {run for spell in book.all("pf1") for run in runs(spell.text)} & theirs == set()


@pytest.mark.parametrize(
    ("name", "field", "by_level"),
    [
        ("fireball", "damage", {5: "5d6 fire", 10: "10d6 fire", 15: "10d6 fire"}),
        ("fireball", "reach", {5: "range 600 ft, 20 ft sphere"}),
        ("burning hands", "damage", {1: "1d4 fire", 9: "5d4 fire"}),
        ("burning hands", "reach", {1: "15 ft cone"}),
        ("magic missile", "rays", {1: 1, 2: 1, 3: 2, 8: 4, 9: 5, 20: 5}),
        ("scorching ray", "rays", {3: 1, 6: 1, 7: 2, 11: 3, 20: 3}),
        ("ray of frost", "reach", {1: "range 25 ft", 5: "range 35 ft"}),
        ("cure light wounds", "heal", {1: "1d8+1", 9: "1d8+5"}),
        ("cure serious wounds", "heal", {5: "3d8+5", 20: "3d8+15"}),
        ("mass cure light wounds", "heal", {9: "1d8+9"}),
        ("heal", "heal", {11: "110", 20: "150"}),
        ("flame strike", "damage", {9: "5d6 fire + 4d6 divine", 20: "8d6 fire + 7d6 divine"}),
        ("searing light", "damage", {5: "2d8", 12: "5d8"}),
        ("spiritual weapon", "damage", {3: "1d8+1 force", 18: "1d8+5 force"}),
        ("aid", "temp_hp", {3: "1d8+3", 12: "1d8+10"}),
        ("haste", "targets", {5: 5}),
        ("dimension door", "teleport", {7: 680}),
        ("maximized fireball", "damage", {11: "60 fire"}),
        ("empowered fireball", "damage", {10: "15d6 fire"}),
        ("quickened magic missile", "kind", {9: "bonus"}),
        ("sleep", "kind", {1: "full-round"}),
    ],
)
def test_figures_follow_the_casters_level(name, field, by_level):
    assert {level: getattr(cast(name, level), field) for level in by_level} == by_level


@pytest.mark.parametrize(
    ("name", "by_level"),
    [
        ("barkskin", {3: 2, 5: 2, 6: 3, 12: 5, 20: 5}),
        ("shield of faith", {1: 2, 6: 3, 18: 5}),
        ("divine favor", {1: 1, 5: 1, 6: 2, 20: 3}),
        ("greater magic weapon", {7: 1, 8: 2, 20: 5}),
    ],
)
def test_a_bonus_follows_the_casters_level(name, by_level):
    assert {level: cast(name, level).effects[0].gives.modifiers[0].bonus for level in by_level} == by_level


@pytest.mark.parametrize(
    ("name", "rounds"),
    [
        ("haste", "5"),
        ("bless", "50"),
        ("heroism", "500"),
        ("mage armor", "3000"),
        ("extended mage armor", "6000"),
        ("divine favor", "10"),
        ("cause fear", "1d4"),
        ("ghoul touch", "1d6+2"),
        ("blindness/deafness", ""),
    ],
)
def test_durations_at_level_5(name, rounds):
    assert cast(name, 5).effects[0].rounds == rounds


@pytest.mark.parametrize(
    ("figures", "name", "level", "dc", "caster_level"),
    [
        ({"type": "wizard", "int": 18, "level": 5}, "hold person", 3, 17, 5),
        ({"type": "cleric", "wis": 18, "level": 5}, "hold person", 2, 16, 5),
        ({"spell_ability": "wis", "spell_dc": 13, "caster_level": 7}, "hold person", 2, 15, 7),
        ({"type": "wizard", "int": 18, "level": 11}, "maximized fireball", 6, 17, 11),
        ({"cha": 16, "wis": 20, "caster_level": 12, "innate": {"Fireball": {}}}, "fireball", 3, 16, 12),
        ({"innate": {"Hold Monster, Mass": {"dc": 27, "caster_level": 18}}}, "mass hold monster", 9, 27, 18),
        ({}, "fireball", 3, 13, 5),
    ],
)
def test_level_and_dc_come_from_the_caster(figures, name, level, dc, caster_level):
    sheet, spell = Sheet.of({"name": "Ann", **figures}), find(name)
    action = spell.as_cast(sheet)
    assert (spell.level_for(sheet), action.dc, action.caster_level) == (level, dc, caster_level)


@pytest.mark.parametrize(
    ("name", "attack", "touch"),
    [("shocking grasp", 3, True), ("scorching ray", 7, True), ("spiritual weapon", 8, False)],
)
def test_an_attack_bonus_is_worked_out(name, attack, touch):
    sheet = Sheet.of({"name": "Ann", "size": "small", "str": 8, "dex": 16, "wis": 20, "bab": 3})
    action = find(name).as_cast(sheet)
    assert (action.attack, action.touch) == (attack, touch)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Teleport, Greater", "Greater Teleport"),
        ("greater teleport (self only)", "Greater Teleport"),
        ("invisibility (greater)", "Greater Invisibility"),
        ("summon monster 3", "Summon Monster III"),
        ("bulls-strength", "Bull's Strength"),
        ("silent image", "Silent Image"),
        ("silent fireball", "Silent Fireball"),
        ("quickened invisibility, greater", "Quickened Greater Invisibility"),
    ],
)
def test_a_spell_is_found_as_people_write_it(typed, name):
    assert find(typed).name == name


def test_fifth_editions_own_spells_are_not_pathfinders():
    assert not find("eldritch blast") and not find("maximized")


def test_the_command_prints_a_card_or_json(capsys):
    spells_command("fireball", rules="pf1", json=True)
    (spell,) = json.loads(capsys.readouterr().out)["spells"]
    assert (spell["level"], spell["save"], spell["on_save"], spell["spell_resistance"]) == (3, "dex", "half", "yes")
    assert (spell["parts"], spell["area"]) == ([{"dice": "5d6", "type": "fire"}], {"shape": "sphere", "size": 20})
    spells_command("fireball", rules="pf1")
    assert re.search(r"evocation \[fire\].*Saving Throw +Reflex half", capsys.readouterr().out, re.DOTALL)
