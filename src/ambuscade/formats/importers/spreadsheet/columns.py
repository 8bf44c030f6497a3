"""Deciding which field each of a table's columns gives, from its header and its values."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ambuscade.formats.importers.labelled.headers import Meaning, header_key
from ambuscade.formats.importers.labelled.lists import is_prose
from ambuscade.formats.importers.labelled.pathfinder import ONLY_PATHFINDERS, ONLY_SHOWN
from ambuscade.formats.importers.prose.text import plain_signs
from ambuscade.formats.importers.spreadsheet.layout import Meanings, Section, letters
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import folded, one_line

CORRECTED = -1
"""The rank of a meaning that the GM gave, which no guess overrides."""
_SEVERAL = ("features", "feats", "traits", "senses", "spells")
_SHORT = {field: short for short, field in ABILITY_FIELDS.items()}
_MAXIMUM = ("max", "max.", "maximum")
_PATHFINDERS = {"sensemotive", "bluff", "cmd", "bab", "fort", "fortitude"}
_BONUSES = re.compile(r"[a-z][a-z ]*[:=]? ?[+-]? ?\d", re.I)


@dataclass
class Heading:
    """A column that holds something. `why` says why it is ignored, if there is more to say than that it is unknown."""

    index: int
    header: str
    values: list[str]
    meaning: Meaning | None
    why: str = ""

    @property
    def field(self) -> str:
        return self.meaning.field if self.meaning else ""

    @property
    def is_guess(self) -> bool:
        return self.meaning is not None and self.meaning.rank != CORRECTED

    @property
    def numbers(self) -> list[int]:
        return [int(match[0]) for value in self.values if (match := re.match(r"[+-]?\d{1,6}", plain_signs(value)))]

    @property
    def is_signed(self) -> bool:
        return any(plain_signs(value).startswith(("+", "-")) and value[1:2].isdigit() for value in self.values)

    def read_as(self, field: str, rank: int = 200) -> None:
        self.meaning = replace(self.meaning or Meaning(field), field=field, rank=rank)

    def ignore(self, why: str) -> None:
        self.meaning, self.why = None, why


def headings(
    section: Section, meanings: Meanings, corrected: set[str], rules: RulesId, assumed: list[str]
) -> list[Heading]:
    """`corrected` holds the folded headers that the GM has spoken for."""
    found: list[Heading] = []
    taken = set()
    for index, cell in enumerate(section.headers):
        header = one_line(cell)[:60] or f"({letters(index)})"
        header = f"{header} ({letters(index)})" if folded(header) in taken else header
        taken.add(folded(header))
        if values := [record.cells[index] for record in section.records if record.cells[index]]:
            found.append(Heading(index, header, values, meanings(header if folded(header) in corrected else cell)))
    for heading in found:
        if heading.is_guess:
            _check_against_values(heading)
    for left, heading in pairwise(found):
        if left.field == "hp" and heading.header.casefold() in _MAXIMUM and folded(heading.header) not in corrected:
            heading.read_as("hp", rank=0)
    _tell_scores_from_modifiers(found, assumed)
    _keep_the_surest(found)
    _doubt(found, rules, assumed)
    if not any(heading.field == "name" for heading in found):
        _find_names([heading for heading in found if folded(heading.header) not in corrected], assumed)
    return found


def _check_against_values(heading: Heading) -> None:
    mostly_numbers = 2 * len(heading.numbers) > len(heading.values)
    words = {value.casefold() for value in heading.values}
    sides = {"pc", "npc", "player", "monster", "enemy", "foe", "ally", "party"}
    if heading.field == "armor" and mostly_numbers:
        heading.read_as("ac")
    elif heading.field == "senses" and mostly_numbers and not re.search("[a-z]{5}", "".join(heading.values), re.I):
        heading.read_as("darkvision")
    elif heading.field == "speeds" and mostly_numbers:
        heading.read_as("speed")
    elif heading.field in ("type", "name") and words <= sides:
        if header_key(heading.header) in ("type", "pc", "npc"):
            heading.read_as("side")
    elif heading.field == "name" and words <= {"yes", "no", "true", "false", "x"}:
        heading.read_as("name", rank=300)
    elif (
        (
            heading.field in ("saves", "skills", "speeds")
            and not any(map(_BONUSES.search, map(plain_signs, heading.values)))
        )
        or (heading.field == "legendary_actions" and not mostly_numbers and not any(map(is_prose, heading.values)))
        or (heading.field == "level" and not mostly_numbers)
    ):
        heading.ignore("it gives no numbers")


def _tell_scores_from_modifiers(found: list[Heading], assumed: list[str]) -> None:
    """A workbook drops the plus of +3, so small numbers under Dex are modifiers, unless other abilities hold scores."""
    bare = [one for one in found if one.is_guess and one.field in _SHORT and "score" not in one.header.casefold()]
    all_small = all(number <= 5 for heading in bare for number in heading.numbers)
    for heading in bare:
        if heading.numbers and (all_small or (heading.is_signed and max(heading.numbers) <= 7)):
            heading.read_as(f"{_SHORT[heading.field]}_modifier")
            assumed.append(f"`{heading.header}` holds modifiers, not scores")


def _keep_the_surest(found: list[Heading]) -> None:
    kept: dict[str, Heading] = {}
    for heading in sorted(found, key=lambda heading: heading.meaning.rank if heading.meaning else 0):
        if heading.field and heading.field not in _SEVERAL and kept.setdefault(heading.field, heading) is not heading:
            roll = "taken for a roll, since " if heading.field == "initiative" else ""
            heading.ignore(f"{roll}`{kept[heading.field].header}` is used instead")


def _doubt(found: list[Heading], rules: RulesId, assumed: list[str]) -> None:
    is_pathfinder = rules == "pf1" or any(header_key(heading.header) in _PATHFINDERS for heading in found)
    fields = {heading.field for heading in found}
    for heading in found:
        if heading.field in ONLY_SHOWN and not (is_pathfinder or fields & ONLY_PATHFINDERS):
            heading.ignore("")
        key, numbers = header_key(heading.header), heading.numbers
        if not heading.is_guess or heading.is_signed or not numbers:
            continue
        if key in ("initiative", "init", "ini"):
            if max(numbers) > 15 or (len(numbers) > 2 and sum(numbers) >= 10 * len(numbers)):
                heading.ignore("its numbers look like rolls; if they are bonuses, call it `Initiative Bonus`")
            else:
                assumed.append(f"`{heading.header}` holds bonuses, not rolls")
        elif key == "perception" and "passive_perception" not in fields and min(numbers) >= 9:
            # No 5e party has three members with +9 and nobody with less.
            if len(numbers) > 2 and not is_pathfinder:
                heading.read_as("passive_perception")
                assumed.append(f"`{heading.header}` holds passive scores; if not, call it `Perception Bonus`")
            else:
                assumed.append(f"`{heading.header}` holds bonuses; if not, call it `Passive Perception`")
        elif key == "pp" and (min(numbers) < 4 or max(numbers) > 40):
            heading.ignore("its numbers do not look like passive Perception")
        elif key in ("currenthp", "hpcurrent"):
            assumed.append(f"`{heading.header}` holds the hit point maximum")


def _find_names(found: list[Heading], assumed: list[str]) -> None:
    wordy = [heading for heading in found if not heading.meaning and not heading.why and not heading.numbers]
    if wordy:
        names = max(wordy, key=lambda heading: (len(set(heading.values)), "player" not in heading.header.casefold()))
        names.read_as("name")
        assumed.append(f"`{names.header}` holds the names")
