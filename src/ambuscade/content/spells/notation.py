"""Reads a spell's clauses into an action, and one entry of srd.ini into a `Spell`."""

from typing import Any

from ambuscade.content.spells.clauses import Clauses, area_in
from ambuscade.content.spells.lasting import Rounds, effects_of, rounds_in, summons_of, zone_of
from ambuscade.content.spells.notes import left_to_the_gm, whole_note
from ambuscade.model import limits
from ambuscade.model.damage import read_damage
from ambuscade.model.spell import Spell

_KINDS = {"bonus action": "bonus", "reaction": "reaction"}
_FEET = {"ft": 1, "mile": 5280, "miles": 5280}
# With one of these, an area is aimed at those in it. Without, it is only a size to be told.
_FILLS_AREA = ("save", "damage", "heal", "pool", "zone", "affects", "hostile")
_AS_WRITTEN = {
    **{word: word for word in ("dc", "rays", "affects", "trigger", "push", "teleport", "noise")},
    **{"temp": "temp_hp", "pool": "hp_pool", "under": "hp_at_most"},
}
_LISTS = {"only": "only", "not": "spares", "cures": "cures"}
_SWITCHES = {"half-on-miss": "half_on_miss", "kills": "kills", "unlocks": "unlocks"}


def read_spell(name: str, figures: str, clauses: Clauses, note: str) -> Spell:
    """Without its line."""
    level, school, time, spell_range, duration, components, *marks = figures.split("; ")
    action = action_fields(name, clauses, spell_range, rounds_in(clauses.get("lasts", duration)), note) | {
        "kind": _KINDS.get(time, "action"),
        "concentration": "concentration" in marks,
        "scaling": _scaling(clauses, is_cantrip=level == "0"),
    }
    if clauses.get("save", "").endswith("full"):
        # The damage comes whatever the save, so the save belongs to the effects alone.
        action |= {"save": None, "effects": (), "riders": [{"save": action["save"], "effects": action["effects"]}]}
    later = _save(clauses.get("later save", "")) | {"damage": clauses.get("later damage") or clauses.get("noted", "")}
    return Spell.model_validate(
        {
            "name": name,
            "level": level,
            "school": school,
            "time": time,
            "range": spell_range,
            "duration": duration,
            "rounds": rounds_in(duration),
            "components": components,
            "area": clauses["spans"].split() if "spans" in clauses else area_in(clauses),
            "verbal": components.startswith("V"),
            "ritual": "ritual" in marks,
            "action": action,
            "later": later if any(later.values()) else None,
            "effect_scaling": clauses.get("burns-up", ""),
        }
    )


def action_fields(name: str, clauses: Clauses, spell_range: str, rounds: Rounds, note: str) -> dict[str, Any]:
    """What the clauses mean in any game."""
    reach = _reach(spell_range, clauses)
    on_self = "on-self" in clauses or (reach == "self" and "save" not in clauses)
    return {
        "name": name,
        "reach": "self" if "on-self" in clauses else reach,
        "magical": True,
        "summary": left_to_the_gm(note),
        "spell_attack": "melee" in clauses or "ranged" in clauses,
        "targets": _targets(clauses, reach),
        "effects": effects_of(name, clauses, rounds, on_self, whole_note(note)),
        "zone": zone_of(clauses, rounds),
        "summons": summons_of(clauses, rounds),
        "noise_at_target": "noise" in clauses and spell_range != "self",
        "again": clauses.get("again"),
        "drains": (clauses["drains"] or "half") if "drains" in clauses else None,
        "dispels": {"most": clauses["dispels"] or None} if "dispels" in clauses else None,
        "gives": _harder_saves(clauses),
        "tags": clauses.get("tags", "").split(),
        **_amounts(clauses),
        **_save(clauses.get("save", "")),
        **{field: clauses[word] for word, field in _AS_WRITTEN.items() if word in clauses},
        **{field: clauses[word].split() for word, field in _LISTS.items() if word in clauses},
        **{field: word in clauses for word, field in _SWITCHES.items()},
    }


def _reach(spell_range: str, clauses: Clauses) -> str:
    number, _, unit = spell_range.partition(" ")
    feet = clauses.get("reach") or (int(number) * _FEET[unit] if unit else 5 if spell_range == "touch" else None)
    area = area_in(clauses)
    if area and area.shape != "wall" and not clauses.keys().isdisjoint(_FILLS_AREA):
        width = clauses[area.shape].partition("x")[2]
        return ", ".join(filter(None, (f"range {feet} ft" if feet else "", str(area), width and f"{width} ft wide")))
    if feet is None or (spell_range == "self" and "reach" not in clauses):
        return "self" if spell_range == "self" else ""
    if "melee" in clauses or (str(feet) == "5" and spell_range != "touch"):
        return f"reach {feet} ft"
    return "touch" if spell_range == "touch" else f"range {feet} ft"


def _targets(clauses: Clauses, reach: str) -> str | None:
    alone = reach != "self" and not area_in(clauses) and "rays" not in clauses
    targets = clauses.get("targets", "1" if alone else "any")
    return None if targets == "any" else targets


def _amounts(clauses: Clauses) -> dict[str, Any]:
    damage, heal = clauses.get("damage", ""), clauses.get("heal", "")
    return {
        "damage": damage.replace("+mod", ""),
        "heal": str(limits.NUMBER) if heal == "all" else heal.replace("+mod", ""),
        "adds_modifier": "+mod" in damage + heal or "bolsters" in clauses,
    }


def _save(clause: str) -> dict[str, Any]:
    ability, _, left = clause.partition(" ")
    return {"save": ability, "on_save": "half" if left == "half" else "none"} if ability else {}


def _harder_saves(clauses: Clauses) -> dict[str, Any] | None:
    ways = {"hinders": "disadvantage", "dooms": "fails"}
    modifiers = [
        {"on": "save", "against": clauses[word].split(), does: True} for word, does in ways.items() if word in clauses
    ]
    return {"modifiers": modifiers} if modifiers else None


def _scaling(clauses: Clauses, is_cantrip: bool) -> dict[str, Any] | None:
    if is_cantrip and "damage" in clauses:
        return {"by": "cantrip", **({"rays": 1} if "rays" in clauses else {"damage": clauses["damage"]})}
    if "up" not in clauses:
        return {} if "burns-up" in clauses or "dispels" in clauses else None
    step, _, every = clauses["up"].partition(" per ")
    if step in ("target", "ray"):
        return {f"{step}s": 1}
    if step.endswith(" ft"):
        return {"area": step}
    for word, field in (("heal", "heal"), ("temp", "temp_hp"), ("pool", "hp_pool")):
        if word in clauses:
            return {field: step}
    parts = read_damage((clauses.get("damage") or clauses["later damage"]).replace("+mod", ""))
    typed = (f"{dice} {part.type}" for dice, part in zip(step.split(" + "), parts, strict=False))
    return {"damage": " + ".join(typed), "every": every or 1}
