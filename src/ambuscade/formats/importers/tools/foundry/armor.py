"""A Foundry actor's armour class, which its file does not hold."""

import math

from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.tools.foundry.actor import Actor, is_in_use, system_of
from ambuscade.formats.importers.tools.foundry.items import has_property

_ARMORED = "@attributes.ac.armor + @attributes.ac.dex"
_UNARMORED = {
    "unarmored": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def wears_noisy_armor(actor: Actor) -> bool:
    armor = _equipped(actor, "light", "medium", "heavy")
    return bool(system_of(armor)["stealth"]) or has_property(system_of(armor), "stealthDisadvantage")


def armor_class(actor: Actor) -> int | None:
    stored = actor.system["attributes.ac"]
    if stored["override"]:
        return stored["override"].whole()
    armor, shield = _equipped(actor, "light", "medium", "heavy", "natural"), _equipped(actor, "shield")
    dex = actor.modifier("dex")
    actor.references["attributes.ac.armor"] = _worth(actor, armor, 10)
    actor.references["attributes.ac.dex"] = (
        0 if _sort(armor) == "heavy" else min(dex, system_of(armor)["armor.dex"].whole(dex))
    )
    formulas = {
        **_UNARMORED,
        "default": _ARMORED,
        "armored": _ARMORED,
        "natural": str(actor.whole("attributes.ac.flat", 10)),
        "custom": actor.text("attributes.ac.formula"),
    }
    # Newer actors list every way that they may use, and the best counts.
    ways = [way for way in stored["calcs"].texts() if not (armor and way in _UNARMORED)]
    chosen = [formulas[way] for way in (actor.text("attributes.ac.calc"), *ways) if way in formulas]
    chosen += [
        formula["formula"].text
        for formula in stored["formulas"]
        if formula["armored"].value in (None, bool(armor)) and formula["shielded"].value in (None, bool(shield))
    ]
    if not chosen:
        return actor.whole("attributes.ac.flat") or actor.whole("attributes.ac.value") or None
    base = math.floor(max(actor.value_of(formula) for formula in chosen)) or 10 + dex
    return base + _worth(actor, shield, 0) + actor.whole("attributes.ac.bonus")


def _sort(item: Node) -> str:
    return system_of(item).first("type.value", "armor.type").text


def _equipped(actor: Actor, *sorts: str) -> Node:
    worn = (item for item in actor.of("equipment") if system_of(item)["equipped"] and _sort(item) in sorts)
    return next(worn, Node())


def _worth(actor: Actor, item: Node, otherwise: int) -> int:
    armor = system_of(item)["armor"]
    return armor["value"].whole(otherwise) + math.floor(actor.value_of(armor["magicalBonus"]) * is_in_use(item))
