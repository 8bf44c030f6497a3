import json

import creature_samples as samples
import pytest
from creature_samples import modifier, worn
from playing import shared_data


def test_real_files_give_the_expected_figures(read):
    real = shared_data("creatures")
    expected = json.loads((real / "expected.json").read_bytes())
    assert expected
    for file, creatures in expected.items():
        imported = read((real / file).read_bytes())
        sheets = {found.sheet.name: dict(found.sheet) for found in imported.creatures}
        assert not imported.skipped
        for figures in creatures:
            assert {field: sheets[figures["name"]][field] for field in figures} == figures, file


@pytest.mark.parametrize("sample", samples.LURKERS)
def test_every_format_gives_the_same_monster(check, read, sample):
    figures = {"hp": 27, "ac": 16, "dex": 14, "stealth": 6, "perception": 3, "passive_perception": 13, "insight": 1}
    sheet = check(sample(), **figures, deception=-2, speed=25, speeds={"swim": 40}, darkvision=60, challenge="1/2")
    trait, gaff, *_ = sheet.actions
    assert set(sheet.features) == {"noisy-armor", "keen-hearing"}
    assert (trait.kind, trait.text) == ("trait", "It hears a reed bend.")
    assert (gaff.attack, gaff.damage, gaff.damage_type) == (4, "1d6+2", "piercing")
    assert not read(sample()).creatures[0].player


@pytest.mark.parametrize("wrap", [lambda one: [one], lambda one: {"results": [one]}, lambda one: {"monster": [one]}])
def test_lists_and_wrappers_are_opened(check, wrap):
    check(wrap(samples.five_etools()), name="Fen Lurker")


def test_a_code_fence_is_taken_off(check):
    check(f"```json\n{json.dumps(samples.five_etools())}\n```\n", name="Fen Lurker")


def test_one_bad_entry_is_named_and_loses_no_other(read):
    good = samples.five_etools()
    imported = read({"monster": [good | {"name": "Broken", "dex": "nimble"}, good, {"name": "Empty"}]})
    assert [found.sheet.name for found in imported.creatures] == ["Fen Lurker"]
    assert [(one.key, one.field) for one in imported.skipped] == [("Broken", "dex"), ("Empty", "")]


@pytest.mark.parametrize(
    ("change", "figures"),
    [
        ({"passive": "15"}, {"passive_perception": 15}),
        ({"passive": None}, {"passive_perception": 13}),
        ({"ac": [12, {"ac": 15, "condition": "with a charm"}]}, {"ac": 12, "features": ("keen-hearing",)}),
        ({"speed": 40}, {"speed": 40}),
        ({"speed": {"fly": 50}}, {"speed": 0, "speeds": {"fly": 50}}),
        ({"initiative": 7}, {"initiative": 7}),
        ({"initiative": {"proficiency": 2}, "cr": {"cr": "9"}}, {"initiative": 10}),
        ({"hp": {"special": "40 + 10 for each level"}}, {"hp": 40}),
    ],
)
def test_5etools_shapes(check, change, figures):
    check(samples.five_etools() | change, **figures)


def test_5etools_tags_become_words(check):
    mud = check(samples.five_etools()).actions[-1]
    assert (mud.name, mud.uses, mud.dc, mud.save) == ("Mud", "Recharge 5-6", 11, "dex")
    assert mud.text == "A DC 11 Dexterity save, or it is blinded."


def test_5etools_copies_come_from_the_file_or_the_bestiary(read):
    drop_mud = {"action": {"mode": "removeArr", "names": "Mud {@recharge 5}"}}
    copies = [
        {"name": "Fen Chief", "hp": {"average": 50}, "_copy": {"name": "Fen Lurker", "_mod": drop_mud}},
        {"name": "Snitch", "_copy": {"name": "Goblin", "source": "MM"}},
        {"name": "Lost", "_copy": {"name": "Nobody Knows"}},
        {"name": "Ping", "_copy": {"name": "Pong"}},
        {"name": "Pong", "_copy": {"name": "Ping"}},
    ]
    imported = read({"monster": [samples.five_etools(), *copies]})
    _, chief, snitch = (found.sheet for found in imported.creatures)
    assert (chief.hp, chief.stealth, [action.name for action in chief.actions]) == (50, 6, ["Keen Hearing", "Gaff"])
    assert (snitch.hp, snitch.features) == (7, ("nimble-escape",))
    assert [one.key for one in imported.skipped] == ["Lost", "Ping", "Pong"]


def test_improved_initiative_adds_its_modifier_to_dexterity(check):
    block = samples.improved_initiative()
    check(block, initiative=3)
    del block["InitiativeModifier"]
    check(block, initiative=2)


def test_improved_initiative_takes_what_was_typed_loosely(check):
    typed = {"Skills": [{"Name": "Ｓtealth.", "Modifier": "+6"}], "AC": {"Value": 16, "Notes": "scale\u00a0mail"}}
    check(samples.improved_initiative() | typed, stealth=6, features=("noisy-armor", "keen-hearing"))


def test_improved_initiative_backup(read):
    block = samples.improved_initiative()
    backup = {
        "ImprovedInitiative.Creatures": '["a"]',
        "ImprovedInitiative.Creatures.a": json.dumps(block),
        "ImprovedInitiative.PersistentCharacters": '["b"]',
        "ImprovedInitiative.PersistentCharacters.b": json.dumps({"Name": "Wren", "CurrentHP": 2, "StatBlock": block}),
    }
    found = [(one.sheet.name, one.sheet.hp, one.player) for one in read(backup).creatures]
    assert found == [("Wren", 27, True), ("Fen Lurker", 27, False)]


def test_open5e_v2_states_its_initiative(check):
    check(samples.open5e_v2(), initiative=5)


def test_foundry_old_files_keep_it_all_under_data(check):
    check(json.dumps(samples.foundry_npc()).replace('"system"', '"data"'), ac=16, stealth=6)


def test_foundry_character_takes_what_is_null_from_its_class_and_race(check, read):
    check(samples.foundry_character(), hp=37, speed=25, darkvision=120, stealth=8)
    assert read(samples.foundry_character()).creatures[0].player


@pytest.mark.parametrize(
    ("flag", "rules", "figures"),
    [
        ("initiativeAlert", "dnd2014", {"initiative": 7}),
        ("initiativeAlert", "dnd2024", {"initiative": 5}),
        ("jackOfAllTrades", "dnd2014", {"initiative": 3, "deception": -1, "stealth": 8}),
        ("observantFeat", "dnd2014", {"passive_perception": 19, "perception": 4}),
    ],
)
def test_foundry_flags(check, flag, rules, figures):
    check(samples.foundry_character() | {"flags": {"dnd5e": {flag: True}}}, rules, **figures)


@pytest.mark.parametrize(
    ("formula", "initiative"),
    [("@prof * 2", 6), ("floor(@prof / 2) + @abilities.wis.mod", 4), ("1d4", 2), ("exit(1)", 2), ("9**9**9", 2)],
)
def test_foundry_formulas_are_worked_out_and_never_run(read, formula, initiative):
    actor = samples.foundry_npc()
    actor["system"]["attributes"]["init"]["bonus"] = formula
    imported = read(actor)
    assert imported.creatures[0].sheet.initiative == initiative
    assert any(formula in note for note in imported.ignored) == (initiative == 2)


@pytest.mark.parametrize(("equipped", "ac"), [(True, 17), (False, 16)])
def test_foundry_effects_count_while_their_item_is_worn(check, equipped, ac):
    actor = samples.foundry_npc()
    effect = {"transfer": True, "changes": [{"key": "system.attributes.ac.bonus", "mode": 2, "value": "+1"}]}
    actor["items"].append({"name": "Ring", "type": "equipment", "system": {"equipped": equipped}, "effects": [effect]})
    check(actor, ac=ac)


@pytest.mark.parametrize("wrap", [lambda one: one, lambda one: {"success": True, "data": one}])
def test_dndbeyond_derives_every_figure(check, wrap):
    figures = {"dex": 18, "initiative": 4, "stealth": 10, "perception": 4, "passive_perception": 14, "insight": 1}
    sheet = check(wrap(samples.dndbeyond()), **figures, hp=38, ac=16, speed=35, darkvision=60)
    assert sheet.features == ("cunning-action",)
    assert [(one.name, one.attack, one.damage, one.text) for one in sheet.actions] == [
        ("Dagger", 7, "1d4+4", ""),
        ("Cunning Action", None, "", "Quick feet."),
    ]


@pytest.mark.parametrize(
    ("change", "figures"),
    [
        ({"overrideHitPoints": 50}, {"hp": 50}),
        ({"overrideStats": [{"id": 2, "value": 10}]}, {"dex": 10, "ac": 12}),
        ({"bonusStats": [{"id": 3, "value": 2}]}, {"con": 16, "hp": 43}),
        ({"inventory": [worn("Half Plate", 2, 15, 2)]}, {"ac": 17, "features": ("cunning-action", "noisy-armor")}),
        ({"inventory": [worn("Splint", 3, 17), worn("Shield", 4, 2)]}, {"ac": 19}),
        ({"inventory": [worn("Splint", 3, 17, 2) | {"equipped": False}]}, {"ac": 14, "features": ("cunning-action",)}),
        ({"feats": [{"definition": {"name": "Alert"}}]}, {"features": ("cunning-action", "alert")}),
    ],
)
def test_dndbeyond_overrides_and_gear(check, change, figures):
    check(samples.dndbeyond() | change, **figures)


@pytest.mark.parametrize(
    ("extra", "figures"),
    [
        (modifier("bonus", "initiative", 5), {"initiative": 9}),
        (modifier("bonus", "hit-points-per-level", 2), {"hp": 48}),
        (modifier("bonus", "passive-perception", 5), {"passive_perception": 19, "perception": 4}),
        (modifier("half-proficiency", "ability-checks"), {"insight": 2, "stealth": 10}),
        (modifier("set-base", "darkvision", 120), {"darkvision": 120}),
        (modifier("bonus", "speed", 10), {"speed": 45}),
        (modifier("set", "unarmored-armor-class", statId=3), {"ac": 16}),
    ],
)
def test_dndbeyond_modifiers(check, extra, figures):
    character = samples.dndbeyond() | {"inventory": []}
    character["modifiers"]["feat"].append(extra)
    check(character, **figures)


@pytest.mark.parametrize(("equipped", "attuned", "ac"), [(True, True, 17), (True, False, 16), (False, True, 16)])
def test_dndbeyond_items_count_when_equipped_and_attuned(check, equipped, attuned, ac):
    character = samples.dndbeyond()
    cloak = {"id": 9, "name": "Cloak", "canAttune": True}
    character["inventory"].append({"equipped": equipped, "isAttuned": attuned, "definition": cloak})
    character["modifiers"]["item"].append(modifier("bonus", "armor-class", 1, componentId=9))
    check(character, ac=ac)


def test_dndbeyond_tags_become_words(check):
    character = samples.dndbeyond()
    character["feats"] = [{"definition": {"name": "Trip", "description": "It falls [condition]prone[/condition]."}}]
    assert check(character).actions[-1].text == "It falls prone."


def test_5etools_lairs_come_from_the_same_file(check, read):
    monster = samples.five_etools() | {"legendaryGroup": {"name": "Fen", "source": "Ours"}}
    lair = {"name": "Fen", "lairActions": ["One of:", {"type": "list", "items": ["Mist rises.", "Reeds grab."]}]}
    sheet = check({"monster": [monster], "legendaryGroup": [lair]})
    assert "lair-actions" in sheet.features and sheet.actions[-1].text == "One of:\nMist rises.\nReeds grab."
    assert "its lair, which is in another file" in read(monster).ignored[0]


def test_a_thrown_weapon_has_a_reach_and_a_range(check):
    character, actor = samples.dndbeyond(), samples.foundry_npc()
    character["inventory"][1]["definition"] |= {"properties": [{"name": "Thrown"}], "range": 20, "longRange": 60}
    actor["items"][2]["system"]["range"] = {"value": 20, "long": 60, "units": "ft"}
    assert check(character).actions[0].reach == check(actor).actions[1].reach == "reach 5 ft or range 20/60 ft"
