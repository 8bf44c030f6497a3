import json

import pytest
from playing import shared_data

from ambuscade.content.characters import LEVELS, ready_made_party, stand_in
from ambuscade.content.spells import BuiltInSpells

EDITIONS = ["dnd2014", "dnd2024"]


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(
    ("level", "hp", "ac", "first_attacks", "dc"),
    [
        (1, [13, 10, 12, 7], [19, 14, 17, 13], [5, 5, 3, 5], 13),
        (3, [31, 24, 30, 17], [19, 15, 17, 13], [5, 5, 3, 5], 13),
        (5, [49, 38, 48, 27], [20, 16, 18, 13], [7, 7, 4, 6], 15),
        (10, [104, 83, 93, 52], [21, 17, 18, 13], [9, 9, 5, 7], 17),
    ],
)
def test_the_figures_are_those_worked_out_on_paper(rules, level, hp, ac, first_attacks, dc):
    party = ready_made_party(level, rules)
    assert [one.hp for one in party] == hp
    assert [one.ac for one in party] == ac
    assert [one.actions[0].attack for one in party] == first_attacks
    assert [one.spell_dc for one in party] == [None, None, dc, dc]


def test_the_rogue_is_an_expert_sneak_and_lookout():
    rogue = stand_in(5, "dnd2014", "rogue")
    assert (rogue.stealth, rogue.passive_perception, rogue.initiative, rogue.size) == (10, 17, 4, "small")


def test_features_come_at_their_level_in_their_edition():
    assert "extra-attack" not in stand_in(3, "dnd2014").features
    assert "extra-attack" in stand_in(5, "dnd2014").features
    assert "reliable-talent" not in stand_in(10, "dnd2014", "rogue").features
    assert "reliable-talent" in stand_in(10, "dnd2024", "rogue").features


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("level", LEVELS)
def test_casters_have_spells_for_every_slot_and_none_beyond(rules, level):
    for caster in ready_made_party(level, rules)[2:]:
        assert {BuiltInSpells().find(name, rules).level for name in caster.spells} == {0, *caster.slots}
        assert max(caster.slots) == (level + 1) // 2


def test_a_stand_in_has_the_nearest_level():
    assert [stand_in(level, "dnd2024").level for level in (0, 2, 4, 7, 8, 20)] == [1, 1, 3, 5, 10, 10]


@pytest.mark.parametrize("year", ["2014", "2024"])
def test_weapons_have_the_srds_dice(year):
    # These weapons are alike in both editions, and the 2014 transcription has the shortsword's type wrong.
    rows = json.loads(shared_data("srd", "open5e-2024", "Weapon.json").read_bytes())
    weapons = {row["fields"]["name"]: row["fields"] for row in rows}
    attacks = [action for one in ready_made_party(10, f"dnd{year}") for action in one.actions if action.is_attack]
    assert len(attacks) == 7
    for attack in attacks:
        ((dice, kind),), weapon = attack.parts, weapons[attack.name]
        assert (dice.partition("+")[0], kind) == (weapon["damage_dice"], weapon["damage_type"])


@pytest.mark.parametrize(
    ("level", "role", "hp", "ac", "saves", "maneuvers", "attack"),
    [
        (1, "fighter", 13, (18, 11, 17), (4, 1, 1), (4, 15), "+5 1d8+3"),
        (1, "rogue", 11, (16, 14, 13), (3, 6, 2), (-1, 12), "+4 1d4"),
        (1, "cleric", 11, (16, 10, 16), (4, 0, 5), (2, 12), "+2 1d8+2"),
        (1, "wizard", 8, (12, 12, 10), (1, 2, 3), (-1, 11), "-1 1d4-1"),
        (3, "fighter", 31, (23, 12, 21), (6, 3, 5), (6, 18), "+8 1d8+3"),
        (3, "rogue", 27, (17, 14, 14), (5, 8, 4), (1, 14), "+8 1d4"),
        (5, "fighter", 49, (26, 13, 24), (7, 3, 5), (9, 22), "+12 1d8+8"),
        (5, "rogue", 43, (22, 17, 17), (5, 10, 4), (2, 18), "+10 1d4+1"),
        (5, "cleric", 48, (20, 11, 20), (7, 2, 9), (5, 16), "+6 1d8+3"),
        (5, "wizard", 37, (13, 13, 11), (3, 4, 6), (1, 14), "+1 1d4-1"),
        (10, "fighter", 94, (30, 14, 27), (12, 8, 9), (16, 30), "+22/+17 1d8+12"),
        (10, "rogue", 83, (27, 19, 20), (9, 17, 11), (6, 24), "+17/+12 1d4+2"),
        (10, "cleric", 93, (24, 11, 24), (12, 6, 16), (9, 20), "+12/+7 1d8+4"),
        (10, "wizard", 72, (15, 14, 12), (7, 9, 11), (4, 18), "+4 1d4-1"),
    ],
)
def test_pathfinders_figures_are_those_worked_out_on_paper(level, role, hp, ac, saves, maneuvers, attack):
    one = stand_in(level, "pf1", role)
    weapon = one.actions[0]
    assert (one.hp, (one.ac, one.touch_ac, one.flat_footed_ac), (one.cmb, one.cmd)) == (hp, ac, maneuvers)
    assert tuple(one.saves[ability] for ability in ("con", "dex", "wis")) == saves
    assert f"{'/'.join(f'{bonus:+}' for bonus in (weapon.attack, *weapon.iteratives))} {weapon.parts[0].dice}" == attack


@pytest.mark.parametrize(
    ("level", "cleric", "wizard"),
    [(1, [3], [2]), (3, [4, 3], [3, 2]), (5, [5, 4, 3], [4, 3, 2]), (10, [7, 7, 5, 5, 4], [6, 6, 4, 4, 3])],
)
def test_pathfinders_casters_have_bonus_and_domain_slots_and_spells_for_each(level, cleric, wizard):
    for caster, slots in zip(ready_made_party(level, "pf1")[2:], (cleric, wizard), strict=True):
        assert list(caster.slots.values()) == slots
        assert {BuiltInSpells().find(name, "pf1").level_for(caster) for name in caster.spells} == {0, *caster.slots}


def test_pathfinders_rogue_sneaks_and_its_fighter_clanks():
    fighter, rogue, *_ = ready_made_party(5, "pf1")
    assert (rogue.stealth, rogue.perception, rogue.initiative, fighter.stealth) == (16, 11, 8, -4)
