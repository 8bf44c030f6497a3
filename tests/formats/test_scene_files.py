import json
from io import BytesIO
from zipfile import ZipFile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ambuscade import Table
from ambuscade.content.bestiary import BuiltIn
from ambuscade.content.characters import ready_made_party
from ambuscade.formats.scene import read_scene, read_scene_file, write_scene
from ambuscade.formats.scene.drawing import Drawing
from ambuscade.formats.scene.reading import Heading
from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import FIELDS
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RULES_IDS, Options
from ambuscade.model.square import Square
from ambuscade.storage import Carried

CAMP = """\
name: The bandit camp
rules: dnd2024
options: {stealth_check: group}
light: dim
quiet: true
alarm: J2
plan: [Søren, Borin]
map:
  size: [10, 5]
  walls: [[[5, 0], [5, 2]], [[5, 3], [5, 5]]]
  doors: [[[5, 2], [5, 3]]]
  locked: [[[5, 2], [5, 3]]]
  cover: [B2]
  hazards: [D4]
  lights: [{at: H3, bright: 20, dim: 40}]
creatures:
  - {name: "Søren", side: party, dex: 18, stealth: 7, features: [cunning-action], at: A1}
  - name: Borin
    side: party
    stealth: -1
    passive_perception: 13
    speed: 25
    at: A2
  - {base: Bandit, count: 2, at: [G1, G5], patrol: [G1, J1, J5, G5]}
  - {name: Chief, base: Bandit Captain, asleep: natural, at: I3}
"""


def read(scene, **files):
    data = scene.encode() if isinstance(scene, str) else scene
    return read_scene(data, "camp.yaml", {f"{name}.png": data for name, data in files.items()}, BuiltIn(), Carried())


def fault(scene):
    with pytest.raises(BadInput) as caught:
        read(scene)
    return str(caught.value)


def picture():
    file = BytesIO()
    Image.new("RGB", (100, 50), "green").save(file, "PNG")
    return file.getvalue()


def zipped(**members):
    file = BytesIO()
    with ZipFile(file, "w", 8) as archive:
        for name, data in members.items():
            archive.writestr(f"{name}.yaml", data)
    return file.getvalue()


def test_every_field_is_read():
    camp = read(CAMP).encounter
    soren, borin, _, bandit, chief = camp.creatures.values()
    assert (camp.name, camp.rules, camp.setting.light, camp.setting.quiet) == (
        "The bandit camp",
        "dnd2024",
        "dim",
        True,
    )
    assert (camp.options.stealth_check, camp.plan, camp.setting.alarm.at) == (
        "group",
        (soren.id, borin.id),
        Square(9, 1),
    )
    assert (soren.sheet.initiative, soren.sheet.stealth, borin.sheet.perception) == (4, 7, 3)
    assert (bandit.name, bandit.at, bandit.sheet.hp, chief.asleep) == ("Bandit 2", Square(6, 4), 11, "natural")
    assert camp.map.walls == ((5, 0, 5, 2), (5, 3, 5, 5))
    assert camp.fixtures.locked == set(camp.map.doors) == {(5, 2, 5, 3)}


AS_SAVED = {
    "Notepad": CAMP.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CAMP.encode("utf-16"),
    "Windows-1252": CAMP.encode("cp1252"),
    "tabs": CAMP.replace("  ", "\t"),
    "unbreakable spaces": CAMP.replace("  ", "\xa0\xa0").replace(": ", ":\xa0"),
    "empty lines": "\n---\n" + CAMP.replace("\n", "  \n\n"),
    "from a chat": f"```yaml\n{CAMP}```\n",
    "from a word processor": CAMP.replace('"Søren"', "“Søren”").replace("  - ", "  – ").replace("-1", "−1"),
    "capitals": CAMP.replace("side: party", "Side: PARTY").replace("passive_perception", "Passive Perception"),
    "as on a sheet": CAMP.replace("stealth: 7", "stealth: +7").replace("25", "25 ft.").replace("18", "18 (+4)"),
    "as it is said": CAMP.replace("dnd2024", "D&D 5e (2024)").replace("[10, 5]", "10x5").replace("true", "Yes"),
    "no brackets": CAMP.replace("[Søren, Borin]", "søren, borin").replace("[cunning-action]", "Cunning Action"),
    "JSON": json.dumps(yaml.safe_load(CAMP), indent=2),
    "zipped": zipped(camp=CAMP),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_scene_as_people_save_it_is_the_same_scene(way):
    assert read(AS_SAVED[way]) == read(CAMP)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("stealth: -1", "stelth: -1", "line 20: `stelth`: did you mean `stealth`?"),
        ("creatures:", "creature:", "line 16: `creature`: did you mean `creatures`?"),
        ("stealth_check", "stealth_chek", "line 3: `stealth_chek`: did you mean `stealth_check`?"),
        ("light: dim", "light: dimm", "line 4: `light`: `dimm` is not a choice; did you mean `dim`?"),
        ("dnd2024", "5e", "line 2: `rules`: `5e` is not a choice; use dnd2014, dnd2024 or pf1"),
        ("base: Bandit,", "base: Bandt,", "line 24: `Bandt`: did you mean `Bandit`?"),
        ("cunning-action", "cuning-action", "line 17: `cuning-action`: did you mean `cunning-action`?"),
        ("Borin]", "Boren]", "line 7: `Boren`: did you mean `Borin`?"),
        ("bright: 20", "brigt: 20", "line 15: `brigt`: did you mean `bright`?"),
        ("at: A2", "at: K2", "line 23: `at`: K2 is off the map, which runs from A1 to J5"),
        ("at: A2", "at: A1", "line 23: `at`: Søren is already at A1"),
        ("speed: 25", "speed: 9 m", "line 22: `speed`: `9 m` is not a whole number"),
        ("speed: 25", "stealth: 2", "line 22: `stealth` is given twice, here and on line 20"),
        ("dex: 18", "dex: +4", "line 17: `dex` is the score, such as 16, and not its modifier"),
        ("dex: 18", "dex:18", "line 17: `dex:18` has no value"),
        ("at: I3}", "at: I3", "line 25: a bracket that opens here is not closed"),
        ("    speed", "   speed", "line 22: this does not line up"),
        ("name: The bandit", "The bandit", "line 1: `The bandit camp` is not a field"),
        ("size: [10, 5]", "file: camp.png", "line 9: `file`: camp.png did not come with the scene"),
    ],
)
def test_an_error_gives_the_file_the_line_and_what_to_do(right, wrong, message):
    assert fault(CAMP.replace(right, wrong)).startswith(f"camp.yaml, {message}")


def test_names_that_yaml_would_convert_stay_as_typed():
    scene = read("creatures: [{name: No}, {name: 007}, {name: 5e-2014}, {name: 1:30}]")
    assert [creature.name for creature in scene.encounter.creatures.values()] == ["No", "007", "5e-2014", "1:30"]


def test_aliases_share_fields():
    scene = read("creatures:\n- &guard {name: Ann, hp: 9}\n- {<<: *guard, name: Bo}")
    assert scene.encounter.named("Bo").hp == 9


def test_a_slip_in_a_side_is_pointed_out():
    assert "Did you mean `party`?" in read("creatures: [{name: Ann, side: partty}]").notices[0]
    assert "Did you mean `foes`?" in read("creatures: [{name: Ann, side: foe}, {name: Bo}]").notices[0]
    assert not read("creatures: [{name: Ann, side: cultists}, {name: Bo, side: monsters}]").notices


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 30}]\n" for n in range(9))
REFUSED = {
    "this scene is empty": "# nothing yet\n",
    "not a text file": bytes(range(256)),
    "saved as rich text": r"{\rtf1\ansi name: Camp}",
    "is a map, not a scene": '{"resolution": {"pixels_per_grid": 70}}',
    "nested more than 12 deep": "map: " + "[" * 1_000_000,
    "at most 1,000,000 values": BOMB,
    "at most 60,000 items in one list": "map: {size: [5, 5], cover: [" + "1," * 900_000 + "]}",
    "at most 20,000 characters": "plan: " + "a," * 11_000,
    "at most 1,000 fields": "".join(f"field{number}: 1\n" for number in range(1001)),
    "needs an `&`": "map: &loop [*loop]",
    "starts with `!`": "name: !!python/name:builtins.print",
    "too large: the most is 5 MB": "#" * (limits.SCENE_FILE_BYTES + 1),
    "big.yaml is too large": zipped(big="#" * 2 * limits.SCENE_FILE_BYTES),
    "exactly one .yaml file": zipped(one=CAMP, two=CAMP),
    "zip file is damaged": zipped(camp=CAMP)[:-30],
    "1000 creatures at most": "creatures: [{name: Rat, count: 600}, {name: Bat, count: 600}]",
    "from 1 to 200 squares": "map: {size: [201, 5]}",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_is_no_scene_or_past_a_limit_is_refused(reason):
    assert reason in fault(REFUSED[reason])


def test_only_a_scene_on_this_computer_can_name_a_file_on_it(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "yard.png").write_bytes(picture())
    (tmp_path / "yard.yaml").write_text(r"map: {file: maps\yard.png, width: 10}", "utf-8")
    yard = read_scene_file(tmp_path / "yard.yaml", BuiltIn(), Carried()).encounter
    assert (yard.name, yard.map.width, yard.map.height) == ("yard", 10, 5)
    assert "did not come with the scene" in fault(f"map:\n  file: {tmp_path / 'maps' / 'yard.png'}")


def test_an_export_opens_as_the_same_encounter():
    camp = read(CAMP.replace("The bandit camp", "'../Camp: part #2'")).encounter
    exported = write_scene(camp, None, Options())
    assert exported.name == "camp-part-2.yaml"
    assert read(exported.data).encounter == camp


DUNGEON = """\
map:
  size: [10, 5]
  walls: [[[5, 0], [5, 5]]]
  difficult: [B2:C3, J5]
  secret_doors: [{line: [[5, 2], [5, 3]], dc: 14}]
  traps:
    - {at: D1:D2, dc: 13, found: true, action: {name: Pit, save: dex, dc: 11, damage: 2d6 bludgeoning, effect: prone}}
  notes: [{at: G3, text: "Wet: mind the step.\\n\\nA second paragraph."}]
  zones:
    - {name: Fog, area: 10 ft sphere, at: H2, obscures: heavily}
    - {name: Steam, area: "20 ft line, 10 ft wide", at: A5, toward: E5,
       strikes: [enter], action: {name: Scald, damage: 1d6}}
creatures:
  - {name: Imp, size: tiny, slots: {1: 2}, innate: {Hunter's Mark: {uses: 1/Day}}, resistances: [cold], at: F1}
"""


def test_a_dungeon_s_marks_are_read_and_written():
    dungeon = read(DUNGEON).encounter
    battlemap, (trap,), (fog, steam) = dungeon.map, dungeon.map.traps, dungeon.fixtures.zones
    assert sorted(map(str, battlemap.difficult)) == ["B2", "B3", "C2", "C3", "J5"]
    assert (battlemap.secret_doors, battlemap.walls) == ((((5, 2, 5, 3), 14),), ((5, 0, 5, 5),))
    assert (len(trap.squares), trap.dc, trap.action.dc, dungeon.fixtures.found_traps) == (2, 13, 11, {trap.at})
    assert battlemap.notes == ((Square(6, 2), "Wet: mind the step.\n\nA second paragraph."),)
    assert (fog.effect.obscures, steam.template.area, steam.action.name) == ("heavily", ("line", 20, 10), "Scald")
    assert list(dungeon.named("Imp").sheet.innate) == ["Hunter's Mark"]
    assert read(write_scene(dungeon, None, Options()).data).encounter == dungeon


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("B2:C3", "B2:K3", "K2 is off the map"),
        ("[[5, 2], [5, 3]], dc", "[[5, 2]], dc", "line 5: `line`: give two points"),
        ("save: dex", "sav: dex", "line 7: `sav`: did you mean `save`?"),
        (" toward: E5,", "", "line 11: a line needs `toward`"),
        ("10 ft sphere", "big", "line 10: `area`: give its size and shape"),
    ],
)
def test_a_fault_in_a_mark_is_named(right, wrong, message):
    assert message in fault(DUNGEON.replace(right, wrong))


@pytest.mark.parametrize("rules", RULES_IDS)
def test_every_built_in_creature_is_written_and_read_back_whole(rules):
    sheets = [*BuiltIn().all(rules), *ready_made_party(10, rules)]
    creatures = {number: Creature(number, sheet.name, sheet, number) for number, sheet in enumerate(sheets, 1)}
    again = read(write_scene(Encounter(rules=rules, creatures=creatures), None, Options()).data).encounter
    for sheet, creature in zip(sheets, again.creatures.values(), strict=True):
        assert creature.sheet == sheet


def test_an_export_carries_its_map_s_picture():
    scene = read(CAMP.replace("size: [10, 5]", "file: yard.png\n  width: 10"), yard=picture())
    (stored,) = scene.pictures.values()
    exported = write_scene(scene.encounter, stored, Options())
    again = read(exported.data)
    assert (exported.name, again.encounter, again.pictures) == ("the-bandit-camp.zip", scene.encounter, scene.pictures)


def opens_or_says_why(scene):
    """Whatever opens can be exported, and opens again as the same."""
    try:
        encounter = read(scene).encounter
    except BadInput as error:
        assert str(error).startswith("camp.yaml")
    else:
        again = read(write_scene(encounter, None, Options()).data).encounter
        assert [(one.name, one.sheet, one.at) for one in again.creatures.values()] == [
            (one.name, one.sheet, one.at) for one in encounter.creatures.values()
        ]


SCRAPS = st.sampled_from([*"[]{}:,-&*!|>'\"#%@?\\\n\t 09A“”\x85\u2028", "<<: ", "---\n", "nan", "1e999", ": ~"])


@settings(max_examples=250)
@given(st.lists(st.tuples(st.integers(0, len(CAMP)), st.integers(0, 6), SCRAPS), min_size=1, max_size=3))
def test_a_mangled_scene_never_raises(edits):
    text = CAMP
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    opens_or_says_why(text)


KEYS = st.sampled_from([*FIELDS, *Heading.model_fields, *Drawing.model_fields, *Options.model_fields])
WORDS = st.sampled_from(["", "0", "-1", "2", "2.5", "9" * 30, "nan", "inf", "A3", "Orc", "party", "true", "x" * 99])
VALUES = st.recursive(
    WORDS | st.text(max_size=4), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2)
)


@settings(max_examples=250)
@given(st.data())
def test_any_value_in_any_field_never_raises(data):
    scene = yaml.safe_load(CAMP)
    places = [
        (scene, Heading.model_fields),
        (scene["map"], Drawing.model_fields),
        (scene["options"], Options.model_fields),
        (scene["creatures"][1], FIELDS),
    ]
    place, fields = places[data.draw(st.integers(0, 3))]
    place[data.draw(st.sampled_from(list(fields)))] = data.draw(VALUES)
    opens_or_says_why(json.dumps(scene))


def test_large_creatures_that_overlap_are_noted_and_not_refused():
    with Table.open() as table:
        table.open_scene_text(b"map: {size: [6, 6]}\ncreatures: [{base: Ogre, at: B2}, {name: Imp, at: C3}]")
        assert table.notices == ("Ogre overlaps Imp, until one of them moves.",)
