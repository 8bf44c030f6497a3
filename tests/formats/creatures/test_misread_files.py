import json
from pathlib import Path

import creature_samples as samples
import pytest

FAULTS = Path(__file__).parent / "faults"
EXPECTED = json.loads((FAULTS / "expected.json").read_bytes())


def sheets(read, file):
    return {found.sheet.name: found.sheet for found in read((FAULTS / file).read_bytes()).creatures}


@pytest.mark.parametrize("file", EXPECTED)
def test_each_gives_its_values(read, file):
    found = sheets(read, file)
    assert not read((FAULTS / file).read_bytes()).skipped
    for figures in EXPECTED[file]:
        assert found[figures["name"]].model_dump(mode="json", include=set(figures)) == figures


def test_prose_columns_become_traits_and_actions(read):
    found = sheets(read, "table-export.csv")
    stubborn, maul = found["Marsh Warden"].actions
    assert (stubborn.kind, maul.attack, maul.parts) == ("trait", 5, (("2d6+3", "bludgeoning"),))
    assert found["Fen Seer"].actions[-1].name == "Staff"


def test_one_cell_can_hold_several_actions(check):
    bite, claw = "Bite. Melee Attack Roll: +3, reach 5 ft. Hit: 1 Piercing damage.", "Claw. Melee Attack Roll: +4."
    assert [one.attack for one in check(f'Name,HP,Actions\nRat,2,"{bite} {claw}"\n').actions] == [3, 4]


def test_a_condition_in_a_list_of_features_is_not_one(check):
    check('Name,HP,Features\nAnn,9,"alert, stunned, guidance"\n', features=("alert",))


def test_flat_damage_and_html_actions_are_read(read):
    assert sheets(read, "5etools-flat-damage.json")["Gnat Lord"].actions[0].parts == (("1", "piercing"),)
    assert sheets(read, "titled-keys.json")["Reed Sneak"].actions[0].parts == (("1d4+2", "piercing"),)


def test_translated_skills_and_senses_are_read(read):
    (dog,) = sheets(read, "ii-spanish.json").values()
    assert (dog.stealth, dog.perception, dog.passive_perception, dog.darkvision, dog.speed) == (4, 3, 13, 60, 40)


def test_what_could_not_be_read_is_flagged(read):
    polish = {"Senses": ["widzenie w ciemności 18 m"], "Skills": [{"Name": "Skradanie", "Modifier": 6}]}
    imported = read(samples.improved_initiative() | polish)
    assert "the sense `widzenie" in imported.ignored[0]
    assert "`skradanie` is not Stealth" in imported.assumed[0]
    crabs = read((FAULTS / "speed-word.csv").read_bytes())
    assert "Mud Crab: the speed `swim`" in crabs.ignored
    assert any("speed is 30 ft" in note and "Mud Crab" in note for note in crabs.assumed)
    assert "`Sneakiness`" in read({"Name": "Rat", "AC": 10, "Hit Points": 2, "Sneakiness": 4}).ignored[0]


def test_pathfinders_columns_are_read(check):
    sheet = "Name,HP,AC,Touch,Flat-Footed,Fort,Ref,Will,BAB,CMB,CMD,DR,SR\n"
    sheet += "Kyra,13,16,10,15,+3,+0,+5,+0,+2 (+6 grapple),12,5/silver,11\n"
    figures = {"touch_ac": 10, "flat_footed_ac": 15, "bab": 0, "cmb": 2, "cmd": 12, "dr": "5/silver", "sr": 11}
    check(sheet, "pf1", **figures, saves={"con": 3, "dex": 0, "wis": 5})
    check((FAULTS / "pf1-bestiary-row.csv").read_bytes(), "pf1", strength=16, hit_dice="3d8+3", perception=8)


def test_a_sheet_says_which_fields_it_gave(read):
    assert read("Name,HP,AC\nWren,27,\n").creatures[0].given == {"name", "hp"}
    assert read(samples.dndbeyond()).creatures[0].given is None
