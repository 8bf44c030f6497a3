"""The layout of Pathfinder 1e stat blocks: the books', the reference sites' and Hero Lab's."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.labelled.headers import Meaning
from ambuscade.formats.importers.labelled.pathfinder import ABILITY_NAME, drafted
from ambuscade.formats.importers.prose.entries import is_footer
from ambuscade.formats.importers.prose.lines import Line, joined
from ambuscade.formats.importers.prose.text import Entry
from ambuscade.formats.importers.stat_blocks.block import Block, in_title_case
from ambuscade.formats.importers.stat_blocks.pathfinder_head import Head, head_above
from ambuscade.formats.importers.stat_blocks.pathfinder_labels import Cell, cells_in, is_wrapped, opens_with_label
from ambuscade.model.abilities import SIZES
from ambuscade.model.errors import BadInput

_SECTIONS = {
    **dict.fromkeys(("defense", "defence", "defenses", "offense", "offence", "statistics", "ecology"), "figures"),
    "specialabilities": "abilities",
    **dict.fromkeys(("tactics", "description", "background", "trackedresources"), "story"),
}
_ARMOR = re.compile(r"(?:AC|Armou?r Class):? ?-?\d{1,3}\b", re.I)
_TOUCH = re.compile(r".{4,80}?[,;(] ?(?:touch|flat-? ?footed):? \d", re.I)
_HIT_POINTS = re.compile(r"\b(?:hp|hit points)\b", re.I)
_ABILITY = re.compile(rf"({ABILITY_NAME})[.:]?(?: (.*)|$)")
_COLON_NAME = re.compile(r"([A-Z][\w'’ -]{1,40})[:.] (.*)|(Spells) ([A-Z].*)")
_RULES_TALK = re.compile(r"\bDC \d|\b(?:damage|sav(?:e|ing)|action|bonus|rounds?|effect)\b")
_HEADINGS = "Defense|Offense|Tactics|Statistics|Ecology|Special Abilities"
_RUN_ON = re.compile(
    rf" (?=XP \d|(?<! or )(?:[LNC][GNE]|N)(?: or \w\w)? (?:{'|'.join(SIZES).title()}) "
    r"|Init [+-]|AC \d+, touch|hp \d+ (?:each )?\()|(?:(?<=CR \d)|(?<=CR \d\d)|(?<=CR \d/\d)) (?=[A-Z])"
    rf"| ({_HEADINGS.upper()}|(?:{_HEADINGS})(?= (?:AC|Speed|Str|Environment) )) |(XP [\d,]+) "
    rf"|(?<=\.) (?={ABILITY_NAME})"
)
_GLUED = re.compile(
    rf"^({_HEADINGS})(?=[A-Z])|(?<=[\d).])(?=Source |XP \d|hp \d|Fort [+-]|Melee |Ranged |Space \d|Base Atk )"
)
_ABOVE = 16
_MOST_LINES = 600


def blocks_in(lines: list[Line]) -> list[Block]:
    lines = [part for line in lines for part in _unrun(line)]
    anchors = [index for index in range(len(lines)) if _is_anchor(lines, index)]
    heads = [head_above(lines, _first_label(lines, anchor, floor), floor) for floor, anchor in pairwise([-1, *anchors])]
    ends = [*(head.start for head in heads), len(lines)][1:]
    return [
        _block(head, lines[head.end : min(end, head.end + _MOST_LINES)]) for head, end in zip(heads, ends, strict=True)
    ]


def _unrun(line: Line) -> list[Line]:
    """Some pages and chat programs give a whole stat block as one line, or lose the break after a heading."""
    is_run_on = re.search(r"\bAC \d+, touch.{1,200} hp \d|\bCR \d.{1,300} Init [+-]\d", line.text)
    texts = (_RUN_ON if is_run_on else _GLUED).split(line.text)
    return [replace(line, text=text.strip()) for text in texts if text and text.strip()] if len(texts) > 1 else [line]


def _is_anchor(lines: list[Line], index: int) -> bool:
    """Every stat block gives its armour class, and close by its hit points, and its touch AC or its Fortitude save."""
    if not _ARMOR.match(" ".join(line.text[:200] for line in lines[index : index + 2])):
        return False
    above, below = lines[max(index - 3, 0) : index], lines[index : index + 6]
    near = " ".join(line.text[:200] for line in (*below, *above[-2:]))
    is_marked = _TOUCH.match(near) or any(re.match(r"Fort(?:itude)?:? [+-]\d+[,;]? Ref", line.text) for line in below)
    # The tactics of a buffed character give its figures again, without the buffs.
    is_again = any("Base Statistics" in line.text or line.text.endswith("statistics are") for line in above)
    return bool(is_marked and _HIT_POINTS.search(near)) and not is_again and not _is_sideways(lines, index)


def _is_sideways(lines: list[Line], index: int) -> bool:
    """A spreadsheet on its side has these labels too, each in a row of its own."""
    return lines[index].has_cells and not re.search("touch", lines[index].text, re.I)


def _section(line: Line) -> str | None:
    return _SECTIONS.get(re.sub(r"[^a-z]", "", line.text[:40].lower())) if line.text[0].isupper() else None


def _first_label(lines: list[Line], anchor: int, floor: int) -> int:
    """Its initiative, if it gives that."""
    above = range(anchor - 1, max(anchor - _ABOVE, floor), -1)
    first = next(
        (index for index in above if re.match(r"init(?:iative)?\b:? ?[+-]?\d", lines[index].text, re.I)), anchor
    )
    while first - 1 in above and first == anchor and (opens_with_label(lines[first - 1]) or _section(lines[first - 1])):
        first = anchor = first - 1
    return first


@dataclass
class _Paragraphs:
    """Takes the lines under Special Abilities, one by one."""

    width: int
    is_hero_lab: bool
    found: list[Entry] = field(default_factory=list)
    _open: bool = False

    def take(self, line: Line, last: Line) -> bool:
        is_broken = self._open and not line.after_gap and is_wrapped(last, line, self.width)
        is_finished = last.text.endswith((".", "!", ".)")) or not self._open
        start = _ABILITY.match(line.text) if is_finished or not is_broken or line.text.count(". ", 0, 60) == 0 else None
        if not start and is_finished and not re.search(r"; save ", line.text[:120]):
            start = _COLON_NAME.match(line.text) if line.is_stressed or line.text.startswith("Spells ") else None
        if start:
            self.found.append(
                Entry(start[1] or start[3], start[2] or (start[4] if start.re is _COLON_NAME else "") or "", "trait")
            )
        elif self._open and not self.is_hero_lab and (not is_finished or is_broken or _RULES_TALK.search(line.text)):
            name, text, kind = self.found[-1]
            self.found[-1] = Entry(name, joined(text, line.text), kind)
        else:
            self._open = False
            return False
        self._open = True
        return True


def _block(head: Head, lines: list[Line]) -> Block:
    used, figures = set(head.used), list[Line]()
    width = max((len(line.text) for line in lines[:40]), default=0)
    paragraphs = _Paragraphs(width, any("Hero Lab" in line.text for line in lines))
    section = "figures"
    for last, line in pairwise([*lines[:1], *lines]):
        if heading := _section(line):
            section = heading
            used |= {line.number} if heading != "story" else set()
            figures.append(replace(line, text=""))
        elif _has_ended(line, section):
            break
        elif is_footer(line) and (
            line.after_gap or not line.text.isdigit() or not re.search(r"[a-zA-Z]:?$", last.text)
        ):
            continue
        elif section == "abilities" or (
            section == "figures" and _ABILITY.match(line.text) and not opens_with_label(line)
        ):
            section = "abilities"
            used |= {line.number} if paragraphs.take(line, last) else set()
        elif section == "figures":
            figures.append(line)
    cells, read = cells_in(figures, width)
    used |= read
    name = in_title_case(re.sub(r" \(\d+\)$", "", head.name))
    return Block(name, range(min(used), max(used) + 1), used, lambda: _draft(name, head, cells, paragraphs.found))


def _has_ended(line: Line, section: str) -> bool:
    """A document goes on under a heading of its own, or a 5e stat block follows."""
    if line.is_heading:
        return not (_ABILITY.match(line.text) or opens_with_label(line))
    return section != "story" and bool(re.match(r"(?:Armor Class|AC) \d+(?: \(.*\)| Initiative.*)?$", line.text))


def _draft(name: str, head: Head, cells: list[Cell], paragraphs: list[Entry]) -> Draft:
    if not name:
        raise BadInput("its name is missing; copy the stat block from the line with its name")
    fields = [("name", name), *head.cells.items(), *((cell.field, cell.value) for cell in cells)]
    draft = drafted([(Meaning(field), value) for field, value in fields if value], False, paragraphs, True)
    given = {field.replace("ranged", "melee") for field, _ in fields}
    lacking = {"scores": "every score is 10", "saves": "its saves are its scores' modifiers", "cmd": "it has no CMD"}
    lacking["melee"] = "it has no attack"
    draft.assumed += [f"{note}, since that line is missing" for field, note in lacking.items() if field not in given]
    return draft
