"""The built-in creatures of both SRDs, as figures only. ATTRIBUTION.md, beside this file, gives their terms."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from ambuscade.content.bestiary.renamed import RENAMED
from ambuscade.model.cache import cached
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded

# Each book is a JSON file of sheets. A rule set's own comes first, then those that fill its gaps.
_BOOKS: dict[RulesId, tuple[str, ...]] = {
    "dnd2014": ("srd-5.1", "srd-5.2"),
    "dnd2024": ("srd-5.2", "srd-5.1"),
    "pf1": ("srd-5.1", "srd-5.2"),
}
_TITLES = {"srd-5.1": "5e 2014", "srd-5.2": "5e 2024"}


class BuiltIn:
    """A `Bestiary`."""

    def find(self, name: str, rules: RulesId) -> Sheet | None:
        """From the rule set's own book, under that name or an older one. Another book's creature is marked so."""
        return _sheet(folded(name), _BOOKS[rules])

    def note(self, name: str, rules: RulesId) -> str:
        """What a GM should know of a name that the rule set's own book lacks."""
        key, (own, *_) = folded(name), _BOOKS[rules]
        book = _books_by_key(rules).get(key, own)
        if book == own:
            return ""
        printed = _figures(book)[key]["name"]
        if newer := _counterpart(printed, own):
            return f"{printed} has the figures of the {newer['name']}, as {_TITLES[own]} calls it"
        return f"{printed} has its {_TITLES[book]} figures, since these rules have no such creature"

    def names(self, rules: RulesId) -> list[str]:
        """Every name that `find` knows."""
        return sorted(_figures(book)[key]["name"] for key, book in _books_by_key(rules).items())

    def has(self, name: str, rules: RulesId) -> bool:
        """Whether it is in the rule set's own book."""
        return folded(name) in _figures(_BOOKS[rules][0])

    def all(self, rules: RulesId) -> list[Sheet]:
        """The creatures of the rule set's own book, by name."""
        return self._sheets(_figures(_BOOKS[rules][0]), rules)

    def search(self, text: str, rules: RulesId) -> list[Sheet]:
        """Those whose name, type or `cr 2` holds every word, best first. With no words, all of them."""
        words = [folded(word) for word in text.casefold().replace("cr ", "cr").split()]
        if not words:
            return self.all(rules)
        ranked = []
        for key, book in _books_by_key(rules).items():
            figures = _figures(book)[key]
            kind, challenge = folded(figures["type"]), f"cr{figures['challenge']}"
            if all(word in key or word == challenge or word in kind for word in words):
                starts = [folded(part) for part in figures["name"].split()]
                misses = (
                    key != folded(text),
                    not all(any(start.startswith(word) for start in starts) for word in words),
                    not all(word in key for word in words),
                    book != _BOOKS[rules][0],
                    not key.startswith(words[0]),
                )
                ranked.append((misses, key))
        return self._sheets((key for _, key in sorted(ranked)), rules)

    def _sheets(self, keys: Iterable[str], rules: RulesId) -> list[Sheet]:
        return [sheet for key in keys if (sheet := _sheet(key, _BOOKS[rules]))]


def attribution() -> str:
    """The statements that must go wherever these figures do."""
    return files(__name__).joinpath("ATTRIBUTION.md").read_text(encoding="utf-8")


def _books_by_key(rules: RulesId) -> dict[str, str]:
    return {key: book for book in reversed(_BOOKS[rules]) for key in _figures(book)}


@cached(8, by="value")
def _figures(book: str) -> dict[str, dict[str, Any]]:
    creatures = json.loads(files(__name__).joinpath(f"{book}.json").read_bytes())
    return {folded(creature["name"]): creature for creature in creatures}


def _counterpart(name: str, book: str) -> dict[str, Any] | None:
    return _figures(book).get(folded(RENAMED.get(book, {}).get(name, "")))


@cached(2048, by="value")
def _sheet(key: str, books: tuple[str, ...]) -> Sheet | None:
    book = next((book for book in books if key in _figures(book)), None)
    if book is None:
        return None
    figures = _figures(book)[key]
    if book != books[0]:
        newer = _counterpart(figures["name"], books[0])
        marked = {"type": f"{figures['type']} ({_TITLES[book]})"}
        figures = newer | {"name": figures["name"]} if newer else figures | marked
    return Sheet.model_validate(figures)
