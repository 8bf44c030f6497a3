"""The parts of a command that are written in capitals in its usage: how each is read, and what could fill it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ambuscade.commands.names import Match, Names
from ambuscade.commands.words import Word, joined
from ambuscade.model import limits
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary, field_name
from ambuscade.model.errors import AmbuscadeError, did_you_mean
from ambuscade.model.words import listed, sentence
from ambuscade.rules.effects.bearing import meaning_of

LONGEST_NAME = 12


@dataclass
class Reading:
    """One attempt to fit words to a usage. It keeps the fault that came furthest along the line."""

    words: list[Word]
    encounter: Encounter
    names: Names
    bestiary: Bestiary
    keywords: frozenset[str] = frozenset()
    takes_label: bool = False
    fault: tuple[int, str] = (-1, "")
    expected: list["Slot | str"] = field(default_factory=list)
    """What could come after the last word."""

    def fail(self, at: int, why: str) -> None:
        if at > self.fault[0]:
            self.fault = at, why

    def stretch(self, start: int, most: int) -> int:
        """Where the words from here run into a keyword, a `FIELD=VALUE` or the line's end."""
        end = start + 1
        while end < min(len(self.words), start + most):
            if self.words[end].keyword in self.keywords or self.words[end].pair:
                break
            end += 1
        return end


Options = Iterator[tuple[int, Any]]


@dataclass(frozen=True)
class Slot:
    """`read` gives each way to take words from a position, the likeliest first, as (end, value)."""

    what: str
    read: Callable[[Reading, int], Options]
    choices: Callable[[Reading], Iterable[str]] = lambda reading: ()


def converted(what: str, convert: Callable[[str], Any], most: int = 1) -> Slot:
    """Up to `most` words, as whatever `convert` makes of them. It refuses with a ValueError or an error of ours."""

    def read(reading: Reading, start: int) -> Options:
        for end in range(reading.stretch(start, most), start, -1):
            try:
                yield end, convert(joined(reading.words[start:end]))
            except (ValueError, AmbuscadeError) as error:
                if end == start + 1:
                    reading.fail(start, sentence(str(error)))

    return Slot(what, read)


def one_of(what: str, choices: Iterable[str]) -> Slot:
    """A word from a list, which may be typed as two: `passive perception`."""
    known = {field_name(choice): choice for choice in choices}

    def convert(typed: str) -> str:
        if field_name(typed) not in known:
            advice = did_you_mean(typed, known.values()) or f"use {listed(known.values(), 'or', most=14)}"
            raise ValueError(f"`{typed[:40]}` is not {what}; {advice}")
        return known[field_name(typed)]

    return Slot(what, converted(what, convert, most=3).read, lambda reading: known.values())


def text(what: str, choices: Callable[[Reading], Iterable[str]] = lambda reading: (), most: int = 80) -> Slot:
    """Free words, up to the next keyword."""

    def read(reading: Reading, start: int) -> Options:
        end = reading.stretch(start, most)
        typed = " ".join(joined(reading.words[start:end]).split())
        if not typed or len(typed) > most:
            reading.fail(start, f"Give {what}, in 1 to {most} characters.")
        else:
            yield end, typed

    return Slot(what, read, choices)


def rest(what: str, choices: Callable[[Reading], Iterable[str]] = lambda reading: ()) -> Slot:
    """All the words that are left."""
    return Slot(what, lambda reading, start: iter([(len(reading.words), reading.words[start:])]), choices)


def _may_join(word: Word, following: Word) -> bool:
    """`Goblin 1 2` is never Goblin 12, and `Goblin "2"` is never Goblin 2."""
    return '"' not in word.raw + following.raw and not (word.text.isdigit() and following.text.isdigit())


def _named(reading: Reading, start: int, *, prefixes: bool = True) -> list[tuple[int, Match]]:
    """Whole names first, the longest before the others."""
    words, names = reading.words, reading.names
    last = start + 1
    while last < min(len(words), start + LONGEST_NAME) and _may_join(words[last - 1], words[last]):
        last += 1
    spans = [(end, joined(words[start:end])) for end in range(last, start, -1)]
    found = [(end, match) for end, typed in spans if (match := names.exactly(typed))]
    if prefixes and words[start].keyword not in reading.keywords and not words[start].text.isdigit():
        longest, stop = (found[0][0] if found else start), reading.stretch(start, LONGEST_NAME)
        shortened = [
            (end, match)
            for end, typed in spans
            if longest < end <= stop and not words[end - 1].text.isdigit() and (match := names.find(typed))
        ]
        found += shortened
    if found and _is_wrong_number(reading, *found[0]):
        reading.fail(len(words), names.why_not(joined(words[start : found[0][0] + 1])))
        return []
    return found


def _is_wrong_number(reading: Reading, end: int, match: Match) -> bool:
    """With no Goblin 9, `damage Goblin 9 5` and `effect Goblin 9 prone` must not fall on all the goblins."""
    words = reading.words
    is_kind = match.is_group and match.label == match.creatures[0].kind
    if not is_kind or end + 1 >= len(words) or not words[end].raw.isdigit():
        return False
    return reading.takes_label or words[end + 1].keyword.removeprefix("d")[:1].isdigit()


def _read_one(reading: Reading, start: int) -> Options:
    found = _named(reading, start)
    if not found:
        reading.fail(start, reading.names.why_not(reading.words[start].text))
    for end, match in found:
        here = [creature for creature in match.creatures if not creature.reserve] or match.creatures
        if len(here) == 1:
            yield end, here[0]
        else:
            reading.fail(start, reading.names.why_not_one(match))


def _may_shorten(reading: Reading, at: int) -> bool:
    """In `effect Ann spirit guardians`, `spirit` must not be taken for the Spirit Naga."""
    after = reading.words[at + 1 : at + 2]
    return not reading.takes_label or bool(after and meaning_of(reading.encounter, after[0].text))


def _read_several(reading: Reading, start: int) -> Options:
    chain: list[list[tuple[int, Match]]] = []
    at = start
    while at < len(reading.words):
        if chain and reading.words[at].keyword in reading.keywords:
            break
        found = _named(reading, at, prefixes=not chain or _may_shorten(reading, at))
        if not found:
            typed = reading.words[at].text
            if not chain or typed[:1].isalpha():
                reading.fail(at, reading.names.why_not(typed))
            break
        chain.append(found)
        at = found[0][0]
    if at == len(reading.words):
        reading.expected.append(SEVERAL)
    firsts = [found[0][1] for found in chain]
    for index in reversed(range(len(chain))):
        for end, match in chain[index]:
            yield end, [*firsts[:index], match]


def pairs(what: str, choices: Callable[[Reading], Iterable[str]]) -> Slot:
    """`LEFT=RIGHT` to the end of the line. The left side may be several words."""

    def read(reading: Reading, start: int) -> Options:
        found: list[tuple[str, str]] = []
        loose: list[Word] = []
        for word in reading.words[start:]:
            if pair := word.pair:
                found.append((f"{joined(loose)} {pair[0]}".strip(), pair[1]))
                loose = []
            else:
                loose.append(word)
        if loose:
            at = len(reading.words) - len(loose)
            reading.fail(at, f"`{joined(loose)[: limits.NAME_LENGTH]}`: write {what}.")
        else:
            reading.expected.append(slot)
            yield len(reading.words), found

    slot = Slot(what, read, lambda reading: (f"{choice}=" for choice in choices(reading)))
    return slot


ONE = Slot("a creature's name", _read_one, lambda reading: reading.names.choices(groups=False))
SEVERAL = Slot("one name or more", _read_several, lambda reading: reading.names.choices(groups=True))
