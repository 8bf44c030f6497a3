"""A D&D Beyond character's weapons as attacks."""

from typing import Any

from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.text import given, reach_text
from ambuscade.formats.importers.tools.dndbeyond.character import Character
from ambuscade.model.words import slug

# The `typeId`s of `characterValues` that belong to an item.
_NAME, _DAMAGE_BONUS, _ATTACK_BONUS, _ATTACK_OVERRIDE, _HEX_WEAPON = 8, 10, 12, 13, 29
_MARTIAL_ARTS_AT = (5, 11, 17)


def weapons_of(character: Character) -> list[dict[str, Any]]:
    """Those in hand come first. One that is only carried can still be drawn."""
    items = sorted(character.root["inventory"], key=lambda item: not item["equipped"])
    weapons: dict[str, dict[str, Any]] = {}
    for item in items:
        weapon = item["definition"]
        if weapon["attackType"] and (weapon["damage.diceString"] or weapon["fixedDamage"]):
            attack = _attack(character, item)
            weapons.setdefault(attack["name"], attack)
    if die := _martial_arts_die(character):
        bonus = max(character.modifier("str"), character.modifier("dex"))
        figures = {
            "reach": "reach 5 ft",
            "damage": f"1d{die}{bonus:+}".removesuffix("+0"),
            "damage_type": "bludgeoning",
        }
        weapons["Unarmed Strike"] = action_in(
            "Unarmed Strike", "", "action", attack=bonus + character.proficiency, **figures
        )
    return list(weapons.values())


def _martial_arts_die(character: Character) -> int:
    """Its sides, or 0 for one who is no monk or wears armour."""
    level = character.level_in("monk")
    if not level or character.armors or character.shields:
        return 0
    return (6 if character.is_revised else 4) + 2 * sum(level >= step for step in _MARTIAL_ARTS_AT)


def _is_monk_weapon(character: Character, weapon: Node, properties: set[str]) -> bool:
    if weapon["isMonkWeapon"].given or weapon["attackType"].whole() == 2:
        return bool(weapon["isMonkWeapon"])
    is_simple = weapon["categoryId"].whole() != 2
    if character.is_revised:
        return is_simple or "Light" in properties
    return weapon["type"].text == "Shortsword" or (is_simple and not properties & {"Heavy", "Two-Handed"})


def _attack(character: Character, item: Node) -> dict[str, Any]:
    weapon = item["definition"]

    def typed(type_id: int) -> Node:
        return character.custom(type_id, item["id"].text) if item["id"].given else Node()

    properties = {one["name"].text for one in weapon["properties"]}
    is_ranged = weapon["attackType"].whole() == 2
    die = _martial_arts_die(character) * _is_monk_weapon(character, weapon, properties)
    choices = [character.modifier("dex" if is_ranged else "str")]
    choices += [character.modifier("str"), character.modifier("dex")] * ("Finesse" in properties or die > 0)
    choices += [character.modifier("cha")] * bool(typed(_HEX_WEAPON))
    granted = list(weapon["grantedModifiers"]) if item["isAttuned"] or not weapon["canAttune"] else []
    bonus = max(choices) + sum(one["value"].whole() for one in granted if one["subType"].text == "magic")
    group = "martial-weapons" if weapon["categoryId"].whole() == 2 else "simple-weapons"
    trained = any(character.all("proficiency", one) for one in (group, slug(weapon["type"].text.replace(",", ""))))
    attack = bonus + trained * character.proficiency + typed(_ATTACK_BONUS).whole()
    attack += character.bonus(f"{'ranged' if is_ranged else 'melee'}-weapon-attacks", "weapon-attacks")
    dice = weapon.first("damage.diceString", "fixedDamage").text[:40].replace(" ", "")
    if die and dice in (f"1d{sides}" for sides in range(die)):
        dice = f"1d{die}"
    if not is_ranged and "Two-Handed" not in properties:
        bonus += sum(map(character.worth, character.all("damage", "one-handed-melee-attacks")))
    dice += f"{bonus + typed(_DAMAGE_BONUS).whole():+}".removesuffix("+0")
    extras = [
        one for one in granted if one["type"].text == "damage" and one["dice.diceString"] and not one["restriction"]
    ]
    parts = [
        (dice, weapon["damageType"].text),
        *((one["dice.diceString"].text, one["subType"].text) for one in extras[:3]),
    ]
    near = weapon["range"].whole() if is_ranged or "Thrown" in properties else 0
    reach = 0 if is_ranged else 10 if "Reach" in properties else 5
    two_hands = next((one["notes"].text for one in weapon["properties"] if one["name"].text == "Versatile"), "")
    figures = given(
        reach=reach_text(reach, near, weapon["longRange"].whole()),
        damage="+".join(dice[:40].replace(" ", "") for dice, _ in parts),
        damage_type=", ".join(kind[:40].lower() for _, kind in parts),
        tags=["finesse"] * ("Finesse" in properties),
        magical=bool(weapon["magic"]),
        summary=two_hands and f"Two-handed: {two_hands[:20]}",
    )
    name = typed(_NAME).text or weapon["name"].text
    return action_in(name, "", attack=typed(_ATTACK_OVERRIDE).whole(attack), **figures)
