import base64
import io

import creature_samples as samples
import pytest
from creature_samples import modifier, worn
from PIL import Image
from playing import shared_data

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.tools.characters import Class, slots_of


def named(sheet, name):
    return next(action for action in sheet.actions if action.name == name)


@pytest.mark.parametrize(
    ("classes", "revised", "slots"),
    [
        ([("full", 1)], False, [2]),
        ([("full", 9)], False, [4, 3, 3, 3, 1]),
        ([("full", 20)], False, [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([("half", 1)], False, []),
        ([("half", 1)], True, [2]),
        ([("half", 5)], False, [4, 2]),
        ([("third", 7)], False, [4, 2]),
        ([("half", 5), ("full", 1)], False, [4, 2]),
        ([("half", 5), ("full", 1)], True, [4, 3]),
    ],
)
def test_slots_follow_the_classes(classes, revised, slots):
    taken = [Class("", level, progression) for progression, level in classes]
    assert slots_of(taken, revised, Draft({})) == {"slots": dict(enumerate(slots, 1))}


def test_pact_slots_are_of_one_level_and_come_back_sooner():
    assert slots_of([Class("warlock", 11, "pact")], False, Draft({})) == {"slots": {5: 3}, "slots_return": "short"}


def foundry(*items, flags=(), edition="2024", **system):
    """Borin: a fighter 5, with Str +1, Dex +2, Wis +1 and a proficiency bonus of 3."""
    actor = samples.foundry_character()
    actor["items"] += items
    actor["system"] |= {"source": {"rules": edition}, **system}
    return actor | {"flags": {"dnd5e": dict.fromkeys(flags, True)}}


def weapon(formula, sort="martialR"):
    base = {"custom": {"enabled": True, "formula": formula}, "types": ["piercing"]}
    attack = {"type": "attack", "activation": {"type": "action"}, "attack": {"type": {"value": ""}}}
    system = {"type": {"value": sort}, "damage": {"base": base}, "activities": {"a": attack}}
    return {"name": "Bow", "type": "weapon", "system": system}


def feat(name, text="", **system):
    return {"name": name, "type": "feat", "system": {"description": {"value": text}, **system}}


def test_foundry_flags_reach_saves_and_initiative(check):
    check(foundry(flags=["diamondSoul"]), saves={"str": 4, "dex": 5, "con": 4, "int": 2, "wis": 4, "cha": 1})
    assert "initiative-advantage" in check(foundry(flags=["remarkableAthlete"]), initiative=2).features
    assert (
        "initiative-advantage" not in check(foundry(flags=["remarkableAthlete"], edition="2014"), initiative=4).features
    )


@pytest.mark.parametrize(
    ("formula", "damage", "summary"),
    [
        ("2d6min3", "2d6+2", "Each damage die counts as at least 3"),
        ("2d6r<=2", "2d6+2", "Roll again a damage die of 2 or less"),
        ("(@abilities.dex.mod)d8", "2d8+2", ""),
        ("(max(1, @abilities.cha.mod))d8 + @mod", "1d8+2", ""),
        ("(ceil(@details.level / 2))d6", "3d6+2", ""),
    ],
)
def test_foundry_damage_formulas(check, formula, damage, summary):
    bow = named(check(foundry(weapon(formula))), "Bow")
    assert (bow.attack, bow.damage, bow.summary) == (5, damage, summary)


def test_foundry_damage_bonuses_go_by_the_sort_of_attack(check):
    bracers = {"transfer": True, "changes": [{"key": "system.bonuses.rwak.damage", "mode": 2, "value": "+2"}]}
    item = {"name": "Bracers", "type": "equipment", "system": {"equipped": True}, "effects": [bracers]}
    sheet = check(foundry(weapon("1d8"), item, bonuses={"rwak": {"damage": "1d4"}}))
    assert (named(sheet, "Bow").damage, named(sheet, "Gaff").damage) == ("1d8+1d4+4", "1d6+2")


def test_foundry_spells_slots_and_defences(check, read):
    def spell(name, level, **system):
        return {"name": name, "type": "spell", "system": {"level": level, "method": "spell", **system}}

    casting = {"levels": 3, "spellcasting": {"progression": "full", "ability": "wis"}}
    once = {"max": "1", "recovery": [{"period": "lr"}]}
    spells = [spell("Light", 0), spell("Bless", 1, prepared=1), spell("Bane", 1, prepared=0)]
    spells.append(spell("Misty Step", 2, method="innate", uses=once))
    traits = {"dr": {"value": ["poison", "slashing"], "bypasses": ["mgc", "sil"]}, "ci": {"value": ["charmed"]}}
    actor = foundry({"name": "Cleric", "type": "class", "system": casting}, *spells, traits=traits | {"size": "sm"})
    sheet = check(
        actor, level=8, size="small", spells=("Light", "Bless"), slots={1: 4, 2: 2}, spell_dc=12, spell_attack=4
    )
    assert (sheet.resistances, sheet.condition_immunities) == (
        ("poison", "nonmagical slashing unless silver"),
        ("charmed",),
    )
    assert sheet.innate["Misty Step"].uses == "1/Long Rest"
    assert sheet.is_a("humanoid")
    assert "1 spell that it has not prepared" in read(actor).ignored[0]


def test_class_features_are_left_to_the_rules_at_their_own_classs_level(check):
    wind = feat("Second Wind", "Catch your breath.", activation={"type": "bonus"}, uses={"max": "1", "per": "sr"})
    alone = check(foundry(wind, feat("Extra Attack")))
    assert {"second-wind", "extra-attack"} <= set(alone.features)
    assert named(alone, "Second Wind").is_bare and named(alone, "Second Wind").text == "Catch your breath."
    mixed = check(foundry(wind, feat("Sneak Attack"), {"name": "Rogue", "type": "class", "system": {"levels": 3}}))
    assert (named(mixed, "Second Wind").heal, named(mixed, "Sneak Attack").damage) == ("1d10+5", "2d6")


def test_real_foundry_monsters_resolve(check):
    real = shared_data("creatures") / "foundry"
    archmage, assassin = (
        check((real / f"{file}.json").read_bytes()) for file in ("v5.3-2024-archmage", "v3.3.1-assassin")
    )
    assert (named(archmage, "Multiattack").makes, archmage.innate["Fly"].uses) == ("4 Arcane Burst", "2/Day")
    sword = named(assassin, "Shortsword")
    assert (sword.damage, sword.save, sword.riders[0].dc, sword.riders[0].damage) == ("1d6+3", None, 15, "7d6 poison")


def test_a_picture_in_the_file_is_kept_and_a_link_is_not_followed(check, read):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    url = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    assert check(foundry() | {"img": url}).picture.startswith("data:image/webp")
    assert "only a link" in read(foundry() | {"img": "worlds/ours/borin.png"}).ignored[0]
    assert "damaged" in read(foundry() | {"img": url[:40]}).ignored[0]


def dndbeyond(name, level=5, **definition):
    """Wren: Str -1, Dex +4, Wis +1, and a proficiency bonus of 3."""
    return samples.dndbeyond() | {"classes": [{"id": 7, "level": level, "definition": {"name": name, **definition}}]}


@pytest.mark.parametrize(("sources", "die"), [([], 6), ([{"sourceId": 145}], 8)])
def test_dndbeyond_monks_fight_with_dexterity(check, sources, die):
    club = {
        "name": "Club",
        "attackType": 1,
        "categoryId": 1,
        "damageType": "Bludgeoning",
        "damage": {"diceString": "1d4"},
    }
    sheet = check(dndbeyond("Monk", sources=sources) | {"inventory": [{"equipped": True, "definition": club}]})
    assert [(one.attack, one.damage) for one in sheet.actions] == [(7, f"1d{die}+4")] * 2
    assert named(check(dndbeyond("Cleric") | {"inventory": [{"definition": club}]}), "Club").damage == "1d4-1"


def test_dndbeyond_saves_that_were_set_by_hand(check):
    typed = [(38, 1, 9), (39, 2, 1), (40, 2, 1), (41, 5, 3)]
    values = [{"typeId": kind, "valueId": str(ability), "value": value} for kind, ability, value in typed]
    check(samples.dndbeyond() | {"characterValues": values}, saves={"str": 9, "dex": 6, "wis": 4})


@pytest.mark.parametrize(("note", "ac"), [("A buckler gives only +1", 15), ("Against ranged attacks", 16)])
def test_dndbeyond_penalties_count_unless_their_note_is_a_condition(check, note, ac):
    shield = worn("Buckler", 4, 2)
    shield["definition"]["grantedModifiers"] = [modifier("bonus", "armor-class", -1, restriction=note)]
    check(samples.dndbeyond() | {"inventory": [shield]}, ac=ac)


def test_dndbeyond_spells_and_slots(check):
    def spell(name, level, **more):
        return {"definition": {"name": name, "level": level}, **more}

    cleric = dndbeyond("Cleric", spellCastingAbilityId=5, spellPrepareType=1)
    listed = [spell("Light", 0), spell("Bless", 1, prepared=True), spell("Bane", 1)]
    racial = spell("Darkness", 2, usesSpellSlot=False, limitedUse={"maxUses": 1, "resetType": 2})
    cleric |= {"classSpells": [{"characterClassId": 7, "spells": listed}], "spells": {"race": [racial]}}
    sheet = check(cleric, level=5, spells=("Light", "Bless"), slots={1: 4, 2: 3, 3: 2}, spell_dc=12, spell_attack=4)
    assert sheet.innate["Darkness"].uses == "1/Day"
