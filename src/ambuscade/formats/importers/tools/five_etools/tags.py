"""5etools' nested entries and {@tags} as plain text."""

import re

from ambuscade.formats.importers.draft import ABILITY_NAMES
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.text import TEXT_LENGTH, recharge

_DEPTH = 8
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actSaveFailBy": "Failure by 5 or More:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
_SHOWS_FIRST_PART = ("filter", "link", "book", "adventure", "5etools", "color", "highlight", "help", "chance")


def untagged(text: str) -> str:
    text = text[:TEXT_LENGTH]
    for _ in range(_DEPTH):
        text, count = _TAG.subn(lambda tag: _shown(tag[1], tag[2].split("|")), text)
        if not count:
            break
    return text


def _shown(tag: str, parts: list[str]) -> str:
    first = parts[0].strip()
    if tag in ("atk", "atkr"):
        reach = " or ".join(word for letter, word in (("m", "Melee"), ("r", "Ranged")) if letter in first)
        means = "Weapon " if "w" in first else "Spell " if "s" in first else ""
        return f"{reach} {means}Attack{' Roll' if tag == 'atkr' else ''}:"
    if tag == "hit":
        return first if first.startswith(("+", "-")) else f"+{first}"
    if tag == "dc":
        return f"DC {first}"
    if tag == "recharge":
        return f"({recharge(int(first) if first in ('1', '2', '3', '4', '5') else 6)})"
    if tag == "actSave":
        return f"{next((name for short, name in ABILITY_NAMES.items() if short == first), first).title()} Saving Throw:"
    if tag in _FIXED:
        return _FIXED[tag]
    return parts[2] if len(parts) > 2 and parts[2] and tag not in _SHOWS_FIRST_PART else first


def entries_text(entries: Node, depth: int = 0) -> str:
    if depth > _DEPTH:
        return ""
    if entries.is_object:
        body = entries_text(entries.first("entries", "entry", "items", "rows"), depth + 1)
        name = untagged(entries["name"].text).rstrip(".:")
        return f"{name}. {body}" if name else body
    if isinstance(entries.value, list):
        return "\n".join(filter(None, (entries_text(entry, depth + 1) for entry in entries)))
    return untagged(entries.text)


def spellcasting_text(casting: Node) -> str:
    def line(label: str, spells: Node) -> str:
        return f"{label}: {', '.join(entries_text(spell) for spell in spells)}" if spells else ""

    lines = [entries_text(casting["headerEntries"]), line("At will", casting["will"])]
    for key, period in (("daily", "day"), ("rest", "rest"), ("weekly", "week")):
        for times, spells in casting[key].pairs():
            lines.append(line(f"{times.rstrip('e')}/{period}{' each' if times.endswith('e') else ''}", spells))
    for level, known in casting["spells"].pairs():
        slots = f" (slots: {known['slots'].text})" if known["slots"] else ""
        lines.append(line("Cantrips" if level == "0" else f"Level {level}{slots}", known["spells"]))
    return "\n".join(filter(None, [*lines, entries_text(casting["footerEntries"])]))
