"""A Foundry actor's weapons and feats as actions, from the old item fields or the newer activities."""

import math
import re
from typing import Any

from ambuscade.formats.importers.markup import from_html, tidy
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.text import given, reach_text, recharge
from ambuscade.formats.importers.tools.foundry.actor import Actor, system_of
from ambuscade.formats.importers.tools.foundry.damage import Part, damage_of, has_dice, part_of
from ambuscade.model.damage import read_damage
from ambuscade.model.sheet import ABILITY_FIELDS

_KINDS = {kind: kind for kind in ("action", "bonus", "reaction", "legendary", "lair")} | {"mythic": "legendary"}
_PERIODS = {"day": "Day", "dawn": "Day", "lr": "Long Rest", "sr": "Short Rest"}
_TAGS = {"fin": "finesse", "sil": "silver", "ada": "adamantine"}
_SHAPES = {shape: shape for shape in ("cone", "cube", "cylinder", "line", "sphere")} | {"radius": "emanation"}
_LINK = re.compile(r"[@&](\w{1,20})\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[(/?[a-z]{1,20})? ?([^\[\]]{0,300})\]\](?:\{([^{}]{0,200})\})?")


def has_property(system: Node, name: str) -> bool:
    return bool(system[f"properties.{name}"]) or name in system["properties"].texts()


def actions_of(actor: Actor) -> list[dict[str, Any]]:
    return [_action(actor, item) for item in actor.of("feat", "weapon")]


def _action(actor: Actor, item: Node) -> dict[str, Any]:
    system = system_of(item)
    activities = [activity for _, activity in system["activities"].pairs()]
    activation = (activities[0] if activities else system)["activation"]
    kind = _KINDS.get(activation["type"].text, "action" if item["type"].text == "weapon" else "trait")
    figures = _from_activities(actor, system, activities) if activities else _from_old_fields(actor, system)
    if "attack" in figures:
        is_magical = has_property(system, "mgc") or bool(system["magicalBonus"])
        tags = [tag for key, tag in _TAGS.items() if has_property(system, key)]
        figures |= given(reach=_reach(system), tags=tags, magical=is_magical)
    cost = activation.first("value", "cost").whole(1) if kind == "legendary" else 1
    uses = uses_of(actor, system) or (uses_of(actor, activities[0]) if len(activities) == 1 else "") or None
    text = _text(actor, system["description.value"].text, figures)
    action = action_in(item["name"].text, text, kind, uses=uses, cost=cost if cost > 1 else None, **figures)
    if any("save" in rider for rider in action.get("riders", ())):
        # The text has said what hangs on the save, which the fields do not.
        return {field: value for field, value in action.items() if field not in ("save", "dc", "on_save")}
    return action


def _reach(system: Node) -> str | None:
    """Old versions keep a melee weapon's reach where a missile's range is."""
    if system["range.units"].text != "ft":
        return None
    reach, near, far = (math.floor(system[f"range.{key}"].number()) for key in ("reach", "value", "long"))
    if (_is_missile(system) or system["actionType"].text[:1] == "r") and not has_property(system, "thr"):
        return reach_text(0, near, far)
    return reach_text(reach or 5, near, far) if far or 0 < reach < near else reach_text(reach or near or 5, 0, 0)


def _is_missile(system: Node) -> bool:
    return system.first("type.value", "weaponType").text.endswith("R")


def _area(template: Node, actor: Actor) -> str | None:
    shape, size = _SHAPES.get(template["type"].text), template.first("size", "value")
    feet = shape and size and math.floor(actor.value_of(size))
    return f"{feet} ft {shape}" if feet and template["units"].text in ("", "ft") else None


def _from_old_fields(actor: Actor, system: Node) -> dict[str, Any]:
    sort = system["actionType"].text
    modifier = _modifier(actor, system, system["ability"].text, sort)
    figures: dict[str, Any] = {}
    if sort in ("mwak", "rwak", "msak", "rsak"):
        bonus = system.first("attack.bonus", "attackBonus")
        figures["attack"] = _to_hit(actor, system, modifier, bonus, bool(system["attack.flat"]), sort)
    if (ability := system["save.ability"].text) in ABILITY_FIELDS:
        scaling = system["save.scaling"].text
        figures |= {"save": ability, "dc": _dc(actor, "" if scaling == "flat" else scaling, system["save.dc"])}
        figures |= given(reach="attack" not in figures and _area(system["target"], actor))
    parts = [(formula, kind) for formula, kind, *_ in ([*part.texts(), "", ""] for part in system["damage.parts"])]
    return figures | damage_of(
        actor, _with_bonuses(actor, system, parts, sort) if "attack" in figures else parts, modifier
    )


def _from_activities(actor: Actor, system: Node, activities: list[Node]) -> dict[str, Any]:
    attack, save, harm, heal = (
        next((activity for activity in activities if activity["type"].text == sort), Node())
        for sort in ("attack", "save", "damage", "heal")
    )
    reach = attack["attack.type.value"].text[:1] or ("r" if _is_missile(system) else "m")
    sort = reach + ("sak" if attack["attack.type.classification"].text == "spell" else "wak")
    modifier = _modifier(actor, system, attack["attack.ability"].text, sort)
    figures: dict[str, Any] = {}
    parts = [part_of(part) for part in (attack or save or harm)["damage.parts"] or heal["healing"]]
    if attack:
        figures["attack"] = _to_hit(actor, system, modifier, attack["attack.bonus"], bool(attack["attack.flat"]), sort)
        formula, kind = part_of(system["damage.base"])
        if formula and attack["damage.includeBase"].value is not False:
            # A weapon adds its modifier by itself, except to a monster's fixed damage.
            adds = "@mod" not in formula and (has_dice(actor, formula) or actor.is_character)
            parts.insert(0, (f"{formula} + @mod" if adds else formula, kind))
        parts = _with_bonuses(actor, system, parts, sort)
    if ability := next((name for name in save["save.ability"].texts() if name in ABILITY_FIELDS), None):
        figures |= {"save": ability, "dc": _dc(actor, save["save.dc.calculation"].text, save["save.dc.formula"])}
        if not attack:
            on_save = "half" if save["damage.onSave"].text == "half" else "none"
            figures |= given(reach=_area(save["target.template"], actor), on_save=parts and on_save)
    return figures | damage_of(actor, parts, modifier)


def _with_bonuses(actor: Actor, system: Node, parts: list[Part], sort: str) -> list[Part]:
    """The weapon's magic, and whatever the actor adds to every attack of its sort, join the first part."""
    if not parts:
        return parts
    terms = (parts[0][0], system["magicalBonus"].text, *actor.terms(f"bonuses.{sort}.damage"))
    return [(" + ".join(filter(None, terms)), parts[0][1]), *parts[1:]]


def _modifier(actor: Actor, system: Node, ability: str, sort: str) -> int:
    if ability == "spellcasting" or (not ability and sort.endswith("sak")):
        return actor.modifier(actor.spellcasting)
    if ability:
        return actor.modifier(ability)
    if has_property(system, "fin"):
        return max(actor.modifier("str"), actor.modifier("dex"))
    ranged = _is_missile(system) or (sort == "rwak" and not has_property(system, "thr"))
    return actor.modifier("dex" if ranged else "str")


def _to_hit(actor: Actor, system: Node, modifier: int, bonus: Node, flat: bool, sort: str) -> int:
    extra = math.floor(actor.value_of(bonus, mod=modifier))
    if flat:
        return extra
    proficiency = 0 if system["proficient"].value in (0, False) else actor.proficiency
    magic = math.floor(actor.value_of(system["magicalBonus"]))
    return modifier + proficiency + extra + magic + actor.whole(f"bonuses.{sort}.attack")


def _dc(actor: Actor, calculation: str, formula: Node) -> int | None:
    if not calculation:
        return max(math.floor(actor.value_of(formula)), 0) or None
    ability = actor.spellcasting if calculation in ("spell", "spellcasting") else calculation
    return 8 + actor.proficiency + actor.modifier(ability)


def uses_of(actor: Actor, system: Node) -> str:
    recovery = next(iter(system["uses.recovery"]), Node())
    period = recovery["period"].text or system["uses.per"].text
    if period == "recharge" or system["recharge.value"]:
        return recharge((system["recharge.value"] or recovery["formula"]).whole(6))
    most = period in _PERIODS and math.floor(actor.value_of(system["uses.max"]))
    return f"{most}/{_PERIODS[period]}" if most else ""


def _text(actor: Actor, description: str, figures: dict[str, Any]) -> str:
    """Foundry's links and inline rolls become the words that it would show."""

    def link(match: re.Match[str]) -> str:
        return match[3] or (re.sub(r" \w+=\S*|^\w+=", "", match[2]) if match[1].lower() == "reference" else "")

    def roll(match: re.Match[str]) -> str:
        command, label = match[1], match[3]
        words = [word.rpartition("=")[2] for word in match[2].split() if not word.startswith(("format=", "activity="))]
        words = [word for word in words if word not in ("average", "extended", "true", "lowercase", "capitalize")]
        if command == "lookup" and words[:1] == ["@name"]:
            name = actor.document["name"].text[:80]
            return name.lower() if "lowercase" in match[2] else name
        if label:
            return label
        if command == "/attack" and "attack" in figures:
            return f"Attack Roll: {figures['attack']:+}"
        if command == "/damage" and not words and figures.get("damage"):
            parts = read_damage(figures["damage"], figures.get("damage_type", ""))
            return "Hit: " * ("attack" in figures) + " plus ".join(f"{dice} {kind} damage" for dice, kind in parts)
        if command == "/save" and "save" in figures:
            return f"DC {figures['dc']} {figures['save'].title()} saving throw"
        if command == "/item":
            return actor.item_names.get(match[2].strip().lstrip("."), match[2])
        size, _, shape = (figures.get("reach") or "").partition(" ft ")
        known = {"@save.dc.value": figures.get("dc"), "@damage.onSave": figures.get("on_save", "half")}
        known |= {"@target.template.size": size, "@target.template.type": shape}
        shown = (known.get(word, actor.references.get(word[1:])) if word.startswith("@") else word for word in words)
        return " ".join(str(word) for word in shown if word is not None)

    return tidy(_ROLL.sub(roll, _LINK.sub(link, from_html(description))))
