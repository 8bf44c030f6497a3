"""The built-in spells of each rule set. ATTRIBUTION.md, beside this file, gives their terms."""

import re
from typing import Protocol

from ambuscade.content.spells.pf1 import CORE
from ambuscade.content.spells.srd import SRD_2014, SRD_2024
from ambuscade.model.options import RulesId
from ambuscade.model.spell import Spell, spell_key
from ambuscade.rules.effects.spellbook import register_spells


class Book(Protocol):
    credit: str

    def names(self) -> dict[str, str]:
        """Each spell's name, by its `spell_key`."""

    def find(self, name: str) -> Spell | None:
        """As people write it. Case, spaces and punctuation do not count."""


# A rule set's own book, then any that fill its gaps.
BOOKS: dict[RulesId, tuple[Book, ...]] = {
    "dnd2014": (SRD_2014, SRD_2024),
    "dnd2024": (SRD_2024, SRD_2014),
    "pf1": (CORE,),
}


def books_of(rules: RulesId) -> tuple[Book, ...]:
    return BOOKS.get(rules, BOOKS["dnd2014"])


class BuiltInSpells:
    """A `Spellbook`."""

    def find(self, name: str, rules: RulesId) -> Spell | None:
        return next((spell for book in books_of(rules) if (spell := book.find(name))), None)

    def names(self, rules: RulesId) -> list[str]:
        """Every name that `find` knows."""
        return sorted({name for book in books_of(rules) for name in book.names().values()})

    def all(self, rules: RulesId) -> list[Spell]:
        """The spells of the rule set's own book, by name."""
        return [spell for name in sorted(books_of(rules)[0].names().values()) if (spell := self.find(name, rules))]

    def search(self, text: str, rules: RulesId) -> list[Spell]:
        """Those whose name, school or level holds every word, best first. With no words, all of them."""
        words = [key for word in text.split() if (key := spell_key(word)) and key != "level"]
        if not words:
            return self.all(rules)
        found = [spell for spell in self.all(rules) if all(_matches(word, spell) for word in words)]
        if (exact := self.find(text, rules)) and exact not in found:
            found.append(exact)

        def misses(spell: Spell) -> tuple[bool, ...]:
            key, starts = spell_key(spell.name), [spell_key(part) for part in re.split("[ /]", spell.name)]
            return (
                spell is not exact,
                not key.startswith("".join(words)),
                not all(any(start.startswith(word) for start in starts) for word in words),
                not all(word in key for word in words),
            )

        return sorted(found, key=misses)


def _matches(word: str, spell: Spell) -> bool:
    kinds = (str(spell.level), spell.school, "cantrip" if spell.level == 0 else "", "ritual" if spell.ritual else "")
    return word in spell_key(spell.name) or word in kinds or word in spell.action.tags


register_spells(BuiltInSpells())
