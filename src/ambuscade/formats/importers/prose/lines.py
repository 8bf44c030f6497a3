"""Pasted text as plain lines, whether it came from a PDF, a web page, Markdown, Homebrewery or GM Binder."""

import html
import re
import unicodedata
from dataclasses import dataclass

from ambuscade.formats.importers.prose.text import TEXT_LENGTH, plain_signs

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]|\x1b\\[[0-9;]{0,20}m")
_QUOTED = re.compile(r"(?: {0,4}>)+")
_HEADING = re.compile(r"\s*#{1,6}(?!#)|\s*<h[1-6]\b", re.I)
_BULLET = re.compile(r"^\s*(?:#{1,6}|[-*+•·▪◦](?=\s(?!\d+[)\s.,]))|\[![\w-]+\][+-]?|title:)\s*")
_STRESSED = re.compile(r"(?:[*_]{2,3}|(?:<(?:b|strong|i|em)>){1,2})(?=[^\s*_])", re.I)
_UNSTOPPED = re.compile(r"^( ?\*{3}[^*]{1,80}[^*.:! ])(\*{3} +[^\s.:])")
_LAYOUT = re.compile(r"\{\{[\w,:.#%\"=-]*|\}\}|^\\(?:page|column)\w*|^```.*|^~~~.*|</?[a-z][^<>]{0,300}>", re.I)
_LINK = re.compile(r"!?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]|!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_EMPHASIS = re.compile(r"[*`\\]+|(?<![a-z0-9])_+|_+(?![a-z0-9])", re.I)
_COMMENT = re.compile(r"<!--(?:(?!<!--).){0,20000}?-->", re.S)
_DICE_ROLLER = re.compile(r"`dice(?:-mod)?: ?(?:[^`]{0,100}\|text\(([^`]{0,40})\)|([^`|]{0,40}))[^`]{0,60}`")
_RULE = re.compile(r"[-=:_|+\s]*")


@dataclass(frozen=True)
class Line:
    number: int
    """Its place in the text, from 0."""
    text: str
    after_gap: bool = False
    is_heading: bool = False
    is_stressed: bool = False
    """It opens in bold, as the name of a trait does."""
    is_quoted: bool = False
    has_cells: bool = False
    after_frame: bool = False
    """Homebrewery's `}}` stands just before it."""


def plain_lines(text: str) -> list[Line]:
    """Those that say something. Rules, empty lines and layout commands are left out."""
    lines = []
    after_gap = after_frame = False
    text = _COMMENT.sub(lambda comment: "\n" * (len(comment[0].splitlines()) - 1), text)
    for number, raw in enumerate(text.splitlines()):
        raw = unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw[:TEXT_LENGTH].replace("½", "1/2")))
        quoted = _QUOTED.match(raw)
        raw = without_dice_roller(raw[quoted.end() :] if quoted else raw)
        body = _UNSTOPPED.sub(r"\1.\2", _BULLET.sub("", raw))
        if _RULE.fullmatch(plain := _plain(body)):
            after_gap, after_frame = True, after_frame or raw.strip() == "}}"
            continue
        marks = (
            _HEADING.match(raw),
            _STRESSED.match(body.lstrip().removeprefix("<p>")),
            quoted,
            re.search(r"[\t|]", raw),
        )
        is_heading, is_stressed, is_quoted, has_cells = map(bool, marks)
        lines.append(Line(number, plain, after_gap, is_heading, is_stressed, is_quoted, has_cells, after_frame))
        after_gap = after_frame = False
    return lines


def without_dice_roller(text: str) -> str:
    """Obsidian's Dice Roller writes `dice:1d20+7|text(+7)` for +7."""
    return _DICE_ROLLER.sub(lambda roll: roll[1] or roll[2] or "", text)


def _plain(text: str) -> str:
    text = _LINK.sub(lambda link: "" if link[0].startswith("!") else link[1] or link[2] or "", text)
    text = re.sub(r"</t[dh]>|<br ?/?>", " ", text, flags=re.I)
    # An entity of thousands of digits is more than `int` will read.
    text = html.unescape(re.sub(r"&#\d{9,}", "", _LAYOUT.sub("", text.strip())))
    text = _EMPHASIS.sub("", text).replace("::", " ").replace("|", " ").replace("⁄", "/")
    return " ".join("—".join(map(plain_signs, text.split("—"))).split())


def joined(first: str, second: str) -> str:
    """Two halves of a broken line. A hyphen that only broke a word is dropped."""
    if not first.endswith("-") or first.endswith(" -"):
        return f"{first} {second}".strip()
    belongs = re.search(r"(?:\d|foot|non|half|will)-$", first[-6:], re.I) or not second[:1].islower()
    return first + second if belongs else first[:-1] + second
