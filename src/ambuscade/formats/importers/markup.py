"""Other tools' HTML and Markdown as plain text."""

import html
import re

from ambuscade.formats.importers.prose.text import TEXT_LENGTH

_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h[1-6]|/section)\b[^<>]*>", re.I)
_CELL = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]{1,200})\1(?![\w*])")


def unfenced(text: str) -> str:
    """What was copied from a chat or a forum comes in a code fence."""
    fence = re.match(r"\s*```[a-z]*", text[:100])
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def from_html(text: str) -> str:
    lines = _CELL.sub(" ", _BREAK.sub("\n", text[: 2 * TEXT_LENGTH]))
    # An entity of thousands of digits is more than `int` will read.
    return tidy(html.unescape(re.sub(r"&#\d{9,}", "", _TAG.sub("", lines))))


def from_markdown(text: str) -> str:
    return tidy(_EMPHASIS.sub(r"\2", text[:TEXT_LENGTH]))
