"""Monsters from the D&D 5e API (dnd5eapi.co), and from its database's files."""

from typing import Any

from ambuscade.formats.importers.draft import ABILITY_NAMES, Draft
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.text import recharge
from ambuscade.formats.importers.tools import open5e
from ambuscade.model.options import RulesId

SOURCE = "the D&D 5e API"
_ACTIONS = ("special_abilities", "actions", "bonus_actions", "reactions", "legendary_actions")
_DEFENCES = ("damage_vulnerabilities", "damage_resistances", "damage_immunities", "condition_immunities")


def recognises(entry: Node) -> bool:
    is_its_own = entry["senses"].is_object or any(
        isinstance(entry[key].value, list) for key in ("armor_class", "proficiencies")
    )
    return is_its_own and entry["dexterity"].given and entry["hit_points"].given


def name_of(entry: Node) -> str:
    return entry["name"].text


def read(entry: Node, rules: RulesId) -> Draft:
    """It is Open5e's older format, with lists and objects where that has text."""
    armor = next(iter(entry["armor_class"]), Node())
    trained = {one.first("proficiency.name", "name").text: one["value"].figure for one in entry["proficiencies"]}
    fields = {
        **entry.value,
        "armor_class": armor.first("value", "").figure,
        "armor_desc": ", ".join([armor["desc"].text, *(worn["name"].text for worn in armor["armor"])]),
        "hit_dice": entry.first("hit_points_roll", "hit_dice").text,
        "speed": _as_text(entry["speed"]),
        "senses": _as_text(entry["senses"]),
        "skills": {
            name.removeprefix("Skill: "): bonus for name, bonus in trained.items() if name.startswith("Skill: ")
        },
        **{f"{name}_save": trained.get(f"Saving Throw: {short.upper()}") for short, name in ABILITY_NAMES.items()},
        **{key: "; ".join(one.first("name", "").text for one in entry[key]) for key in _DEFENCES},
        **{key: [_action(action) for action in entry[key]] for key in _ACTIONS},
    }
    return open5e.read(Node(fields), rules)


def _as_text(distances: Node) -> str:
    named = (f"{key.replace('_', ' ')} {value.text}" for key, value in distances.pairs() if value.text)
    return ", ".join(named) or distances.text


def _action(action: Node) -> dict[str, Any]:
    usage = action["usage"]
    limits = {
        "per day": f"{usage['times'].whole(1)}/Day",
        "recharge on roll": recharge(usage["min_value"].whole(6)),
        "recharge after rest": f"1/{'Short' if 'short' in usage['rest_types'].texts() else 'Long'} Rest",
    }
    limit = limits.get(usage["type"].text)
    return {"name": action["name"].text + f" ({limit})" * bool(limit), "desc": action["desc"].text}
