"""Where the rules look a spell up. The content registers its spells here, as the rule sets register themselves."""

from ambuscade.model.action import Action
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Spell, Spellbook

_BOOKS: list[Spellbook] = []


def register_spells(book: Spellbook) -> None:
    _BOOKS.append(book)


def spell_in(rules: RulesId, name: str) -> Spell | None:
    return next((spell for book in _BOOKS if (spell := book.find(name, rules))), None)


def spell_named(encounter: Encounter, name: str) -> Spell | None:
    return spell_in(encounter.rules, name)


def spell_names(encounter: Encounter) -> list[str]:
    return [name for book in _BOOKS for name in book.names(encounter.rules)]


def spell_as_cast(rules: RulesId, sheet: Sheet, name: str) -> Action | None:
    """At its lowest level."""
    spell = spell_in(rules, name)
    return spell.as_cast(sheet) if spell else None
