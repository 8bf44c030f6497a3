"""Where one trait or action ends and the next begins, in lines that may be broken anywhere."""

import re
from dataclasses import dataclass, field

from ambuscade.formats.importers.prose.lines import Line, joined, plain_lines
from ambuscade.formats.importers.prose.text import TEXT_LENGTH, Entry

SECTIONS = {
    "traits": "trait",
    "special traits": "trait",
    "special abilities": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "villain actions": "legendary",
    "lair actions": "lair",
}
_WORD = r"[^\W\d_][\w'’/!&-]{0,30},?"
_NAMED = re.compile(rf"({_WORD}(?: (?:{_WORD}|[+&]\d?)){{0,7}}(?: ?\([^()]{{1,90}}\)){{0,2}}) ?([.:!])(?: (.*)|$)")
_SMALL_WORDS = frozenset(
    ["a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with", "without"]
)
_SENTENCE_OPENERS = frozenset(("the", "it", "its", "he", "she", "they", "this", "if", "a", "an", "half"))
_LIST = re.compile(r"at[ -]will|cantrips?\b|\d\w{0,2}[ -]level|level \d|\de? ?/ ?(?:day|rest|long|short|week)", re.I)
_PART = re.compile(
    r"(?:hit|miss|hit or miss|trigger|response|(?:first |second |subsequent )?failures?\b.*|success"
    r"|(?:melee|ranged)\b.* attack(?: roll)?|\w+ saving throw|attack roll|roll|throw|attack|weapon attack)$",
    re.I,
)
_OPENS_ATTACK = re.compile(r"(?:Melee|Ranged)\b|[+-]\d\d? to hit")
_BROKEN_NAME = re.compile(r"[A-Z][\w' -]{2,40} \((?:Recharge|\d|Costs|[\w ]+ (?:Form|or)\b)[^()]*")
_HAS_ITEMS = re.compile(r"(?:flaws|weaknesses):")
_RULES_TALK = re.compile(
    r"\bDC \d|\b(?:damage|saving throws?|saves?|target|hit points?|speed|action|condition)\b", re.I
)
_LEGENDARY = re.compile(r"\b([1-9]) legendary actions|legendary action uses:? ([1-9])", re.I)
_FOOTER = re.compile(
    r"\d{1,3}|(?:\d{1,3} )?(?:system reference document|not for resale|chapter \d|appendix \w\b).*", re.I
)
_WIDEST_COLUMN = 110
_RAGGED = 15


def section_of(line: Line) -> str | None:
    """The kind of action that a heading announces. Small capitals are copied with stray spaces."""
    letters = re.sub(r"[^a-z]", "", line.text[:40].lower().partition("(")[0])
    is_whole = not line.text.endswith(".") and line.text[:1].isupper()
    return next((kind for name, kind in SECTIONS.items() if is_whole and letters == name.replace(" ", "")), None)


def named(line: Line) -> tuple[str, str] | None:
    """The name and the text of a line that reads like the start of a trait."""
    match = _NAMED.match(line.text)
    if not match or match[1][0].islower() or (match[2] == ":" and (_LIST.match(match[1]) or _PART.match(match[1]))):
        return None
    words = match[1].partition("(")[0].split()
    in_title_case = all(word in _SMALL_WORDS or not word[0].islower() for word in words)
    is_too_short_for_a_sentence = len(words) <= 3 and match[3] and words[0].lower() not in _SENTENCE_OPENERS
    has_limit = re.search(r"(?i)\((?:recharge|costs|\d/)", match[1])
    if (
        line.is_stressed
        or in_title_case
        or is_too_short_for_a_sentence
        or has_limit
        or _OPENS_ATTACK.match(match[3] or "")
    ):
        return match[1], match[3] or ""
    return None


def is_footer(line: Line) -> bool:
    return bool(_FOOTER.fullmatch(line.text))


@dataclass
class Entries:
    """Takes a stat block's lines after its figures, one by one."""

    kind: str = "trait"
    found: list[Entry] = field(default_factory=list)
    legendary_actions: int | None = None
    _last: str = ""
    _opener: Line = field(default_factory=lambda: Line(0, ""))
    _open: bool = False
    _in_preamble: bool = False
    _in_story: bool = False

    def take(self, line: Line) -> bool:
        """Whether the line was of use."""
        if is_footer(line) and (self._is_finished() or not line.text.isdigit() or line.after_gap):
            return False
        start = self._start(line)
        self._last = line.text
        if kind := section_of(line):
            self.kind, self._open, self._in_story, self._in_preamble = kind, False, False, kind == "legendary"
            self._last = ""
            return True
        if start:
            self.found.append(Entry(*start, self.kind))
            self._opener = line
            self._open, self._in_story, self._in_preamble = True, False, False
        elif self._in_preamble:
            if count := _LEGENDARY.search(line.text):
                self.legendary_actions = int(count[1] or count[2])
        elif self.kind == "lair" and not self._open:
            self.found.append(Entry("Lair actions", line.text, "lair"))
            self._open = True
        elif self._open and self._continues(line):
            self._add(line)
        else:
            self._open, self._in_story = False, bool(self.found)
            return False
        return True

    def _is_finished(self) -> bool:
        return not self._last or self._last.endswith((".", "!", ".)", '."'))

    def _in_list(self) -> bool:
        return self._open and bool(_LIST.match(self.found[-1].text.rpartition("\n")[2]))

    def _start(self, line: Line) -> tuple[str, str] | None:
        if self._is_finished() and _BROKEN_NAME.fullmatch(line.text):
            return line.text, ""
        start = named(line)
        if not start or (self._in_story and not _RULES_TALK.search(start[1])):
            return None
        if self._in_preamble and _LEGENDARY.search(line.text):
            return None
        if self._open and self._is_item(line, start[0]) and not _OPENS_ATTACK.match(start[1]):
            return None
        # A line that was broken for lack of room is about as long as the next.
        stopped_short = len(self._last) + _RAGGED < len(line.text) or len(self._last) > _WIDEST_COLUMN
        after_list = self._in_list() and not self._last.endswith(",") and bool(start[1])
        is_apart = self._is_finished() or line.after_gap or line.is_stressed or stopped_short
        return start if is_apart or after_list or _OPENS_ATTACK.match(start[1]) else None

    def _is_item(self, line: Line, name: str) -> bool:
        """Whether a line with a name is one of a list inside the last entry, which its lesser marking shows."""
        has_colon = (
            line.text[len(name) :].startswith(":") and ":" not in self._opener.text[: len(self.found[-1].name) + 1]
        )
        is_plainer = self._opener.is_stressed and not line.is_stressed
        return has_colon or is_plainer or (bool(_HAS_ITEMS.search(self.found[-1].text)) and not line.is_stressed)

    def _continues(self, line: Line) -> bool:
        """After a gap, only what sounds like rules does: a document goes on to tell of the creature's habits."""
        text = self.found[-1].text
        is_broken = not text.endswith((".", "!")) and not self._in_list()
        sounds_so = _LIST.match(line.text) or _RULES_TALK.search(line.text) or line.text[0].islower()
        return not line.after_gap or line.is_quoted or is_broken or self.kind == "lair" or bool(sounds_so)

    def _add(self, line: Line) -> None:
        name, text, kind = self.found[-1]
        if not text and name.count("(") > name.count(")"):
            end, _, text = line.text.partition(")")
            self.found[-1] = Entry(f"{name} {end})"[:200], text.lstrip(".: "), kind)
        elif len(text) < TEXT_LENGTH:
            is_list = (_LIST.match(line.text) and ":" in line.text) or (
                self._in_list() and line.text.startswith("The ")
            )
            is_apart = is_list or (line.after_gap and text.endswith(".")) or (self._in_list() and line.after_gap)
            self.found[-1] = Entry(name, f"{text}\n{line.text}".strip() if is_apart else joined(text, line.text), kind)


def entries_in(text: str, kind: str) -> list[Entry]:
    """The traits or actions in one cell of a table, where they may follow each other without a break."""
    text = re.sub(r"(?i)</p>|<br ?/?>", "\n", text[: 5 * TEXT_LENGTH])
    text = re.sub(
        r"(?<=[a-z]{3}\.) (?=(?:[A-Z][\w'-]+ ?){1,4}(?:\([^()]{1,40}\))?\. (?:Melee|Ranged|The )\b)", "\n", text
    )
    entries = Entries(kind, _in_preamble=kind == "legendary")
    for line in plain_lines(text):
        entries.take(line)
    return entries.found
