"""What stands above a Pathfinder stat block's first label: its name, challenge, class, alignment and type."""

import re
from dataclasses import dataclass, field

from ambuscade.formats.importers.prose.entries import is_footer
from ambuscade.formats.importers.prose.lines import Line, joined
from ambuscade.model.abilities import SIZES

_ALIGNMENT = r"(?:[LNC][GNE]|N)(?: or \w\w)?|(?:lawful|neutral|chaotic)(?: good| neutral| evil)?|any\b[^.]{0,40}?"
_TYPE = re.compile(rf"(?:({_ALIGNMENT}),? )?((?:{'|'.join(SIZES)}) [a-z][a-z ]{{1,24}}(?: ?\([^()]*\)?)?)$", re.I)
_CHALLENGE = re.compile(
    r"(.*?)[ ,:(-]*\b(?:CR|Challenge Rating):? ?(\d\d?(?:/\d)?|[—-])\)?(?: ?/ ?MR \d+)?(?: \(?XP.*| \([\d,]+ XP\))?"
)
_EXPERIENCE = re.compile(r"XP:? ?(\d[\d,]{0,8})\b.{0,20}")
_CLASSES = re.compile(r"[A-Za-z][^.]*[a-z)] \d\d?(?: \([^()]*\))?$|(?:Male|Female) .*")
_LABELLED = re.compile(r"([A-Z][a-z]{2,12}): (.*)")
# The usual experience for each challenge rating, for the pages that give only that.
_BY_EXPERIENCE = {50: "1/8", 65: "1/6", 100: "1/4", 135: "1/3", 200: "1/2"} | {
    (400 if rating % 2 else 600) * 2 ** ((rating - 1) // 2): str(rating) for rating in range(1, 31)
}
_MOST_LINES = 10


@dataclass
class Head:
    """`start` and `end` are places among the lines, and `used` their numbers in the text."""

    start: int
    end: int
    name: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    experience: int = 0

    def take(self, text: str, below: str) -> bool:
        """Whether the line is one of a head's. They come from the bottom up."""
        cells, is_broken = self.cells, text.count("(") > text.count(")")
        labelled = _LABELLED.fullmatch(text)
        if rated := _CHALLENGE.fullmatch(text):
            self.name, cells["challenge"] = rated[1], rated[2]
        elif worth := _EXPERIENCE.fullmatch(text):
            self.experience = int(worth[1].replace(",", ""))
        elif labelled and labelled[1] in ("Name", "Size", "Type", "Alignment", "Class"):
            cells |= {"level": _level(text)} if labelled[1] == "Class" else {labelled[1].lower(): labelled[2]}
            self.name = cells.pop("name", "")
        elif "type" not in cells and (kind := _TYPE.match(joined(text, below) if is_broken else text)):
            if not kind[1] and not kind[2].split()[1].islower() and "(" not in kind[2]:
                # "Giant Ant" and "Small Fry" are names.
                return False
            cells |= {"alignment": kind[1] or "", "type": kind[2]}
        elif "type" not in cells and text.endswith(")") and "(" not in text:
            return True
        elif "type" in cells and not (self.experience or cells.keys() & {"level", "challenge"}) and _is_class(text):
            cells["level"] = _level(text)
        else:
            return text.startswith(("Source ", "Source:"))
        return True


def _is_class(text: str) -> bool:
    """`Human fighter 3`, and not the name `Guard 2`."""
    return bool(_CLASSES.match(text)) and len(text.split()) > 2


def _level(classes: str) -> str:
    levels = re.findall(r"\b\d\d?\b", re.sub(r"\([^()]*\)", "", classes))
    return str(min(sum(map(int, levels)), 100) or "")


def head_above(lines: list[Line], end: int, floor: int) -> Head:
    """`floor` is the place of a line of the stat block before."""
    head, others = Head(end, end), []
    for index in range(end - 1, max(end - _MOST_LINES, floor), -1):
        line, text = lines[index], lines[index].text[:200]
        if head.take(text, lines[index + 1].text[:200] if index + 1 < end else ""):
            head.used.add(line.number)
            head.start = index
        elif not (
            is_footer(line) or text.endswith((".", "!", "?", '"', "”")) or _LABELLED.match(text) or len(text) > 80
        ):
            others.append(index)
        if head.name or (others and ("challenge" in head.cells or line.is_heading)):
            break
    named = next((index for index in others if lines[index].is_heading), others[0] if others else None)
    if not head.name and named is not None:
        head.name, head.start = lines[named].text, min(head.start, named)
        head.used.add(lines[named].number)
    if head.experience in _BY_EXPERIENCE:
        head.cells.setdefault("challenge", _BY_EXPERIENCE[head.experience])
    return head
