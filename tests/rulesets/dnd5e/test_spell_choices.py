"""Spells with a choice, a special target, a rule of their own, or more than dice from a higher slot."""

import json

import pytest
from playing import play, shared_data

from ambuscade.content.spells import BuiltInSpells
from ambuscade.model.spell import Caster

SCENE = """
rules: {rules}
creatures:
  - {{name: Mage, side: party, level: 9, int: 18, dex: 14, spell_dc: 15, hp: 40, ac: 12}}
  - {{name: Orc, hp: 120, ac: 10, actions: [{{name: Axe, attack: 5, damage: 6 slashing}}]}}
  - {{name: Ghoul, type: Medium undead, hp: 50, ac: 10, condition_immunities: [charmed]}}
  - {{name: Golem, type: Large construct, hp: 50, ac: 10}}
  - {{name: Elf, type: Medium humanoid (elf), hp: 3, ac: 10}}
"""
each_edition = pytest.mark.parametrize("rules", ["dnd2014", "dnd2024"])


def fight(rules, *lines):
    return play(SCENE.format(rules=rules), "total initiative Mage=20 Orc=9 Ghoul=8 Golem=7 Elf=6", "start", *lines)


def outcomes(game):
    return [(row["outcome"], row["damage"]) for row in game.state["result"]]


@each_edition
def test_the_dice_of_every_higher_slot_are_the_sources(rules):
    # The source's tables disagree with its own text for these, or hold dice that the GM deals later.
    others = {"Conjure Celestial", "Conjure Minor Elementals", "Dragon's Breath", "Glyph of Warding"}
    others |= {"Ice Knife", "Wall of Ice"}
    spells, options = (
        json.loads(shared_data("srd", f"open5e-{rules[3:]}", name).read_bytes())
        for name in ("Spell.json", "SpellCastingOption.json")
    )
    names, compared = {row["pk"]: row["fields"]["name"] for row in spells}, 0
    for option in (row["fields"] for row in options):
        name, slot = names[option["parent"]], option["type"].removeprefix("slot_level_")
        if slot.isdecimal() and option["damage_roll"] and name not in others:
            action = BuiltInSpells().find(name, rules).cast(Caster(15, 7, 0, 9), int(slot))
            amounts = (action.damage, action.heal, action.temp_hp, action.hp_pool, *(e.damage for e in action.effects))
            assert option["damage_roll"].partition("+")[0].strip() in " ".join(amounts), (name, slot)
            compared += 1
    assert compared > 30


@each_edition
def test_a_choice_changes_what_it_does(rules):
    game = fight(rules, 'cast Mage "protection from energy" on Mage with cold', "apply", "total save Mage=20")
    game.do("damage Mage 10 cold", "total save Orc=1", "cast Mage blindness/deafness on Orc with deaf", "apply")
    assert (game["Mage"]["hp"], game["Orc"]["conditions"]) == (35, ["deafened"])


@each_edition
def test_a_higher_slot_makes_a_better_weapon_and_a_longer_mark(rules):
    game = fight(rules, 'cast Mage "magic weapon" level 6 on Orc', "apply", "dice attack Orc=4", "use Orc axe on Mage")
    assert outcomes(game) == [("hit", 9)]
    game.do("drop", 'cast Mage "hunter\'s mark" level 3 on Orc', "apply", "end", "pass 7 hours")
    assert game["Orc"]["conditions"] == ["hunters-mark"]
    assert game.do("pass 2 hours") and game["Orc"]["conditions"] == []


def test_a_higher_slot_summons_more():
    assert len(fight("dnd2014", 'cast Mage "conjure animals" level 5').encounter.creatures) == 5 + 4


def test_some_creatures_fare_worse():
    game = fight("dnd2024", 'cast Mage "divine smite" level 2 on Ghoul')
    assert "4d8" in game.rulings
    game.do("cast Mage shatter on Golem")
    assert "disadvantage from its type (construct)" in game.rulings
    game.do("drop", "total damage Mage=70", 'cast Mage "power word kill" on Orc', "apply")
    assert game["Orc"]["hp"] == 50
    assert game.do('cast Mage "power word kill" on Orc', "apply") and "dead" in game["Orc"]["conditions"]


@each_edition
def test_the_uncharmable_are_not_hypnotised_and_elves_do_not_sleep(rules):
    game = fight(rules, "total save Ghoul=1 Orc=1", 'cast Mage "hypnotic pattern" on Ghoul Orc', "apply")
    assert (game["Ghoul"]["conditions"], game["Orc"]["conditions"]) == (
        [],
        ["hypnotic-pattern", "charmed", "incapacitated"],
    )
    assert game.do("cast Mage sleep on Elf", "apply") and game["Elf"]["conditions"] == []


def test_sacred_flame_ignores_cover():
    scene = """
        map: {size: [8, 1]}
        creatures: [{name: Ann, side: party, spell_dc: 13, at: A1}, {name: Orc, at: C1}, {name: Imp, hp: 9, at: E1}]
        """
    game = play(scene, "total initiative Ann=20", "start", "dice save Imp=12", 'cast Ann "sacred flame" on Imp')
    game.do("dice save Imp=12", 'cast Ann "acid splash" on Imp')
    assert [outcome for outcome, _ in outcomes(game)] == ["failed", "passed"]


@each_edition
def test_three_mirror_images_are_broken_one_by_one(rules):
    game, misses = fight(rules, 'cast Mage "mirror image"'), 0
    while game["Mage"]["conditions"]:
        game.do("heal Mage 9", "total attack Orc=19", "use Orc axe on Mage")
        misses += outcomes(game) == [("miss", 0)]
        game.do("apply")
    assert misses == 3


@each_edition
def test_dispel_magic_needs_a_check_only_above_its_slot(rules):
    game = fight(rules, "cast Orc bless on Orc", "cast Ghoul stoneskin on Orc", "apply", "dice check Mage=9")
    game.do('cast Mage "dispel magic" on Orc', "apply")
    assert [one for one in game["Orc"]["conditions"] if one != "concentrating"] == ["stoneskin"]
    game.do('cast Mage "dispel magic" level 4 on Orc', "apply")
    assert "stoneskin" not in game["Orc"]["conditions"]


@each_edition
def test_a_fire_shield_burns_back(rules):
    game = fight(rules, 'cast Mage "fire shield"', "total attack Orc=19", "use Orc axe on Mage", "total damage Mage=9")
    game.do("apply", "apply")
    assert game["Orc"]["hp"] == 111


@each_edition
def test_a_death_ward_holds_once(rules):
    game = fight(rules, "effect Mage death ward", "damage Mage 45")
    assert (game["Mage"]["hp"], game["Mage"]["conditions"]) == (1, [])


@each_edition
def test_heroism_bolsters_and_haste_leaves_a_lost_turn(rules):
    game = fight(rules, "cast Mage heroism on Orc", "apply", "next")
    assert game["Orc"]["temp_hp"] == 4
    game.do("cast Mage haste on Golem", "apply", "clear Mage concentrating", "next", "next")
    assert (game.state["turn"], game["Golem"]["can_act"]) == ("Golem", "none")
    assert game.do("next") and game["Golem"]["conditions"] == []


def test_guidance_lasts_for_one_skill_in_2024():
    game = fight("dnd2024", "cast Mage guidance on Mage with stealth", "apply", "check Mage stealth")
    assert "from guidance" in game.rulings and "guidance" in game["Mage"]["conditions"]
    assert game.do("check Mage perception") and "guidance" not in game.rulings
