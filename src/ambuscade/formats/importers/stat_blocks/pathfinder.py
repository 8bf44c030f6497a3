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
from ambuscade.formats.importers.stat_blocks.pathfinder_labels import Cell, cells_in, is_wrapped, opens_with_label
from ambuscade.model.abilities import SIZES
from ambuscade.model.errors import BadInput

_SECTIONS = {
    **dict.fromkeys(("defense", "defence", "defenses", "offense", "offence", "statistics", "ecology"), "figures"),
    "specialabilities": "abilities",
    **dict.fromkeys(("tactics", "description", "background"), "story"),
}
_ARMOR = re.compile(r"(?:AC|Armou?r Class):? ?-?\d{1,3}\b.{0,80}?\b(?:touch|flat-? ?footed)", re.I)
_HIT_POINTS = re.compile(r"\b(?:hp|hit points)\b", re.I)
_ALIGNMENT = r"(?:[LNC][GNE]|N)(?: or \w\w)?|(?:lawful|neutral|chaotic)(?: good| neutral| evil)?|any\b[^.]{0,40}?"
_TYPE = re.compile(rf"(?:({_ALIGNMENT}),? )?((?:{'|'.join(SIZES)}) [a-z][a-z ]{{1,24}}(?: ?\([^()]*\)?)?)$", re.I)
_CHALLENGE = re.compile(
    r"(.*?)[ ,:(-]*\b(?:CR|Challenge Rating):? ?(\d\d?(?:/\d)?|[—-])\)?(?: ?/ ?MR \d+)?(?: \(?XP.*| \([\d,]+ XP\))?"
)
_EXPERIENCE = re.compile(r"XP:? ?([\d,]{1,9})\b.{0,20}")
_CLASSES = re.compile(r"(?:[A-Za-z][\w'(),: -]{0,90} \d\d?(?: \([^()]*\))?/?){1,5}$|(?:Male|Female) .{1,80}")
_ABILITY = re.compile(rf"({ABILITY_NAME})[.:]?(?: (.*)|$)")
_COLON_NAME = re.compile(r"([A-Z][\w'’ -]{1,40})[:.] (.*)|(Spells) ([A-Z].*)")
_RULES_TALK = re.compile(r"\bDC \d|\b(?:damage|sav(?:e|ing)|action|bonus|rounds?|effect)\b")
_RUN_ON = re.compile(
    r" (?=XP \d|(?:[LNC][GNE]|N) (?:" + "|".join(SIZES).title() + r") |Init [+-]|AC \d+, touch|hp \d+ \()"
    r"| ((?:DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY|SPECIAL ABILITIES)|(?:Defense|Offense|Statistics|Ecology)"
    r"(?= (?:AC|Speed|Str|Environment) )) "
    rf"|(?<=\.) (?={ABILITY_NAME})"
)
# The usual experience for each challenge rating from 1/8 up, for the pages that give only that.
_BY_EXPERIENCE = {50: "1/8", 65: "1/6", 100: "1/4", 135: "1/3", 200: "1/2"} | {
    (400 if rating % 2 else 600) * 2 ** ((rating - 1) // 2): str(rating) for rating in range(1, 31)
}
_ABOVE = 16
_MOST_LINES = 600


def blocks_in(lines: list[Line]) -> list[Block]:
    lines = [part for line in lines for part in _unrun(line)]
    anchors = [index for index in range(len(lines)) if _is_anchor(lines, index)]
    heads = [_head(lines, anchor, floor) for floor, anchor in pairwise([-1, *anchors])]
    ends = [*(head.start for head in heads), len(lines)][1:]
    return [
        _block(head, lines[head.figures : min(end, head.figures + _MOST_LINES)])
        for head, end in zip(heads, ends, strict=True)
    ]


def _unrun(line: Line) -> list[Line]:
    """Some pages and chat programs give a whole stat block as one line."""
    if not re.search(r"\bAC \d+, touch.{1,200} hp \d", line.text):
        return [line]
    return [replace(line, text=text) for text in _RUN_ON.split(line.text) if text]


def _is_anchor(lines: list[Line], index: int) -> bool:
    """Every stat block gives its three armour classes, with its hit points close by."""
    if not lines[index].text.lower().startswith(("ac", "armo")):
        return False
    above = lines[max(index - 3, 0) : index]
    near = " ".join(line.text for line in (*lines[index : index + 6], *above[-2:]))
    # The tactics of a buffed character give its figures again, without the buffs.
    is_again = any("Base Statistics" in line.text or line.text.endswith("statistics are") for line in above)
    return bool(_ARMOR.match(near) and _HIT_POINTS.search(near)) and not is_again and not _is_sideways(lines, index)


def _is_sideways(lines: list[Line], index: int) -> bool:
    """A spreadsheet on its side has these labels too, each in a row of its own."""
    return lines[index].has_cells and not re.search("touch", lines[index].text, re.I)


def _section(line: Line) -> str | None:
    return _SECTIONS.get(re.sub(r"[^a-z]", "", line.text[:40].lower())) if line.text[0].isupper() else None


@dataclass
class _Head:
    """What stands above the first label. `start` and `figures` are places among the lines."""

    start: int
    figures: int
    name: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)


def _head(lines: list[Line], anchor: int, floor: int) -> _Head:
    above = range(anchor - 1, max(anchor - _ABOVE, floor), -1)
    first = next((index for index in above if re.match(r"init(?:iative)?\b:? ?[+-]?\d", lines[index].text, re.I)), None)
    if first is None:
        first = anchor
        while first - 1 in above and (opens_with_label(lines[first - 1]) or _section(lines[first - 1])):
            first -= 1
    head, plain = _Head(first, first), []
    for index in range(first - 1, max(first - 10, floor), -1):
        line = lines[index]
        if _take_head(head, line.text, lines[index + 1].text if index + 1 < first else ""):
            head.used.add(line.number)
            head.start = index
        elif not (is_footer(line) or line.text.endswith((".", "!", "?", '"', "”")) or len(line.text) > 80):
            plain.append(index)
        if head.name or (plain and ("challenge" in head.cells or line.is_heading)):
            break
    named = next((index for index in plain if lines[index].is_heading), plain[0] if plain else None)
    if not head.name and named is not None:
        head.name, head.start = re.sub(r"^Name: ?", "", lines[named].text), min(head.start, named)
        head.used.add(lines[named].number)
    return head


def _take_head(head: _Head, text: str, below: str) -> bool:
    cells = head.cells
    if rated := _CHALLENGE.fullmatch(text[:200]):
        head.name, cells["challenge"] = rated[1], rated[2]
    elif worth := _EXPERIENCE.fullmatch(text):
        cells["xp"] = worth[1].replace(",", "")
    elif "type" not in cells and (
        kind := _TYPE.match(joined(text, below) if text.count("(") > text.count(")") else text)
    ):
        if not kind[1] and not kind[2].split()[1].islower() and "(" not in kind[2]:
            # "Giant Ant" and "Small Fry" are names.
            return False
        cells |= {"alignment": kind[1] or "", "type": kind[2]}
    elif "type" not in cells and text.endswith(")") and "(" not in text:
        return True
    elif "type" in cells and not cells.keys() & {"xp", "level", "challenge"} and _CLASSES.match(text[:200]):
        levels = re.findall(r"\b\d\d?\b", re.sub(r"\([^()]*\)", "", text))
        cells["level"] = str(min(sum(map(int, levels)), 100) or "")
    else:
        return text.startswith(("Source ", "Source:"))
    return True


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


def _block(head: _Head, lines: list[Line]) -> Block:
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


def _draft(name: str, head: _Head, cells: list[Cell], paragraphs: list[Entry]) -> Draft:
    if not name:
        raise BadInput("its name is missing; copy the stat block from the line with its name")
    above = {"name": name, **head.cells}
    if (worth := above.pop("xp", "")) and int(worth) in _BY_EXPERIENCE:
        above.setdefault("challenge", _BY_EXPERIENCE[int(worth)])
    fields = [*above.items(), *((cell.field, cell.value) for cell in cells)]
    draft = drafted([(Meaning(field), value) for field, value in fields if value], False, paragraphs, True)
    given = {field for field, _ in fields}
    lacking = {"scores": "every score is 10", "saves": "its saves are its scores' modifiers", "cmd": "it has no CMD"}
    draft.assumed += [f"{note}, since that line is missing" for field, note in lacking.items() if field not in given]
    return draft
