"""Other tools' HTML and Markdown as plain text, and their XML as elements."""

import html
import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ambuscade.formats.importers.prose.text import TEXT_LENGTH
from ambuscade.model.errors import BadInput

_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h[1-6]|/section)\b[^<>]*>", re.I)
_CELL = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]{1,200})\1(?![\w*])")


def unfenced(text: str) -> str:
    """What was copied from a chat or a forum comes in a code fence."""
    fence = re.match(r"\s*```(?!statblock)[a-z]*", text[:100])
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def from_html(text: str) -> str:
    lines = _CELL.sub(" ", _BREAK.sub("\n", text[: 2 * TEXT_LENGTH]))
    # An entity of thousands of digits is more than `int` will read.
    return tidy(html.unescape(re.sub(r"&#\d{9,}", "", _TAG.sub("", lines))))


def parsed_xml(text: str) -> Element:
    """Raises `BadInput`. Entities are refused, since a few can stand for gigabytes."""

    def refuse(*_: object) -> None:
        raise BadInput("this XML declares entities, which no tool's export does; export it again")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse
    try:
        parser.Parse(text.strip(), True)
    except (expat.ExpatError, UnicodeError):
        raise BadInput(f"this XML is broken at line {parser.ErrorLineNumber}; export or save it again") from None
    return builder.close()


def from_markdown(text: str) -> str:
    return tidy(_EMPHASIS.sub(r"\2", text[:TEXT_LENGTH]))
