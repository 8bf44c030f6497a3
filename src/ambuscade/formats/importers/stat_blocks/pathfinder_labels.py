"""Where each label's value begins and ends, in the lines of a Pathfinder stat block that may be broken anywhere."""

import re
from dataclasses import dataclass

from ambuscade.formats.importers.prose.lines import Line, joined

_SIGNED = r"(?=:? ?(?:[+-] ?)?\d|:? [—-]|:?$)"
_CLASS = r"(?:[A-Z][\w'-]* (?:\([^()]{1,40}\) )?){0,3}"
_LABELS = {
    "initiative": rf"Init(?:iative)?{_SIGNED}",
    "senses": "Senses",
    "aura": "Auras?",
    "ac": rf"(?:AC|Armou?r Class){_SIGNED}",
    "hp": rf"(?:hp|HP|Hit Points){_SIGNED}",
    "saves": rf"Saves|Saving Throws|(?=Fort(?:itude)?{_SIGNED})",
    "defensive_abilities": "Defensive Abilit(?:ies|y)",
    "dr": rf"(?:DR|Damage Reduction){_SIGNED}",
    "immunities": "Immun(?:e|ity|ities)",
    "resistances": "Resist(?:ances?)?",
    "sr": rf"(?:SR|Spell Resistance){_SIGNED}",
    "weaknesses": "Weakness(?:es)?",
    "speed": "Speed|Spd",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": rf"Space{_SIGNED}",
    "reach": rf"Reach{_SIGNED}",
    "special_attacks": "Special Attacks?",
    "spell_like_abilities": rf"{_CLASS}Spell-? ?[Ll]ike Abilit(?:ies|y(?= \(CL))",
    "spells": rf"{_CLASS}(?:Spells|Extracts) (?:Known|Prepared)",
    "scores": rf"Abilit(?:ies|y Scores)(?=:? S)|(?=(?:Str|STR){_SIGNED})",
    "bab": rf"(?:Base (?:Atk\.?|Attack(?: Bonus)?)|BAB){_SIGNED}",
    "cmb": rf"CMB{_SIGNED}",
    "cmd": rf"CMD{_SIGNED}",
    "feats": "Feats",
    "character_traits": "Traits",
    "skills": "Skills",
    "racial_modifiers": "Racial Modifiers?",
    "languages": "Languages?",
    "special_qualities": "SQ|Special Qualities",
    "equipment": "(?:Combat |Other )?Gear",
    "environment": "Environment",
    "organization": "Organi[sz]ation",
    "treasure": "Treasure",
}
_LABEL = re.compile(
    "(?<![^ ])(?:" + "|".join(f"(?P<{field}>{label})" for field, label in _LABELS.items()) + r")(?![a-z])"
)
_LISTS = frozenset(("feats", "skills", "racial_modifiers", "languages", "equipment", "spells", "spell_like_abilities"))
"""Those that go on with a capital letter when their line is broken."""
_COMMON_WORDS = ("resistances", "immunities", "aura", "speed", "sr")
_SEVERAL = ("spells", "spell_like_abilities", "equipment", "melee", "ranged")
_SPELLS = re.compile(r"Constant|At[ -][Ww]ill|D domain|Domains? |Bloodline |Opposition |Mystery |Patron ")
_INNER_LABEL = re.compile(rf"(?:Perception|Ref(?:lex)?|Will|(?i:dex|con|int|wis|cha)){_SIGNED}")
_WIDEST_COLUMN = 110


@dataclass
class Cell:
    field: str
    value: str


def opens_with_label(line: Line) -> bool:
    return bool(_LABEL.match(line.text))


def is_wrapped(last: Line, line: Line, width: int) -> bool:
    """Whether the first word of a line would not have fitted at the end of the last."""
    return width <= _WIDEST_COLUMN and len(last.text) + len(line.text.partition(" ")[0]) >= 0.75 * width


def cells_in(lines: list[Line], width: int) -> tuple[list[Cell], set[int]]:
    """Also the numbers of the lines that were used. A line without text stands for a heading, and ends a value."""
    cells: list[Cell] = []
    used: set[int] = set()
    text, last, numbers = "", Line(0, ""), set[int]()
    for line in (*lines, Line(0, "")):
        if text and line.text and _continues(text, last, line, width):
            text = joined(text, line.text)[:8000]
        else:
            found = _split(text, {cell.field for cell in cells})
            cells += found
            used |= numbers if found else set()
            text, numbers = line.text, set()
        numbers.add(line.number)
        last = line
    return [cell for cell in cells if cell.field != "racial_modifiers"], used


def _labels(text: str) -> list[re.Match[str]]:
    """Not those inside brackets, such as the `AC 16` of a stomach."""
    depth, at, found = 0, 0, list[re.Match[str]]()
    for label in _LABEL.finditer(text):
        depth = max(depth + text.count("(", at, label.start()) - text.count(")", at, label.start()), 0)
        at = label.start()
        is_inside = depth and ")" in text[at : at + 120].partition("(")[0]
        follows_its_own = (
            found and found[-1].lastgroup == label.lastgroup and not text[found[-1].end() : at].strip(": ")
        )
        if not is_inside and not follows_its_own:
            found.append(label)
    return found


def _continues(text: str, last: Line, line: Line, width: int) -> bool:
    labels, is_open = _labels(text), text.count("(") > text.count(")")
    if not labels:
        # The first half of a label, such as `Spell-Like`.
        return not opens_with_label(line) and bool(_LABEL.match(joined(text, line.text)))
    field, value = labels[-1].lastgroup, text[labels[-1].end() :]
    if is_open and ")" in line.text.partition("(")[0]:
        return True
    if opens_with_label(line) and not (field == "feats" and line.text in ("Initiative", "Fortitude")):
        return False
    if (
        is_open
        or (not value.strip(": ") and not re.match(r"\w+:", line.text))
        or text.endswith((",", ";", "-", "—", " or", " and", " plus"))
    ):
        return True
    if not (line.text[0].isupper() or line.text[0] in '"“') or _INNER_LABEL.match(line.text):
        return True
    if field in ("spells", "spell_like_abilities") and _SPELLS.match(line.text):
        return True
    if field in ("melee", "ranged") and re.search(r"[+-]\d+ \(\d", line.text):
        return True
    is_a_list = field in _LISTS or _LABEL.match(f"{text.rpartition(' ')[2]} {line.text}")
    return bool(is_a_list) and not line.after_gap and not line.is_stressed and is_wrapped(last, line, width)


def _split(text: str, known: set[str]) -> list[Cell]:
    """A label that comes a second time is a word of a sentence, and so is the first word of `Resist Energy`."""
    labels: list[re.Match[str]] = []
    for label in _labels(text):
        is_new = label.lastgroup not in {*known, *(one.lastgroup for one in labels)} or label.lastgroup in _SEVERAL
        is_in_a_name = labels and labels[-1].lastgroup in _LISTS and label.lastgroup in _COMMON_WORDS
        labels += [label] * (is_new and not is_in_a_name)
    if not labels or labels[0].start():
        return []
    ends = [*(label.start() for label in labels[1:]), len(text)]
    values = (text[label.end() : end].strip(" ;,:") for label, end in zip(labels, ends, strict=True))
    return [Cell(str(label.lastgroup), value) for label, value in zip(labels, values, strict=True)]
