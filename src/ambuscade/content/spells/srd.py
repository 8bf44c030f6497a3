"""The two SRDs' books, read from srd.ini. A spell is built when it is first asked for."""

import re
from configparser import ConfigParser
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from ambuscade.content.spells.clauses import read_clauses
from ambuscade.content.spells.growth import at_level
from ambuscade.content.spells.lines import spell_line
from ambuscade.content.spells.notation import read_spell
from ambuscade.content.spells.workings import Workings
from ambuscade.model.action import Action, Scaling
from ambuscade.model.spell import Caster, Spell, spell_key

_INVENTOR = re.compile(r"^\w+['’]s ")
_GROWS_LONGER = re.compile(r"lasts \{")


class SrdBook:
    credit = "Figures from SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0."

    def __init__(self, edition: str) -> None:
        self.edition = edition

    def names(self) -> dict[str, str]:
        return self._names

    def find(self, name: str) -> Spell | None:
        """The SRDs leave out an inventor's name."""
        plain = _INVENTOR.sub("", name.strip())
        spellings = [name] if plain == name.strip() else [name, plain, f"arcane {plain}", f"arcanist's {plain}"]
        known = next(filter(None, (self._names.get(spell_key(one)) for one in spellings)), None)
        return _spell(known, self.edition) if known else None

    @cached_property
    def _names(self) -> dict[str, str]:
        entries = _entries()
        own = (name for name in entries.sections() if entries[name].get("only", self.edition) == self.edition)
        return {spell_key(name): name for name in own}


SRD_2014, SRD_2024 = SrdBook("2014"), SrdBook("2024")


@cache
def _entries() -> ConfigParser:
    entries = ConfigParser(delimiters=["="], interpolation=None)
    entries.read_string(files("ambuscade.content.spells").joinpath("srd.ini").read_text(encoding="utf-8"))
    return entries


class SrdSpell(Spell):
    """Its `action` is the usual choice. Another choice, or a slot that changes more than its dice, is read afresh."""

    figures: str
    note: str
    workings: Workings

    def cast(self, caster: Caster, slot: int | None = None, choice: str = "") -> Action:
        written = self.workings.at(slot or self.level, choice)
        spells = (read_spell(self.name, self.figures, clauses, self.note) for clauses in written)
        return self.workings.joined(*(spell.cast(caster, slot) for spell in spells))

    def rounds_as(self, action: Action) -> int | None:
        """A higher slot may make it last longer."""
        if not _GROWS_LONGER.search(self.workings.shown):
            return self.rounds
        return next((int(effect.rounds) for effect in action.effects if effect.rounds), None)

    def published(self) -> dict[str, Any]:
        hidden = ("figures", "note", "workings")
        return {name: value for name, value in super().published().items() if name not in hidden}


@cache
def _spell(name: str, edition: str) -> Spell:
    lines = _entries()[name]
    own = {key.removeprefix(f"{edition} "): text for key, text in lines.items() if key.startswith(edition)}
    entry = {key: text for key, text in ({**lines} | own).items() if text and not key[0].isdecimal()}
    workings, figures, note = Workings.of(entry), entry["figures"], entry.get("note", "")
    level = int(figures.partition(";")[0])
    usual, *cases = (read_spell(name, figures, clauses, note) for clauses in workings.at(level))
    action = workings.joined(usual.action, *(case.action for case in cases))
    if not action.scaling and "@" in workings.shown:
        # The screens offer a higher slot only for a spell that scales.
        action = action.model_copy(update={"scaling": Scaling()})
    text = spell_line(read_clauses(at_level(workings.shown, level)), note, is_cantrip=not level)
    return SrdSpell.model_validate(
        {**dict(usual), "action": action, "text": text, "figures": figures, "note": note, "workings": workings}
    )
