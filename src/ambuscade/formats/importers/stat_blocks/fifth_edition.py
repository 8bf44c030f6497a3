"""The layouts of 5e stat blocks, 2014's and 2024's."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.labelled.cells import drafted
from ambuscade.formats.importers.labelled.headers import Meaning, meaning_of
from ambuscade.formats.importers.prose.entries import Entries, is_footer, named, section_of
from ambuscade.formats.importers.prose.lines import Line, joined
from ambuscade.formats.importers.stat_blocks.block import Block, in_title_case
from ambuscade.formats.importers.stat_blocks.scores import is_scores, scores_in
from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import ABILITY_FIELDS

_NUMBERED = r"armou?r class|ac|hit points|hp|speed|initiative|challenge(?: rating)?|cr|proficiency bonus|pb"
_WORDED = (
    r"saving throws|saves|skills|(?:damage )?(?:vulnerabilit|resistanc|immunit)(?:ies|es|y|e)"
    r"|condition immunit(?:ies|y)|senses|languages?|gear|speed|challenge"
)
_LABEL = re.compile(rf"(?:({_NUMBERED})(?=[.:]? ?(?:[+-]?\d|$))|({_WORDED})(?![a-z]))[.:]? ?", re.I)
_NEXT_LABEL = re.compile(
    r"[,;]? (?=(?:Armou?r Class|Hit Points|HP|Speed|Initiative|Proficiency Bonus|Challenge):? [+-]?\d"
    r"|(?:Saving Throws|Skills|Senses|Languages|(?:Damage|Condition) \w+):? [A-Za-z-]|STR DEX|STR \d)"
)
_ARMOR = re.compile(r"(?:armou?r class|ac)[.:]? ?(?:\d(?!.*touch \d)|$)", re.I)
_HIT_POINTS = re.compile(r"\b(?:hit points|hp)[.:]? ?(?:\d|$)", re.I)
_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)\b(?: or \w+)?,? [^.]{3,90}\.?$", re.I)
_NOT_A_NAME = re.compile(r"(?:legacy|habitat|treasure|source)\b|.*[.,;:]$|.{81}", re.I)
_HEAD_LABEL = re.compile(r"(name|size|type|alignment): ?", re.I)
_IS_ACTION = re.compile(r"^Multiattack|[+-]\d+ to hit|Attack(?: Roll)?: [+-]|\((?i:recharge \d)")
_ABOVE = 4


def blocks_in(lines: list[Line]) -> list[Block]:
    anchors = [index for index in range(len(lines)) if _is_anchor(lines, index)]
    heads = [_head(lines, anchor, floor) for floor, anchor in pairwise([-1, *anchors])]
    ends = [*(min(head.values(), default=anchor) for head, anchor in zip(heads, anchors, strict=True)), len(lines)][1:]
    return [_block(lines, head, *bounds) for head, *bounds in zip(heads, anchors, ends, strict=True)]


def _is_anchor(lines: list[Line], index: int) -> bool:
    """Every stat block gives its armour class, and its hit points just after."""
    line = lines[index]
    if not _ARMOR.match(line.text) or not any(_HIT_POINTS.search(one.text) for one in lines[index : index + 6]):
        return False
    # A spreadsheet on its side has these labels too, but says nothing of size.
    return not line.has_cells or any(_SIZE.match(one.text) for one in lines[max(index - _ABOVE, 0) : index])


def _head(lines: list[Line], anchor: int, floor: int) -> dict[str, int]:
    """The places of the name and of the line of size and type, which stand above the armour class."""
    above = [index for index in range(anchor - 1, max(anchor - _ABOVE - 2, floor), -1) if not is_footer(lines[index])]
    labelled = {found[1].lower(): index for index in above if (found := _HEAD_LABEL.match(lines[index].text))}
    if "name" in labelled:
        return labelled
    # "Giant Ape" and "Small Fry" are names, unless another line can be the name.
    sized = next((index for index in above[:-1] if _SIZE.match(lines[index].text)), None)
    if sized is None and above and _SIZE.match(lines[above[-1]].text) and "," in lines[above[-1]].text:
        sized = above[-1]
    names = [index for index in above if sized is None or index < sized]
    name = next((index for index in names[:2] if not _NOT_A_NAME.match(lines[index].text)), None)
    return {part: index for part, index in (("name", name), ("type", sized)) if index is not None}


@dataclass
class _Figures:
    """Takes the lines from the armour class down to the first trait."""

    cells: list[tuple[str, str]] = field(default_factory=list)
    scores: str = ""
    _in_scores: bool = False

    def take(self, line: Line, is_last_chance: bool) -> bool:
        """Whether the line is still one of the figures. `is_last_chance` says that no other label follows soon."""
        if self.is_label(line):
            for part in _NEXT_LABEL.split(line.text):
                self._add(part)
        elif self.cells and not self.cells[-1][1]:
            self.cells[-1] = self.cells[-1][0], line.text
        elif is_scores(line.text) and (self._in_scores or not line.text.startswith(("+", "-"))):
            self._add(line.text)
        elif (
            section_of(line)
            or (self._has_challenge() and named(line))
            or (is_last_chance and (named(line) or line.after_gap or self._has_challenge()))
        ):
            return False
        elif self.cells and not self._in_scores and not line.is_stressed:
            self.cells[-1] = self.cells[-1][0], joined(self.cells[-1][1], line.text)[:2000]
        else:
            self.cells.append(("", line.text))
        return True

    def is_label(self, line: Line) -> bool:
        """After the challenge, such words may just as well stand in a trait."""
        label = _LABEL.match(line.text)
        if not label or not self._has_challenge():
            return bool(label)
        is_new = all(known.lower() != (label[1] or label[2]).lower() for known, _ in self.cells)
        return is_new and line.text[0].isupper() and not named(line)

    def _add(self, text: str) -> None:
        label = _LABEL.match(text)
        self._in_scores = not label
        if label:
            self.cells.append((label[1] or label[2], text[label.end() :]))
        else:
            self.scores += f" {text}"

    def _has_challenge(self) -> bool:
        return any(label.lower().startswith(("challenge", "cr")) for label, _ in self.cells[-3:])


def _block(lines: list[Line], head: dict[str, int], anchor: int, end: int) -> Block:
    used = {lines[index].number for index in head.values()}
    if "type" in head:
        used |= {line.number for line in lines[head["type"] : anchor] if not is_footer(line)}
    figures, entries = _Figures(), Entries()
    in_figures = True
    for index in range(anchor, end):
        line = lines[index]
        if index > anchor and _has_ended(line, lines[anchor], in_figures):
            break
        if in_figures and is_footer(line) and (not line.text.isdigit() or len(line.text) > 2) and figures.cells[-1][1]:
            continue
        is_last_chance = in_figures and not any(map(figures.is_label, lines[index + 1 : min(index + 4, end)]))
        in_figures = in_figures and figures.take(line, is_last_chance)
        if (in_figures and figures.cells[-1] != ("", line.text)) or (not in_figures and entries.take(line)):
            used.add(line.number)
    said = {part: _HEAD_LABEL.sub("", lines[index].text, count=1) for part, index in head.items()}
    name, kind = _name(said.get("name", "")), f"{said.get('size', '')} {said.get('type', '')}".strip()
    return Block(name, range(min(used), max(used) + 1), used, lambda: _draft(name, kind, figures, entries))


def _has_ended(line: Line, first: Line, in_figures: bool) -> bool:
    """A frame has closed, or a document goes on under a heading of its own."""
    if section_of(line) or (in_figures and (_LABEL.match(line.text) or is_scores(line.text))):
        return False
    if line.after_frame and not in_figures:
        return True
    return (line.is_heading and not named(line)) or (first.is_quoted and not line.is_quoted and line.after_gap)


def _name(text: str) -> str:
    return in_title_case(re.sub(r"(?i) (?:legacy|cr \d[\d/]*)$", "", text))


def _draft(name: str, kind: str, figures: _Figures, entries: Entries) -> Draft:
    if not name:
        raise BadInput("its name is missing; copy the stat block from the line with its name")
    if any(re.match(r"\d+[^;]*; Fort [+-]", value) for _, value in figures.cells):
        raise BadInput("this is a Pathfinder Second Edition stat block, and only the first edition's can be read")
    cells = [(Meaning("name"), name), (Meaning("type"), re.sub(r"(?i) or (?:small|medium)\b|,(?![^(]*\)).*", "", kind))]
    cells += [(meaning, value) for label, value in figures.cells if (meaning := meaning_of(label))]
    scores, saves = scores_in(figures.scores)
    cells += [(Meaning(field), str(scores[ability])) for ability, field in ABILITY_FIELDS.items() if ability in scores]
    cells += [(Meaning(f"{ability}_save"), str(bonus)) for ability, bonus in saves.items()]
    cells += [(Meaning("legendary_actions"), str(entries.legendary_actions or ""))]
    found = entries.found
    if all(entry.kind != "action" for entry in found):
        # Notes often lack the heading.
        found = [
            one._replace(kind="action")
            if one.kind == "trait" and _IS_ACTION.search(f"{one.name} {one.text[:60]}")
            else one
            for one in found
        ]
    draft = drafted(cells, player=False, entries=found, is_stat_block=True)
    if missing := [ability.title() for ability in ABILITY_FIELDS if ability not in scores]:
        draft.assumed.append(f"a score of 10 for {', '.join(missing)}, since none could be read")
    return draft
