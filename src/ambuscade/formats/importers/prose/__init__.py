"""The figures in a stat block's sentences: attacks, reach, damage, saves, senses and speeds."""

import re
from typing import Any

from ambuscade.model.words import one_line

TEXT_LENGTH = 20_000
SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
MOVES = ("fly", "swim", "climb", "burrow")

_ABILITY = r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
_ATTACK = re.compile(r"attack(?: roll)?:?[*_]{0,3} ?([+-] ?\d{1,2})\b|([+-]\d{1,2}) to hit(?! with spell)", re.I)
_SAVE = re.compile(rf"\bDC (\d\d?) {_ABILITY}\b(?! ?\(| check)|\b{_ABILITY} saving throw:[*_]{{0,3}} DC (\d\d?)", re.I)
_SPELL_DC = re.compile(r"spell save DC (\d\d?)", re.I)
_DICE = r"\d{1,3} ?d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?){0,4}"
_DAMAGE = re.compile(
    rf"(?:(?:\d{{1,4}} ?)?\( ?({_DICE}) ?\)|\b({_DICE}|\d{{1,3}})) (?:([a-z]{{3,12}}(?: or [a-z]{{3,12}})?) )?damage",
    re.I,
)
_PLUS = re.compile(r"(?:,? or [^.]{1,60} with (?:two|2) hands[^.,]{0,40})?,? (?:plus|and) ", re.I)
_CONDITION = re.compile(r",? ?(?:if|when|while|against)\b", re.I)
_USES = re.compile(r" ?\((recharges?\b[^()]{0,60}|\d+ ?/ ?(?:day|turn|short|long|rest)[^()]{0,40})\)", re.I)
_COST = re.compile(r" ?\((?:costs )?([1-9]) actions?\)", re.I)
_REACH = re.compile(r"\b(reach|range)d? (\d{1,4})(?: ?ft\.?)?(/\d{1,4})? ?(?:ft|feet)", re.I)
_SHAPE = "cone|line|cube|sphere|cylinder|emanation"
_AREA = re.compile(rf"\b(\d{{1,4}})[- ](?:foot|ft\.?)(?:-long|-radius)?(?:, \d+-foot-\w{{4}})? ({_SHAPE})", re.I)
_DISTANCE = r"(\d{1,4}(?:[.,]\d)?) ?(m\b|met[er]{2}s?\b)?"


def plain_signs(text: str) -> str:
    return text.replace("−", "-").replace("–", "-").replace("—", "-")


def action_in(name: str, text: str, kind: str = "action", **known: Any) -> dict[str, Any]:
    """An `Action`'s fields. Those that the file states outright, in `known`, win over those read from the text."""
    text = text.strip()[:TEXT_LENGTH]
    name = one_line(name)[:200].rstrip(".:") or "Unnamed"
    action: dict[str, Any] = {"kind": kind, "text": text}
    if uses := _USES.search(name):
        name, action["uses"] = name.replace(uses[0], ""), plain_signs(uses[1])
    if cost := _COST.search(name):
        name, action["cost"] = name.replace(cost[0], ""), int(cost[1])
    figures = _figures(plain_signs(one_line(text)), kind)
    return {"name": name, **action, **figures, **{field: value for field, value in known.items() if value is not None}}


def _figures(text: str, kind: str) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    start = 0
    if attack := _ATTACK.search(text):
        figures["attack"], start = int((attack[1] or attack[2]).replace(" ", "")), attack.end()
        reaches = [f"{way.lower()} {near}{far} ft" for way, near, far in _REACH.findall(text, start, start + 150)]
        figures["reach"] = " or ".join(reaches[:2])
    elif _SAVE.search(text) and (area := _AREA.search(text)):
        figures["reach"] = f"{area[1]} ft {area[2].lower()}"
    if save := _SAVE.search(text):
        figures |= {"dc": int(save[1] or save[4]), "save": (save[2] or save[3]).lower()}
    elif spell := _SPELL_DC.search(text):
        return {"dc": int(spell[1])}
    return figures | _damage(text, start, dice_only=kind == "trait" or not attack)


def _damage(text: str, start: int, dice_only: bool) -> dict[str, str]:
    """The first damage named, with whatever is added to it on every hit."""
    first = next((m for m in _DAMAGE.finditer(text, start) if not dice_only or "d" in (m[1] or m[2])), None)
    parts = [first] if first else []
    while parts and len(parts) < 5:
        joint = _PLUS.match(text, parts[-1].end())
        more = joint and _DAMAGE.match(text, joint.end())
        if not more or _CONDITION.match(text, more.end()):
            break
        parts.append(more)
    if not parts:
        return {}
    return {
        "damage": "+".join((part[1] or part[2]).replace(" ", "").lower() for part in parts),
        "damage_type": ", ".join(dict.fromkeys(part[3].lower() for part in parts if part[3])),
    }


def in_feet(distance: float, metric: bool) -> int:
    """Translated rules count a five-foot square as 1.5 metres."""
    return round(distance / 0.3 if metric else distance)


def _distances(text: str, words: tuple[str, ...]) -> dict[str, int]:
    """Reads `darkvision 60 ft.` and `60 ft. darkvision`."""
    found: dict[str, int] = {}
    for part in re.split(r";|,(?!\d)|\n", text[:2000].lower().replace("dark vision", "darkvision")):
        for word in words:
            match = re.search(rf"{word}[a-z]{{0,4}}\W{{0,4}}(?:speed\W{{0,3}})?{_DISTANCE}", part) or re.search(
                rf"{_DISTANCE}(?:ft|feet|foot)?\W{{0,4}}(?:of )?{word}", part
            )
            if match:
                found.setdefault(word, in_feet(float(match[1].replace(",", ".")), bool(match[2])))
    return found


def senses_in(text: str) -> dict[str, int]:
    """Ranges in feet, and `passive_perception` if it is there."""
    passive = re.search(r"passive (?:perception|wisdom(?: \(perception\))?)\W{0,3}(\d{1,2})", text[:2000], re.I)
    return _distances(text, SENSES) | ({"passive_perception": int(passive[1])} if passive else {})


def speeds_in(text: str) -> dict[str, int]:
    """Feet by way of moving. A distance that stands first, unnamed, is `walk`."""
    speeds = _distances(text, ("walk", *MOVES))
    lead = re.split(r";|,(?!\d)|\n|\(", text[:2000].lower())[0]
    first = re.match(rf"\W{{0,3}}(?:speed\W{{0,3}})?{_DISTANCE}", lead)
    if first and len(re.findall(r"\d+", lead)) > len(_distances(lead, MOVES)):
        speeds.setdefault("walk", in_feet(float(first[1].replace(",", ".")), bool(first[2])))
    return speeds


def reach_text(reach: int, near: int, far: int) -> str | None:
    """For a tool that gives a weapon's distances as numbers, in feet."""
    ways = (reach and f"reach {reach} ft", near and f"range {near}{f'/{far}' * (far > near)} ft")
    return " or ".join(way for way in ways if way) or None


def recharge(least: int) -> str:
    return "Recharge 6" if least == 6 else f"Recharge {least}-6"
