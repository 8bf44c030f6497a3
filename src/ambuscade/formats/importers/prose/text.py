"""The words and figures that every part of the reader looks for, and the notation that it writes."""

import re
from typing import Any, NamedTuple

from ambuscade.model.words import one_line

TEXT_LENGTH = 20_000
READ_LENGTH = 3000
"""Figures are looked for only so far into a text. No printed action is half as long."""
Fields = dict[str, Any]
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed"),
    *("petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "demon", "dragon", "elemental", "elf", "fey", "fiend", "giant"),
    *("humanoid", "monstrosity", "ooze", "plant", "undead"),
)
ABILITY = r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
DICE = r"\d{1,3} ?d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?){0,4}"
AMOUNT = rf"(?:(?:\d{{1,4}} ?)?\( ?(?P<dice>{DICE}|\d{{1,3}}) ?\)|\b(?P<bare>{DICE}|\d{{1,3}}))"
"""`7 (2d6)`, `2d6` or `7`."""


class Entry(NamedTuple):
    """A trait or an action as it is printed."""

    name: str
    text: str
    kind: str = "action"


def plain_signs(text: str) -> str:
    return text.replace("−", "-").replace("–", "-").replace("—", "-").replace("‑", "-").replace("’", "'")


def normal(text: str) -> str:
    """On one line, with one spelling of feet, so that a full stop always ends a sentence."""
    plain = plain_signs(one_line(re.sub(r"[*_]", "", text[:READ_LENGTH]).replace("—", ", ")))
    plain = re.sub(r"(?<=[\d+]) ?-? ?(?:foot|feet|ft)\b(?:\.(?! [A-Z\d])(?!$))?-?", " ft ", plain)
    return re.sub(r" (?=[ ,.;/)])|(?<=ft) (?=/)", "", plain).strip().replace("paralysed", "paralyzed")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=\.) ", text.strip()) if sentence]


def amount_of(match: re.Match[str]) -> str:
    return (match["dice"] or match["bare"]).replace(" ", "").lower()


def types_in(text: str) -> list[str]:
    return [kind for kind in CREATURE_TYPES if re.search(rf"\b{kind}s?\b", text)]


def given(**fields: Any) -> Fields:
    """Those that have a value."""
    return {name: value for name, value in fields.items() if value}


def reach_text(reach: int, near: int, far: int) -> str | None:
    """For a tool that gives a weapon's distances as numbers, in feet."""
    ways = (reach and f"reach {reach} ft", near and f"range {near}{f'/{far}' * (far > near)} ft")
    return " or ".join(way for way in ways if way) or None


def recharge(least: int) -> str:
    return "Recharge 6" if least == 6 else f"Recharge {least}-6"
