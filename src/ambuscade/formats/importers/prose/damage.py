"""The damage in a sentence, and the defences in a list."""

import re
from typing import NamedTuple

from ambuscade.formats.importers.prose.text import AMOUNT, CONDITIONS, Fields, amount_of
from ambuscade.model.damage import DAMAGE_TYPES, PHYSICAL, read_damage
from ambuscade.model.errors import OpenRefusal

DAMAGE = re.compile(rf"{AMOUNT} (?:(?P<type>[a-z]{{3,12}})(?: or [a-z]{{3,12}})? )?damage")
_JOINT = re.compile(r",? ?(?P<word>plus|and|or|in melee or) (?=\d|\()")
_PROVISO = re.compile(r",? ?(?P<proviso>(?:if|when|while|against|with|in (?!melee)|at range)\b[^,.]{0,90})")
_LATER = re.compile(r" (?:at the (?:start|end) of|every|for every|(?:if|when) it (?:ends|starts))")
_MOST_PARTS = 6


class Variant(NamedTuple):
    """Damage that comes only at times, on top of the rest or `instead` of its first part."""

    damage: str
    proviso: str
    instead: bool


class Damage(NamedTuple):
    notation: str = ""
    variants: tuple[Variant, ...] = ()
    end: int = 0


def part_of(match: re.Match[str]) -> str:
    return f"{amount_of(match)} {match['type'] or ''}".strip()


def damage_in(text: str, *, dice_only: bool = False) -> Damage:
    """The first damage that is dealt at once, with whatever is joined to it. `text` is in lower case."""
    named = (one for one in DAMAGE.finditer(text) if not dice_only or "d" in amount_of(one))
    first = next((one for one in named if not _LATER.match(text, one.end())), None)
    if not first:
        return Damage()
    parts, variants, end = [part_of(first)], list[Variant](), first.end()
    while len(parts) + len(variants) < _MOST_PARTS and (joint := _JOINT.match(text, end)):
        if not (more := DAMAGE.match(text, joint.end())):
            break
        proviso = _PROVISO.match(text, more.end())
        end = (proviso or more).end()
        if proviso or joint["word"].endswith("or"):
            variants.append(Variant(part_of(more), proviso["proviso"] if proviso else "", joint["word"].endswith("or")))
        else:
            parts.append(part_of(more))
    return Damage(" + ".join(parts), tuple(variants), end)


def damage_fields(notation: str) -> Fields:
    """An action's `damage` and `damage_type`. The types stay beside their dice only if the pair would be ambiguous."""
    try:
        parts = read_damage(notation)
    except OpenRefusal:
        return {"damage": ""}
    dice, types = "+".join(part.dice for part in parts), ", ".join(part.type for part in parts)
    is_clear = all(part.type for part in parts[:-1]) and read_damage(dice, types) == parts
    return {"damage": dice, "damage_type": types} if is_clear and not types.endswith(" ") else {"damage": notation}


def defences_in(vulnerable: str = "", resistant: str = "", immune: str = "") -> Fields:
    """A sheet's lists, from a stat block's lines. What has a rider that the rules cannot judge goes to `defenses`."""
    found: Fields = {"condition_immunities": []}
    reminders = []
    lines = {"vulnerabilities": vulnerable, "resistances": resistant, "immunities": immune}
    for (field, line), label in zip(lines.items(), ("Vulnerable", "Resistant", "Immune"), strict=True):
        kinds, others = _defences(line)
        found[field] = [kind for kind in kinds if kind not in (*CONDITIONS, "exhaustion")]
        found["condition_immunities"] += [kind for kind in kinds if kind not in found[field] and label == "Immune"]
        reminders += [f"{label}: {'; '.join(others)}"] if others else []
    return found | {"defenses": ". ".join(reminders)[:500]}


def _defences(line: str) -> tuple[list[str], list[str]]:
    kinds: list[str] = []
    others = []
    line = re.sub(r"non[ -]?magic(?:al)?", "nonmagical", line[:1000].lower().replace("paralysed", "paralyzed"))
    physical = "|".join(PHYSICAL)
    # Some tools part the riders from the plain types with a comma only.
    line = (
        re.sub(rf", (?=(?:(?:{physical})[, ]+(?:and )?){{1,3}}(?:damage )?from)", "; ", line, count=1)
        if (";" not in line and not re.match(physical, line))
        else line
    )
    for clause in filter(None, (clause.strip(" .") for clause in line.split(";"))):
        items = [item.strip() for item in re.split(r",|\band\b", clause) if item.strip() not in ("", "-", "none")]
        if "nonmagical" in clause:
            metals = " or ".join(metal for metal in ("silver", "adamantine") if metal in clause)
            named = [kind for kind in PHYSICAL if kind in clause] or PHYSICAL
            kinds += [kind for kind in items if kind in DAMAGE_TYPES and kind not in PHYSICAL]
            kinds += [f"nonmagical {kind}{' unless ' * bool(metals)}{metals}" for kind in named]
        elif re.search(r"\b(?:from|while|with|by|in)\b", items[-1] if items else "") and items[0] in PHYSICAL:
            others.append(clause.replace(",", " or").replace(" and ", " "))
        else:
            known = (*DAMAGE_TYPES, *CONDITIONS, "exhaustion")
            kinds += [item for item in items if item.rstrip(" 0123456789") in known]
            others += [item for item in items if item.rstrip(" 0123456789") not in known]
    return list(dict.fromkeys(kinds))[:50], others
