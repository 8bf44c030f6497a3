import io
import runpy
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playing import shared_data
from stat_block_layouts import LAYOUTS

from ambuscade.formats.importers.draft import RULED_SKILLS
from ambuscade.formats.importers.prose.text import Entry
from ambuscade.model import limits
from ambuscade.model.errors import BadInput

HAG = """Fen Witch
Medium fey, neutral evil
Armor Class 14 (scale mail)
Hit Points 45 (7d8 + 14)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 11 (+0) 13 (+1) 15 (+2)
Saving Throws Wis +3
Skills Perception +3, Stealth +5
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Condition Immunities charmed
Senses darkvision 60 ft., passive Perception 13
Languages Sylvan
Challenge 3 (700 XP)
Innate Spellcasting. Her spellcasting ability is Charisma (spell save DC 12).
At will: fog cloud
2/day each: hold person, sleep
Actions
Multiattack. The witch makes two attacks: one with its flail and one with its nails.
Flail. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage.
Nails. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage.
Marsh Fog (Recharge 5–6). Each creature in a 15-foot cone must make a DC 12 Constitution saving throw, taking 10 (3d6) poison damage on a failed save, or half as much on a success.
"""  # noqa: E501


def essence(sheet):
    """All but the wording, and what a layout is free to list or to order."""
    figures = sheet.model_dump(exclude={"actions": {"__all__": {"text"}}})
    figures["skills"] = {skill: bonus for skill, bonus in sheet.skills.items() if skill not in RULED_SKILLS}
    return figures | {"features": set(sheet.features)}


@pytest.fixture
def witch(check):
    return check(HAG)


def test_a_pasted_stat_block_resolves_like_a_built_in_one(witch, read):
    _, multiattack, flail, _, fog = witch.actions
    assert (witch.name, witch.ac, witch.hp, witch.stealth, witch.saves) == ("Fen Witch", 14, 45, 5, {"wis": 3})
    assert (witch.resistances[:2], witch.condition_immunities) == (("cold", "nonmagical bludgeoning"), ("charmed",))
    assert (witch.innate["Hold Person"].uses, witch.spell_dc, witch.features) == ("2/Day", 12, ("noisy-armor",))
    assert (multiattack.makes, flail.span.melee, flail.parts) == ("Flail + Nails", 10, (("1d8+3", "bludgeoning"),))
    assert (fog.area[:2], fog.save, fog.on_save, fog.limit.recharge) == (("cone", 15), "con", "half", 5)
    assert (read(HAG).ignored, read(HAG).assumed, read(HAG).creatures[0].player) == ((), (), False)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(witch, check, layout):
    write, how = LAYOUTS[layout]
    entries = [Entry(f"{one.name} ({one.uses})".removesuffix(" ()"), one.text, one.kind) for one in witch.actions]
    assert essence(check(write(witch, entries, "plate", **how))) == essence(witch)


@pytest.fixture(scope="module")
def srd():
    source = shared_data("srd")
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "build_bestiary.py"))
    return {int(year): [creature[:2] for creature in script["creatures"](source, year)] for year in script["EDITIONS"]}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_srd_creature_reads_back_from_its_editions_layouts(srd, read, layout):
    write, how = LAYOUTS[layout]
    creatures = srd[int(layout[-4:])]
    texts = [
        write(sheet, [one for one in entries if one.text], "plate" * ("noisy-armor" in sheet.features), **how)
        for sheet, entries in creatures
    ]
    imported = read("\n\n".join(texts))
    assert (imported.skipped, imported.ignored, imported.assumed) == ((), (), ())
    for found, (sheet, _) in zip(imported.creatures, creatures, strict=True):
        assert essence(found.sheet) == essence(sheet)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("Fen Witch", "FEN WITCH").replace("Actions", "A CTIONS"),
        lambda text: text.replace("Armor Class ", "Armor Class\n").replace("Hit Points ", "Hit Points\n"),
        lambda text: text.replace("Armor Class ", "AC: ").replace("\nHit Points ", ", HP: "),
        lambda text: text.replace("Class 14", "Class\t14").replace(") 1", ")\t1"),
        lambda text: text.replace("bludgeoning damage", "bludgeon-\ning damage"),
        lambda text: text.replace("Nails. Melee", "117\nNails. Melee"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("STR DEX CON INT WIS CHA\n", ""),
        lambda text: text.replace("Marsh Fog", "\x1b[31mMarsh Fog\x1b[0m"),
        lambda text: f"```\n{text}```",
        lambda text: "".join(f"<p>{line}</p>\n" for line in text.splitlines()),
    ],
)
def test_the_marks_of_copying_make_no_difference(witch, check, change):
    assert essence(check(change(HAG))) == essence(witch)


def test_a_longer_document_has_its_unused_lines_marked(witch, read):
    block = HAG.replace("Languages Sylvan", "Languages Sylvan\n**Morale** flees early")
    imported = read(
        f"# The fen\n\nNobody goes there.\n\n{block}\nShe keeps eels.\n\n## Treasure\n\nGold. Some of it.\n"
    )
    assert [essence(found.sheet) for found in imported.creatures] == [essence(witch)]
    unused = ["# The fen", "Nobody goes there.", "**Morale** flees early", "She keeps eels.", "## Treasure"]
    assert [line.text for line in imported.lines if not line.used] == [*unused, "Gold. Some of it."]
    assert {line.key for line in imported.lines if "Flail" in line.text} == {"Fen Witch"}
    assert imported.ignored == ("Fen Witch: the text `Morale flees early`",)


def test_notes_typed_by_hand_are_read(check):
    notes = """Name: Rat King
Size: Small
Type: beast
AC: 13
HP: 30
Str 12, Dex 15, Con 12, Int 3, Wis 10, Cha 4
Bite: +4 to hit, 1d8+2 piercing
Squeal (recharge 5-6): DC 12 Wis save or frightened for 1 minute
***Kick*** +4 to hit. Hit: 5 (1d6 + 2)
"""
    bite, squeal, kick = check(notes, name="Rat King", type="Small beast", ac=13, hp=30, dex=15).actions
    assert (bite.kind, bite.parts, kick.name, kick.damage) == ("action", (("1d8+2", "piercing"),), "Kick", "1d6+2")
    assert (squeal.kind, squeal.effects[0].name, squeal.effects[0].rounds) == ("action", "frightened", "10")


def test_a_name_need_not_be_in_capitals_and_a_lost_one_is_flagged(check, read):
    assert check(HAG.replace("Marsh Fog (Recharge 5–6)", "Marsh fog")).actions[-1].name == "Marsh fog"
    assert "a second attack inside `Flail`" in read(HAG.replace("Nails. ", "")).ignored[0]


def test_an_attack_in_another_language_is_flagged(read):
    imported = read(HAG + "Mordisco. Ataque con arma: +4 al ataque. Impacto: 5 (1d6 + 2) de daño perforante.")
    assert imported.ignored == ("Fen Witch: the figures in `Mordisco`, which stays as text",)


def test_what_is_missing_is_said(read):
    assert "its name is missing" in read(HAG.partition("\n")[2]).skipped[0].reason
    assert "a score of 10 for Wis, Cha" in read(HAG.replace(" 13 (+1) 15 (+2)", "")).assumed[0]


def test_a_spreadsheet_on_its_side_is_no_stat_block(read):
    assert [found.player for found in read("Name\tAnn\tBo\nAC\t15\t12\nHP\t27\t9\n").creatures] == [True, True]


OBSIDIAN = """Notes on the fen.

```statblock
image: [[witch.png]]
name: Fen Witch
size: Medium
type: fey
ac: 14
hp: 45
hit_dice: 7d8 + 14
speed: 30 ft., swim 40 ft.
stats: [16, 12, 14, 11, 13, 15]
saves:
  - wisdom: 3
skillsaves:
  - stealth: 5
damage_resistances: cold
condition_immunities: "[charmed](rules/conditions.md#Charmed)"
senses: darkvision 60 ft., passive Perception 13
cr: 3
spells:
  - Her spellcasting ability is Charisma (spell save DC 12).
  - 1st level (2 slots): fog cloud, sleep
actions:
  - name: Flail
    desc: "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage."
```
"""
FIGHT_CLUB = """<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><monster><name>Fen Witch</name><size>M</size><type>fey, our book</type>
<ac>14 (leather)</ac><hp>45 (7d8+14)</hp><speed>30 ft., swim 40 ft.</speed>
<str>16</str><dex>12</dex><con>14</con><int>11</int><wis>13</wis><cha>15</cha>
<save>Wis +3</save><skill>Perception +3</skill><skill>Stealth 5</skill><resist>cold</resist><immune/>
<conditionImmune>charmed</conditionImmune><senses>darkvision 60 ft.</senses><passive>13</passive><cr>3</cr>
<trait><name>Spellcasting</name><text>Her spellcasting ability is Charisma (spell save DC 12).</text>
<text>• 1st level (2 slots): fog cloud, sleep</text></trait>
<action><name>Flail</name><text>Melee Weapon Attack: +5 to hit, reach 10 ft., one target.</text>
<text>Hit: 7 (1d8 + 3) bludgeoning damage.</text><attack>Flail|5|1d8+3</attack></action>
<spells>Fog Cloud, Sleep</spells><slots>2,0,0</slots></monster></compendium>
"""
API = {
    **{"name": "Fen Witch", "size": "Medium", "type": "fey", "hit_points": 45, "hit_points_roll": "7d8+14"},
    **{"strength": 16, "dexterity": 12, "constitution": 14, "intelligence": 11, "wisdom": 13, "charisma": 15},
    "armor_class": [{"type": "armor", "value": 14, "armor": [{"name": "Leather Armor"}]}],
    "speed": {"walk": "30 ft.", "swim": "40 ft.", "hover": False},
    "proficiencies": [
        {"value": 3, "proficiency": {"name": "Saving Throw: WIS"}},
        {"value": 5, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "damage_resistances": ["cold"],
    "condition_immunities": [{"index": "charmed", "name": "Charmed"}],
    "senses": {"darkvision": "60 ft.", "passive_perception": 13},
    "challenge_rating": 3,
    "special_abilities": [
        {"name": "Spellcasting", "desc": "(spell save DC 12)\n- 1st level (2 slots): fog cloud, sleep"}
    ],
    "actions": [{"name": "Flail", "desc": "+5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage."}],
}


@pytest.mark.parametrize("file", [OBSIDIAN, FIGHT_CLUB, API], ids=["Obsidian", "Fight Club", "API"])
def test_other_tools_give_the_same_figures(check, read, file):
    figures = {"ac": 14, "hp": 45, "hit_dice": "7d8+14", "type": "Medium fey", "strength": 16, "saves": {"wis": 3}}
    figures |= {"speeds": {"swim": 40}, "stealth": 5, "darkvision": 60, "passive_perception": 13, "challenge": "3"}
    figures |= {"resistances": ("cold",), "condition_immunities": ("charmed",), "spell_dc": 12}
    flail = check(file, **figures, slots={1: 2}, spells=("Fog Cloud", "Sleep")).actions[-1]
    assert (flail.attack, flail.reach, flail.parts) == (5, "reach 10 ft", (("1d8+3", "bludgeoning"),))
    assert read(file).ignored == ()


def test_an_obsidian_block_can_build_on_a_built_in_creature(check):
    boss = check("```statblock\nmonster: Goblin\nname: Snitch\nhp: 12\n```", name="Snitch", hp=12, ac=15, stealth=6)
    assert boss.actions[-1].name == "Shortbow"


def test_the_apis_usage_becomes_a_limit(check):
    fog = {"name": "Fog", "desc": "", "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5}}
    assert check(API | {"actions": [fog]}).actions[-1].uses == "Recharge 5-6"


def portfolio(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_hero_lab_portfolio_gives_its_characters_and_their_pictures(read):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(picture, "PNG")
    xml = '<document><character role="pc"><images><image filename="1.png"/></images></character></document>'
    files = {"statblocks_text/1_Fen.txt": HAG, "statblocks_xml/1_Fen.xml": xml, "images/1.png": picture.getvalue()}
    imported = read(portfolio(**files, **{"statblocks_text/2_Car.txt": "Handling 3"}))
    (found,) = imported.creatures
    assert (found.sheet.hp, found.player, found.sheet.picture[:15]) == (45, True, "data:image/webp")
    assert [one.key for one in imported.skipped] == ["2_Car"]


LAUGHS = (
    '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><monster><name>&b;</name></monster>'
)
REFUSED = {
    "declares entities": lambda: LAUGHS,
    "holds no Fight Club monster": lambda: '<?xml version="1.0"?><recipes/>',
    "XML is broken at line 6": lambda: FIGHT_CLUB[:500],
    "too large once it is unpacked": lambda: portfolio(
        **{"statblocks_text/1.txt": b" " * (2 * limits.CREATURE_FILE_BYTES + 1)}
    ),
    "not a whole Hero Lab portfolio": lambda: portfolio(**{"statblocks_text/1.txt": HAG})[:-40],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bombs_and_broken_files_are_refused_with_their_cause(read, cause):
    with pytest.raises(BadInput, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize("whole", [HAG, OBSIDIAN, FIGHT_CLUB], ids=["text", "Obsidian", "Fight Club"])
def test_damaged_text_raises_nothing_else(read, whole):
    random, accepted = Random(1), 0
    scraps = [*"\n()[]*_:.,/|-+<>&§{}", "999999", " 0 ", "d0", "DC ", " or ", "Hit: ", "\n\n", "ft.", "\x00", "٣"]
    for _ in range(250):
        text = whole
        for _ in range(random.randint(1, 5)):
            at, other = random.randrange(len(text)), random.randrange(len(text))
            text = (
                text[:at] + random.choice([*scraps, *[text[other : other + 40]] * 9]) + text[at + random.randrange(9) :]
            )
        with suppress(BadInput):
            accepted += len(read(text).creatures)
    assert accepted > 10


ADMONITION = """```ad-statblock
title: Reaper <!-- rated by eye -->
*Medium humanoid, Neutral Evil*

- **Armor Class** 17
- **Hit Points** 27 (`6d8`)

## Actions

***Scythe.*** *Melee Attack Roll:* `dice:1d20+7|noform|text(+7)`, reach 10 ft. *Hit:* `dice:1d10+4|avg|text(9)`
(`1d10 + 4`) Slashing damage plus `dice:2d10|avg|text(11)` (`2d10`) Necrotic damage.

***Ash.*** DC 14 Dex save, 7 (2d6) fire damage on fail, half on success.
```"""


def test_obsidians_titles_comments_and_dice_roller_are_read_as_they_show(check):
    scythe, ash = check(ADMONITION, name="Reaper").actions
    assert (scythe.attack, scythe.reach, scythe.damage) == (7, "reach 10 ft", "1d10+4+2d10")
    assert (ash.dc, ash.on_save) == (14, "half")


def test_yaml_tags_on_numbers_are_passed_over(check):
    check('```statblock\n"name": "Imp"\n"ac": !!int "16"\n"hp": !!int "9"\n```', ac=16, hp=9)
