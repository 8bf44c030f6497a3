"""A Foundry actor's weapons and feats as actions, from the old item fields or the newer activities."""

import math
import re
from typing import Any

from ambuscade.formats.importers.foundry.actor import Actor, system_of
from ambuscade.formats.importers.foundry.formula import DICE
from ambuscade.formats.importers.markup import from_html, tidy
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.text import reach_text, recharge
from ambuscade.model.sheet import ABILITY_FIELDS

_KINDS = {kind: kind for kind in ("action", "bonus", "reaction", "legendary", "lair")} | {"mythic": "legendary"}
_PERIODS = {"day": "Day", "dawn": "Day", "lr": "Long Rest", "sr": "Short Rest"}
_LINK = re.compile(r"[@&](\w{1,20})\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[(/?[a-z]{1,20})? ?([^\[\]]{0,300})\]\](?:\{([^{}]{0,200})\})?")


def has_property(system: Node, name: str) -> bool:
    return bool(system[f"properties.{name}"]) or name in system["properties"].texts()


def actions_of(actor: Actor) -> list[dict[str, Any]]:
    actions = [_action(actor, item) for item in actor.of("feat", "weapon")]
    if spells := [item["name"].text[:80] for item in actor.of("spell")]:
        actions.append(action_in("Spells", ", ".join(dict.fromkeys(spells)), "trait"))
    return actions


def _action(actor: Actor, item: Node) -> dict[str, Any]:
    system = system_of(item)
    activities = [activity for _, activity in system["activities"].pairs()]
    activation = (activities[0] if activities else system)["activation"]
    kind = _KINDS.get(activation["type"].text, "action" if item["type"].text == "weapon" else "trait")
    figures = _from_activities(actor, system, activities) if activities else _from_old_fields(actor, system)
    if "attack" in figures:
        figures["reach"] = _reach(system)
    cost = activation.first("value", "cost").whole(1) if kind == "legendary" else 1
    uses = _uses(actor, system) or (_uses(actor, activities[0]) if len(activities) == 1 else "") or None
    text = _text(actor, system["description.value"].text, figures)
    return action_in(item["name"].text, text, kind, uses=uses, cost=cost if cost > 1 else None, **figures)


def _reach(system: Node) -> str | None:
    """Old versions keep a melee weapon's reach where a missile's range is."""
    if system["range.units"].text != "ft":
        return None
    reach, near, far = (math.floor(system[f"range.{key}"].number()) for key in ("reach", "value", "long"))
    is_ranged = system.first("type.value", "weaponType").text.endswith("R") or system["actionType"].text[:1] == "r"
    if is_ranged and not has_property(system, "thr"):
        return reach_text(0, near, far)
    return reach_text(reach or 5, near, far) if far or 0 < reach < near else reach_text(reach or near or 5, 0, 0)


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
    parts = [[*part.texts(), "", ""][:2] for part in system["damage.parts"]] if sort != "heal" else []
    return figures | _damage(actor, system, [(formula, kind) for formula, kind in parts], modifier)


def _from_activities(actor: Actor, system: Node, activities: list[Node]) -> dict[str, Any]:
    attack, save, harm = (
        next((activity for activity in activities if activity["type"].text == sort), Node())
        for sort in ("attack", "save", "damage")
    )
    reach = attack["attack.type.value"].text[:1] or "m"
    sort = reach + ("sak" if attack["attack.type.classification"].text == "spell" else "wak")
    modifier = _modifier(actor, system, attack["attack.ability"].text, sort)
    figures: dict[str, Any] = {}
    parts = [_part(part) for part in (attack or save or harm)["damage.parts"]]
    if attack:
        figures["attack"] = _to_hit(actor, system, modifier, attack["attack.bonus"], bool(attack["attack.flat"]), sort)
        formula, kind = _part(system["damage.base"])
        if formula and attack["damage.includeBase"].value is not False:
            # A weapon adds its modifier by itself, except to a monster's fixed damage.
            adds = "@mod" not in formula and (DICE.search(formula) or actor.is_character)
            parts.insert(0, (f"{formula} + @mod" if adds else formula, kind))
    if ability := next((name for name in save["save.ability"].texts() if name in ABILITY_FIELDS), None):
        figures |= {"save": ability, "dc": _dc(actor, save["save.dc.calculation"].text, save["save.dc.formula"])}
    return figures | _damage(actor, system, parts, modifier)


def _part(part: Node) -> tuple[str, str]:
    dice = f"{part['number'].whole(1)}d{part['denomination'].whole()}" if part["denomination"] else ""
    formula = (
        part["custom.formula"].text if part["custom.enabled"] else " + ".join(filter(None, (dice, part["bonus"].text)))
    )
    return formula, " or ".join(part["types"].texts())


def _modifier(actor: Actor, system: Node, ability: str, sort: str) -> int:
    if ability == "spellcasting" or (not ability and sort.endswith("sak")):
        return actor.modifier(actor.spellcasting)
    if ability:
        return actor.modifier(ability)
    if has_property(system, "fin"):
        return max(actor.modifier("str"), actor.modifier("dex"))
    ranged = system.first("type.value", "weaponType").text.endswith("R") or (
        sort == "rwak" and not has_property(system, "thr")
    )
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


def _damage(actor: Actor, system: Node, parts: list[tuple[str, str]], modifier: int) -> dict[str, Any]:
    terms: list[str] = []
    parts = [
        (actor.scaled(formula[:100]), kind[:40]) for formula, kind in parts[:5] if formula and "healing" not in kind
    ]
    for formula, _ in parts:
        magic = 0 if terms else actor.value_of(system["magicalBonus"])
        flat = math.floor(actor.value_of(DICE.sub("0", formula), mod=modifier) + magic)
        terms += [f"+{count or 1}d{sides}" for count, sides in DICE.findall(formula)[:3]] + [f"{flat:+}"] * bool(flat)
    if not terms or terms[0].startswith("-"):
        return {}
    return {"damage": "".join(terms)[1:], "damage_type": ", ".join(dict.fromkeys(kind for _, kind in parts if kind))}


def _uses(actor: Actor, system: Node) -> str:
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
        words = [word.rpartition("=")[2] for word in match[2].split() if not word.startswith("format=")]
        words = [word for word in words if word not in ("average", "extended", "true", "lowercase", "capitalize")]
        if command == "lookup" and words[:1] == ["@name"]:
            name = actor.document["name"].text[:80]
            return name.lower() if "lowercase" in match[2] else name
        if label:
            return label
        if command == "/attack" and "attack" in figures:
            return f"Attack Roll: {figures['attack']:+}"
        if command == "/damage" and not words and "damage" in figures:
            return f"{'Hit: ' * ('attack' in figures)}{figures['damage']} {figures['damage_type']} damage"
        if command == "/item":
            return actor.item_names.get(match[2].strip().lstrip("."), match[2])
        known = {"@save.dc.value": figures.get("dc"), "@damage.onSave": "half"}
        shown = (known.get(word, actor.references.get(word[1:])) if word.startswith("@") else word for word in words)
        return " ".join(str(word) for word in shown if word is not None)

    return tidy(_ROLL.sub(roll, _LINK.sub(link, from_html(description))))
