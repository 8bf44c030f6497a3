"""The built-in creatures of both SRDs, as figures only. ATTRIBUTION.md, beside this file, gives their terms."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded

# A rule set's own edition, then the one that fills its gaps.
_EDITIONS: dict[RulesId, tuple[str, str]] = {
    "dnd2014": ("srd-5.1", "srd-5.2"),
    "dnd2024": ("srd-5.2", "srd-5.1"),
    "pf1": ("srd-5.1", "srd-5.2"),
}


class BuiltIn:
    """A `Bestiary`. Pathfinder uses the 2014 figures."""

    def find(self, name: str, rules: RulesId) -> Sheet | None:
        """From the rule set's own edition if it is there, or else from the other."""
        key = folded(name)
        return next((_sheet(edition, key) for edition in _EDITIONS[rules] if key in _figures(edition)), None)

    def names(self, rules: RulesId) -> list[str]:
        """Every name that `find` knows."""
        return sorted(_figures(edition)[key]["name"] for key, edition in _editions_by_key(rules).items())

    def has(self, name: str, rules: RulesId) -> bool:
        """Whether it is in the rule set's own edition."""
        return folded(name) in _figures(_EDITIONS[rules][0])

    def all(self, rules: RulesId) -> list[Sheet]:
        """The creatures of the rule set's own edition, by name."""
        edition = _EDITIONS[rules][0]
        return [_sheet(edition, key) for key in _figures(edition)]

    def search(self, text: str, rules: RulesId) -> list[Sheet]:
        """Those whose name, type or `cr 2` holds every word, best first. With no words, all of them."""
        words = [folded(word) for word in text.casefold().replace("cr ", "cr").split()]
        if not words:
            return self.all(rules)
        ranked = []
        for key, edition in _editions_by_key(rules).items():
            figures = _figures(edition)[key]
            kind, challenge = folded(figures["type"]), f"cr{figures['challenge']}"
            if all(word in key or word == challenge or word in kind for word in words):
                starts = [folded(part) for part in figures["name"].split()]
                misses = (
                    key != folded(text),
                    not all(any(start.startswith(word) for start in starts) for word in words),
                    not all(word in key for word in words),
                    edition != _EDITIONS[rules][0],
                    not key.startswith(words[0]),
                )
                ranked.append((misses, key, edition))
        return [_sheet(edition, key) for _, key, edition in sorted(ranked)]


def attribution() -> str:
    """The statements that must go wherever these figures do."""
    return files(__name__).joinpath("ATTRIBUTION.md").read_text(encoding="utf-8")


def _editions_by_key(rules: RulesId) -> dict[str, str]:
    return {key: edition for edition in reversed(_EDITIONS[rules]) for key in _figures(edition)}


@cache
def _figures(edition: str) -> dict[str, dict[str, Any]]:
    creatures = json.loads(files(__name__).joinpath(f"{edition}.json").read_bytes())
    return {folded(creature["name"]): creature for creature in creatures}


@cache
def _sheet(edition: str, key: str) -> Sheet:
    return Sheet.model_validate(_figures(edition)[key])
