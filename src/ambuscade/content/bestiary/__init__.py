"""The built-in creatures of both SRDs and of Pathfinder, as figures only. ATTRIBUTION.md gives their terms."""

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
    "pf1": ("pathfinder", "srd-5.1", "srd-5.2"),
}
_TITLES = {"srd-5.1": "5e 2014", "srd-5.2": "5e 2024", "pathfinder": "Pathfinder"}
_CREDITS = {
    **dict.fromkeys(
        ("srd-5.1", "srd-5.2"), "Figures from SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0."
    ),
    "pathfinder": "Pathfinder figures are Open Game Content, under the Open Game License 1.0a.",
}


class BuiltIn:
    """A `Bestiary`."""

    def find(self, name: str, rules: RulesId) -> Sheet | None:
        """From the rule set's own book, under that name or an older one. Another book's creature is marked so."""
        listed = _index(_books(rules)[0]).get(folded(name))
        if listed and (sheet := _sheet(folded(listed["name"]), _books(rules))):
            return sheet.model_copy(update={"name": listed["listed"]})
        return _sheet(folded(name), _books(rules))

    def index(self, rules: RulesId) -> list[Sheet]:
        """The rule set's own book as its index lists it, with families together: `Wolf, Dire` follows `Wolf`."""
        names = (figures.get("listed", figures["name"]) for figures in _figures(_books(rules)[0]).values())
        return [sheet for name in sorted(names) if (sheet := self.find(name, rules))]

    def note(self, name: str, rules: RulesId) -> str:
        """What a GM should know of a name that the rule set's own book lacks."""
        key, (own, *_) = folded(name), _books(rules)
        book = _books_by_key(rules).get(key, own)
        if book == own:
            return ""
        printed = _figures(book)[key]["name"]
        if newer := _counterpart(printed, own):
            return f"{printed} has the figures of the {newer['name']}, as {_TITLES[own]} calls it"
        return f"{printed} has its {_TITLES[book]} figures, since these rules have no such creature"

    def credit(self, sheets: Iterable[Sheet], rules: RulesId) -> str:
        """A line on the terms of the books that these come from."""
        books, own = _books_by_key(rules), _books(rules)[0]
        sources = (own if _counterpart(one.name, own) else books.get(folded(one.name), own) for one in sheets)
        return " ".join(dict.fromkeys(_CREDITS[book] for book in sources))

    def names(self, rules: RulesId) -> list[str]:
        """Every name that `find` knows."""
        return sorted(_figures(book)[key]["name"] for key, book in _books_by_key(rules).items())

    def has(self, name: str, rules: RulesId) -> bool:
        """Whether it is in the rule set's own book."""
        return folded(name) in _figures(_books(rules)[0])

    def all(self, rules: RulesId) -> list[Sheet]:
        """The creatures of the rule set's own book, by name."""
        return sorted(self._sheets(_figures(_books(rules)[0]), rules), key=lambda sheet: sheet.name)

    def search(self, text: str, rules: RulesId) -> list[Sheet]:
        """Those whose name, type or `cr 2` holds every word, best first. With no words, all of them."""
        words = [folded(word) for word in text.casefold().replace("cr ", "cr").split()]
        if not words:
            return self.all(rules)
        ranked = []
        for key, book in _books_by_key(rules).items():
            figures = _figures(book)[key]
            kind, challenge = folded(figures["type"] + figures.get("listed", "")), f"cr{figures['challenge']}"
            if all(word in key or word == challenge or word in kind for word in words):
                starts = [folded(part) for part in figures["name"].split()]
                misses = (
                    key != folded(text),
                    not all(any(start.startswith(word) for start in starts) for word in words),
                    not all(word in key for word in words),
                    book != _books(rules)[0],
                    not key.startswith(words[0]),
                )
                ranked.append((misses, key))
        return self._sheets((key for _, key in sorted(ranked)), rules)

    def _sheets(self, keys: Iterable[str], rules: RulesId) -> list[Sheet]:
        return [sheet for key in keys if (sheet := _sheet(key, _books(rules)))]


def attribution() -> str:
    """The statements that must go wherever these figures do."""
    return files(__name__).joinpath("ATTRIBUTION.md").read_text(encoding="utf-8")


def _books(rules: RulesId) -> tuple[str, ...]:
    return _BOOKS.get(rules, _BOOKS["dnd2014"])


def _books_by_key(rules: RulesId) -> dict[str, str]:
    return {key: book for book in reversed(_books(rules)) for key in _figures(book)}


@cached(8, by="value")
def _figures(book: str) -> dict[str, dict[str, Any]]:
    creatures = json.loads(files(__name__).joinpath(f"{book}.json").read_bytes())
    return {folded(creature["name"]): creature for creature in creatures}


@cached(8, by="value")
def _index(book: str) -> dict[str, dict[str, Any]]:
    return {folded(figures["listed"]): figures for figures in _figures(book).values() if "listed" in figures}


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
    return Sheet.model_validate({field: value for field, value in figures.items() if field != "listed"})
