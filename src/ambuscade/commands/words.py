"""A typed line as words. Only double quotes join words, since many names have an apostrophe."""

import re
from typing import NamedTuple

from ambuscade.model import limits
from ambuscade.model.errors import OpenRefusal

_QUOTES = str.maketrans("“”„", '"""')
_WORD = re.compile(r'(?:"[^"]*"?| ?= ?(?:\[[^][="]*])?|[^\s"=])+')
_PAIR = re.compile(r'((?:"[^"]*"|[^"=])*)=(.*)')


class Word(NamedTuple):
    raw: str
    start: int

    @property
    def text(self) -> str:
        return self.raw.replace('"', "")

    @property
    def keyword(self) -> str:
        """The word as a keyword. One in quotes matches none."""
        return self.raw.casefold()

    @property
    def pair(self) -> tuple[str, str] | None:
        """The two sides of `NAME=VALUE`."""
        match = _PAIR.fullmatch(self.raw)
        return (match[1].replace('"', "").strip(), match[2].replace('"', "").strip()) if match else None


def words_of(line: str) -> list[Word]:
    words = [Word(match[0], match.start()) for match in _WORD.finditer(line.translate(_QUOTES))]
    if len(words) > limits.LINE_WORDS:
        raise OpenRefusal(f"A command holds {limits.LINE_WORDS:,} words at most.")
    return words


def joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)
