"""Foundry's damage formulas, such as `(@abilities.wis.mod)d8 + @mod`, as plain dice."""

import math
import re
from typing import Any

from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.damage import damage_fields
from ambuscade.formats.importers.tools.foundry.actor import Actor

_DICE = re.compile(r"\b(\d{0,3})d(\d{1,3})((?:min\d\d?|rr?[<=]{0,2}\d\d?|xo?|k[hl]?\d{0,2})*)(?!\w)")
_BRACKETS = r"(?:\b(?:floor|ceil|round|max|min))?\((?:[^()]|\([^()]*\))*\)"
_WORKED_OUT = re.compile(rf"{_BRACKETS}(?=d[\d(@])|(?<=[\d)]d)(?:{_BRACKETS}|@[\w.-]+)|(?<=\bd){_BRACKETS}")
_MOST_PARTS = 6

Part = tuple[str, str]
"""A formula and its type of damage."""


def has_dice(actor: Actor, formula: str) -> bool:
    return bool(re.search(r"[\d)]d[\d(@]|\bd\d", actor.scaled(formula)))


def part_of(part: Node) -> Part:
    """From the newer activities' fields."""
    dice = f"{part['number'].whole(1)}d{part['denomination'].whole()}" if part["denomination"] else ""
    stated = " + ".join(filter(None, (dice, part["bonus"].text)))
    return part["custom.formula"].text if part["custom.enabled"] else stated, " or ".join(part["types"].texts())


def plain_dice(actor: Actor, formula: str, modifier: int) -> tuple[str, list[str]]:
    """Dice and a flat bonus, and a reminder for each rule on the dice that these cannot hold."""

    def number(brackets: re.Match[str]) -> str:
        return str(max(math.floor(actor.value_of(brackets[0], mod=modifier)), 0))

    formula = _WORKED_OUT.sub(number, actor.scaled(formula[:200]))
    dice = [found for found in _DICE.findall(formula)[:4] if int(found[0] or 1) and int(found[1])]
    flat = math.floor(actor.value_of(_DICE.sub("0", formula), mod=modifier))
    terms = [f"+{count or 1}d{sides}{rule * bool(re.fullmatch(r'k[hl]?[0-9]+', rule))}" for count, sides, rule in dice]
    notation = "".join([*terms, *[f"{flat:+}"] * bool(flat)])
    return notation[1:] if notation.startswith("+") else "", [line for *_, rule in dice for line in _reminders(rule)]


def _reminders(rule: str) -> list[str]:
    lines = [f"Each damage die counts as at least {least}" for least in re.findall(r"min(\d+)", rule)]
    for sign, face in re.findall(r"r([<=]*)(\d+)", rule):
        lines.append(f"Roll again a damage die of {int(face) - (sign == '<')}{' or less' * ('<' in sign)}")
    return lines + ["A damage die that shows its highest face is rolled again, and added"] * ("x" in rule)


def damage_of(actor: Actor, parts: list[Part], modifier: int) -> dict[str, Any]:
    """An action's fields for its damage, or its healing."""
    read = [(*plain_dice(actor, formula, modifier), kind[:40]) for formula, kind in parts[:_MOST_PARTS] if formula]
    fields: dict[str, Any] = {}
    harms = []
    for dice, reminders, kind in read:
        if dice and kind in ("healing", "temphp"):
            fields["heal" if kind == "healing" else "temp_hp"] = dice
        elif dice:
            harms.append(f"{dice} {kind}".strip())
        if reminders:
            fields["summary"] = ". ".join(reminders)
    return fields | (damage_fields(" + ".join(harms)) if harms else {})
