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
