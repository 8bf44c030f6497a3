import json
import re

import pytest
from playing import shared_data

from ambuscade.cli.spells import spells as spells_command
from ambuscade.content.bestiary import BuiltIn
from ambuscade.content.spells import BuiltInSpells
from ambuscade.content.spells.clauses import read_clauses
from ambuscade.model.action import Action
from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Caster

book = BuiltInSpells()
CASTER = Caster(dc=15, attack=7, modifier=4, level=9)
each_edition = pytest.mark.parametrize("rules", ["dnd2014", "dnd2024"])


def cast(name, slot=None, rules="dnd2014", caster=CASTER):
    return book.find(name, rules).cast(caster, slot)


def source(rules):
    rows = json.loads(shared_data("srd", f"open5e-{rules[3:]}", "Spell.json").read_bytes())
    return {row["fields"]["name"]: row["fields"] for row in rows}


@pytest.mark.parametrize(("rules", "count"), [("dnd2014", 319), ("dnd2024", 339)])
def test_every_spell_has_a_line_and_makes_a_valid_action_at_any_level(rules, count):
    spells = book.all(rules)
    assert len(spells) == count
    for spell in spells:
        assert 10 < len(spell.text) < 420, spell.name
        for slot in (None, 9):
            action = spell.cast(CASTER, slot)
            assert Action.model_validate(action.model_dump()) == action
            assert (action.attack == 7) == action.spell_attack
        for creature in action.summons.creatures if action.summons else ():
            assert BuiltIn().has(creature, rules), creature


@each_edition
def test_the_figures_are_those_that_two_sources_agree_on(rules):
    agreed = json.loads(shared_data("srd", "agreed.json").read_bytes())[f"spells-{rules}"]
    assert len(agreed) > 150
    for name, facts in agreed.items():
        spell = book.find(name, rules).published()
        spell["parts"] = [[part["dice"].partition("+")[0], part["type"]] for part in spell.get("parts", ())]
        assert {fact: spell.get(fact) for fact in facts} == facts, name


@each_edition
def test_every_die_and_save_is_in_the_spells_own_text(rules):
    texts = source(rules)
    # The transcription lost the paragraphs that hold these figures.
    lost = {"dnd2024": {"Conjure Celestial", "Dispel Evil and Good"}}.get(rules, set())
    assert [spell.name for spell in book.all(rules)] == sorted(texts)
    for spell in book.all(rules):
        text, figures = re.sub(r"(?<=\dd) ", "", texts[spell.name]["desc"].casefold()), spell.published()
        dice = re.findall(r"\d+d\d+", f"{figures.get('parts')} {spell.action.heal} {spell.action.temp_hp}")
        words = [*dice, *(part["type"] for part in figures.get("parts", ())), figures.get("save", "")]
        assert all(word in text for word in words) or spell.name in lost, spell.name


@each_edition
def test_no_line_shares_seven_words_running_with_the_sources(rules):
    def runs(text):
        words = re.findall(r"[a-z0-9']+", text.casefold())
        return {" ".join(words[start : start + 7]) for start in range(len(words) - 6)}

    theirs = {run for fields in source(rules).values() for run in runs(f"{fields['desc']} {fields['higher_level']}")}
    assert {run for spell in book.all(rules) for run in runs(spell.text)} & theirs == set()


@pytest.mark.parametrize(
    ("name", "slot", "rules", "field", "expected"),
    [
        ("fireball", None, "dnd2014", "damage", "8d6 fire"),
        ("fireball", 5, "dnd2014", "damage", "10d6 fire"),
        ("ice storm", 6, "dnd2014", "damage", "4d8 bludgeoning + 4d6 cold"),
        ("flame strike", 6, "dnd2024", "damage", "6d6 fire + 6d6 radiant"),
        ("disintegrate", 7, "dnd2014", "damage", "13d6+40 force"),
        ("spiritual weapon", 3, "dnd2014", "damage", "1d8+4 force"),
        ("spiritual weapon", 4, "dnd2014", "damage", "2d8+4 force"),
        ("cure wounds", 2, "dnd2014", "heal", "2d8+4"),
        ("cure wounds", 2, "dnd2024", "heal", "4d8+4"),
        ("heal", 8, "dnd2014", "heal", "90"),
        ("false life", 3, "dnd2014", "temp_hp", "1d4+14"),
        ("sleep", 2, "dnd2014", "hp_pool", "7d8"),
        ("magic missile", 3, "dnd2014", "rays", 5),
        ("hold person", 4, "dnd2014", "targets", 3),
        ("fog cloud", 2, "dnd2014", "area", ("sphere", 40, 5)),
        ("contact other plane", None, "dnd2014", "dc", 15),
    ],
)
def test_a_slot_scales_the_figures(name, slot, rules, field, expected):
    assert getattr(cast(name, slot, rules), field) == expected


def test_what_lingers_scales_too():
    assert cast("acid arrow", 4).effects[0].damage == "4d4 acid"
    assert cast("vitriolic sphere", 5, "dnd2024").effects[0].damage == "5d4 acid"
    assert cast("aid", 4).effects[0].gives.modifiers[0].bonus == 15


@pytest.mark.parametrize(("level", "tier"), [(1, 1), (4, 1), (5, 2), (11, 3), (17, 4)])
def test_cantrips_grow_with_their_caster(level, tier):
    caster = CASTER._replace(level=level)
    assert cast("fire bolt", caster=caster).damage == f"{tier}d10 fire"
    blast = cast("eldritch blast", caster=caster)
    assert (blast.rays, blast.damage) == (tier, "1d10 force")


def test_a_caster_without_figures_gets_the_usual_ones():
    assert Caster.of(Sheet.of({"name": "Ann", "int": 18, "level": 5})) == (15, 7, 4, 5)
    assert Caster.of(Sheet.of({"name": "Ann", "spell_dc": 14})) == (14, 6, 0, 1)


@each_edition
def test_the_sneaks_spells_are_structure(rules):
    def action(name):
        return cast(name, rules=rules)

    assert set(action("invisibility").effects[0].ends_on) == {"attack", "cast"}
    assert action("greater invisibility").effects[0].ends_on == ()
    assert "damage" in action("sleep").effects[0].ends_on
    assert [effect.on_self for effect in action("pass without trace").effects] == [False, True]
    assert action("silence").zone.silence and action("darkness").zone.darkness
    assert action("fog cloud").zone.obscures == "heavily"
    assert (action("light").zone.bright, action("light").zone.dim) == (20, 40)
    assert "cannot-be-invisible" in action("faerie fire").effects[0].gives.special
    assert "sees-invisible" in action("see invisibility").effects[0].gives.special
    assert action("misty step").teleport == 30
    assert action("minor illusion").noise_at_target and not book.find("minor illusion", rules).verbal
    assert [action(name).noise for name in ("thunderwave", "shatter", "knock")] == [300] * 3


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("hunters-mark", "Hunter's Mark"),
        ("Hunter’s  MARK", "Hunter's Mark"),
        ("Tasha's Hideous Laughter", "Hideous Laughter"),
        ("Bigby's Hand", "Arcane Hand"),
        ("Nystul's Magic Aura", "Arcanist's Magic Aura"),
        ("blindness deafness", "Blindness/Deafness"),
        ("hex", "Hex"),
    ],
)
def test_a_spell_is_found_as_people_write_it(typed, name):
    assert book.find(typed, "dnd2014").name == name


def test_search_puts_the_likeliest_first():
    def names(text):
        return [spell.name for spell in book.search(text, "dnd2014")]

    assert names("fire")[:4] == ["Fire Bolt", "Fire Shield", "Fire Storm", "Fireball"]
    assert names("light")[0] == "Light"
    assert names("ho pe")[0] == "Hold Person"
    assert names("illusion cantrip") == ["Minor Illusion"]
    assert names("zzz") == []


def test_a_slip_in_a_clause_is_refused():
    with pytest.raises(ValueError, match="damag 1d6"):
        read_clauses("ranged; damag 1d6 fire")


def test_the_command_prints_a_card_or_json(capsys):
    spells_command("fireball", json=True)
    (spell,) = json.loads(capsys.readouterr().out)["spells"]
    assert (spell["level"], spell["save"], spell["on_save"], spell["concentration"]) == (3, "dex", "half", False)
    assert (spell["parts"], spell["area"]) == ([{"dice": "8d6", "type": "fire"}], {"shape": "sphere", "size": 20})
    spells_command("hex")
    assert "from the other edition" in capsys.readouterr().out
    with pytest.raises(BadInput, match="Fireball"):
        spells_command("firebal1")


@pytest.mark.parametrize(
    ("name", "rules", "left"),
    [
        ("hold person", "dnd2014", ""),
        ("fog cloud", "dnd2024", "Wind clears it."),
        ("magic missile", "pf1", "Their targets stand within 15 ft of each other."),
    ],
)
def test_the_gm_is_reminded_only_of_what_a_spell_leaves_undone(name, rules, left):
    assert cast(name, rules=rules).summary == left
    assert "[" not in book.find(name, rules).text
