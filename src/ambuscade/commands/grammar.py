"""Fitting words to a usage such as `damage WHO AMOUNT [critical] [knockout]`.

Small letters are keywords, with `|` between choices. Capitals are slots. The optional parts, in brackets, come last,
and may be typed in any order.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ambuscade.commands.slots import Reading, Slot
from ambuscade.model.errors import did_you_mean
from ambuscade.model.words import listed

Values = dict[str, Any]
"""A slot's value under its name, and True under each keyword that was typed."""


class Part(NamedTuple):
    name: str
    slot: Slot | None = None

    @property
    def keywords(self) -> list[str]:
        return [] if self.slot else self.name.split("|")

    @property
    def wanted(self) -> str:
        return self.slot.what if self.slot else listed((f"`{word}`" for word in self.keywords), "or", most=12)


class Grammar(NamedTuple):
    usage: str
    needed: tuple[Part, ...]
    optional: tuple[tuple[Part, ...], ...]

    @classmethod
    def of(cls, usage: str, slots: Mapping[str, Slot]) -> "Grammar":
        def parts(text: str) -> tuple[Part, ...]:
            return tuple(Part(word, slots[word] if word[0].isupper() else None) for word in text.split())

        return cls(usage, parts(usage.partition("[")[0])[1:], tuple(map(parts, re.findall(r"\[(.*?)]", usage))))

    @property
    def parts(self) -> list[Part]:
        return [*self.needed, *(part for group in self.optional for part in group)]

    def fit(self, reading: Reading) -> Iterator[Values]:
        """Every way in which the words after the first fit, the likeliest first."""
        reading.keywords = frozenset(word for part in self.parts for word in part.keywords)
        reading.takes_label = any(part.name in ("LABEL", "SKILL", "FIELD", "FIELD=VALUE...") for part in self.needed)
        return _fit(reading, 1, self.needed, self.optional, {})


def _fit(
    reading: Reading, at: int, needed: tuple[Part, ...], optional: tuple[tuple[Part, ...], ...], values: Values
) -> Iterator[Values]:
    if needed:
        for end, found in _take(reading, at, needed[0]):
            yield from _fit(reading, end, needed[1:], optional, values | found)
        return
    openers = [word for group in optional for word in group[0].keywords]
    if at == len(reading.words):
        reading.expected += [*openers, *(group[0].slot for group in optional if group[0].slot)]
        yield values
        return
    word = reading.words[at]
    for index, group in enumerate(optional):
        if word.keyword in group[0].keywords or (group[0].slot and word.keyword not in openers):
            yield from _fit(reading, at, group, optional[:index] + optional[index + 1 :], values)
    advice = did_you_mean(word.text, openers)
    reading.fail(at, f"`{word.text[:40]}` does not belong here{f'; {advice}' if advice else '.'}")


def _take(reading: Reading, at: int, part: Part) -> Iterator[tuple[int, Values]]:
    if at == len(reading.words):
        reading.expected += [part.slot] if part.slot else part.keywords
        reading.fail(at, f"This needs {part.wanted}.")
    elif part.slot:
        yield from ((end, {part.name: value}) for end, value in part.slot.read(reading, at))
    elif reading.words[at].keyword in part.keywords:
        yield at + 1, {reading.words[at].keyword: True}
    else:
        reading.fail(at, f"`{reading.words[at].text[:40]}` should be {part.wanted}.")
