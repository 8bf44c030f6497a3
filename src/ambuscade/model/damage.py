"""Typed damage, and the defences that meet it."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.cache import cached
from ambuscade.model.dice_notation import formula
from ambuscade.model.words import slug

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
    *("electricity", "sonic", "positive", "negative", "precision"),
)
SCORE_LOSSES = {
    f"{name.casefold()} {kind}": ability for ability, name in ABILITY_NAMES.items() for kind in ("damage", "drain")
}
NEGATIVE_LEVELS = "negative levels"
LOSSES = frozenset((*SCORE_LOSSES, NEGATIVE_LEVELS))
"""The types of damage that take something other than hit points. Each becomes levels of the condition of its name."""
ALL = "all"
"""A defence against every type."""

_TYPED = re.compile(r"(.*?[\d%)])\s+([^\W\d][^\d+]*?)\s*(?:\+|,|\bplus\b|\band\b(?=\s*d?\d)|$)\s*(?=d?\d|d%|$)")
_SCORES = {word: name.casefold() for ability, name in ABILITY_NAMES.items() for word in (ability, name.casefold())}
_BEFORE_DICE = re.compile(r"\+(?=\d*d)")
_BYPASSES = {"silver": "silver", "adamantine": "adamantine", "cold iron": "cold-iron", "cold-iron": "cold-iron"}
_SAME_BYPASS = {"magic": "magical", "law": "lawful", "chaos": "chaotic", "silvered": "silver"}
_HEADING = re.compile(r"(resist|immun|vulnerab)\w*(?: to)?:?")


class DamagePart(NamedTuple):
    dice: str
    type: str = ""


class Defence(NamedTuple):
    """`amount` is taken off, where the rule set does not halve. An attack with one of `unless` gets past."""

    type: str
    amount: int = 0
    nonmagical: bool = False
    unless: tuple[str, ...] = ()


class Defences(NamedTuple):
    resistances: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    conditions: tuple[str, ...] = ()


@cached(4096, by="value")
def read_damage(text: str, types: str = "") -> tuple[DamagePart, ...]:
    """Reads `2d10+8 piercing + 2d6 fire`, or `2d10+8+2d6` with the types `piercing, fire`. Raises `OpenRefusal`."""
    rest, parts = " ".join(text.casefold().split()), []
    while typed := _TYPED.match(rest):
        parts.append(DamagePart(formula(typed[1]).text, _one_type(typed[2])))
        rest = rest[typed.end() :]
    if rest:
        names = [_one_type(name) for name in types.casefold().split(",")]
        groups = _BEFORE_DICE.split(formula(rest).text, len(names) - 1) if len(names) > 1 else [formula(rest).text]
        if len(groups) < len(names) and groups[-1].count("+") >= len(names) - len(groups):
            groups[-1:] = groups[-1].rsplit("+", len(names) - len(groups))
        parts += map(DamagePart, groups, names)
    return tuple(parts)


def _one_type(words: str) -> str:
    """Of `lightning or thunder damage`, the first."""
    name = words.strip().removesuffix("damage").partition(" or ")[0].strip()
    score, _, kind = name.partition(" ")
    if score in _SCORES and kind in ("", "drain"):
        return f"{_SCORES[score]} {kind or 'damage'}"
    return NEGATIVE_LEVELS if name == "negative level" else _spelt(name)


def _spelt(word: str) -> str:
    """`lighting` is a slip for `lightning`, but `poisoned` is a condition."""
    close = () if word in DAMAGE_TYPES or word.endswith("ed") else get_close_matches(word, DAMAGE_TYPES, 1, cutoff=0.85)
    return close[0] if close else word


def written(parts: tuple[DamagePart, ...]) -> str:
    return " + ".join(f"{part.dice} {part.type}".strip() for part in parts)


def read_defence(text: str) -> tuple[Defence, ...]:
    """Reads `fire`, `fire 10`, `nonmagical slashing`, or `piercing and slashing from nonmagical attacks`."""
    words = text.casefold().replace("non-magical", "nonmagical")
    nonmagical, amount = "nonmagical" in words, re.search(r"\d+", words)
    unless = tuple(dict.fromkeys(tag for name, tag in _BYPASSES.items() if name in words))
    named = [word for word in re.findall(r"[a-z]+", words.replace("cold iron", "")) if word in (*DAMAGE_TYPES, ALL)]
    types = named or (PHYSICAL if nonmagical else [_spelt(re.sub(r"\d", "", words).strip())])
    return tuple(Defence(kind, int(amount[0]) if amount else 0, nonmagical, unless) for kind in types)


@cached(1024, by="value")
def read_defences(
    resistances: tuple[str, ...],
    immunities: tuple[str, ...],
    vulnerabilities: tuple[str, ...],
    conditions: tuple[str, ...],
    line: str = "",
) -> Defences:
    """`line` is a stat block's own: `Resistant: cold. Immune: fire; poisoned`."""
    lists = {"resist": [*resistances], "immun": [*immunities], "vulnerab": [*vulnerabilities]}
    sections = _HEADING.split(line.casefold())[1:]
    for heading, section in zip(sections[::2], sections[1::2], strict=True):
        for clause in section.strip(" .").split(";"):
            items = [clause] if "magical" in clause else re.split(r",| and ", clause)
            # A defence with a rider that is not understood stays a reminder.
            if not all(map(_is_bare, items)):
                # A list can only name the type, so a clause with a rider speaks for it.
                governed = {word for item in items if not _is_bare(item) for word in re.findall(r"[a-z]+", item)}
                lists[heading] = [item for item in lists[heading] if item.casefold() not in governed]
            lists[heading] += [item.strip() for item in items if "nonmagical" in item or _is_bare(item)]
    resisted, immune, vulnerable = (
        tuple(dict.fromkeys(defence for item in items for defence in read_defence(item))) for items in lists.values()
    )
    others = [defence.type for defence in immune if defence.type not in DAMAGE_TYPES]
    return Defences(resisted, immune, vulnerable, tuple(dict.fromkeys((*conditions, *others))))


def _is_bare(item: str) -> bool:
    return bool(re.fullmatch(r" ?[a-z]+( \d+)? ?", item))


class Reduction(NamedTuple):
    """An attack gets past with all the tags of any one of the `bypasses`. `text` is for the ruling."""

    amount: int
    bypasses: tuple[frozenset[str], ...]
    text: str


@cached(256, by="value")
def read_reductions(text: str) -> tuple[Reduction, ...]:
    """Reads `5/-`, `10/cold iron or good` and `15/good and silver; 5/hardness`."""
    found = []
    for amount, rest in re.findall(r"(\d+)\s*(?:/([^;\d]*))?", text.casefold()):
        words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*|\b(and\s+)?dr\s*$", "", rest)))
        bypasses = tuple(
            frozenset(_SAME_BYPASS.get(slug(tag), slug(tag)) for tag in choice.split(" and "))
            for choice in words.split(" or ")
            if choice
        )
        found.append(Reduction(int(amount), bypasses, f"{amount}/{words or '—'}"))
    return tuple(found)
