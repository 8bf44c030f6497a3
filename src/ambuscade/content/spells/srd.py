"""The two SRDs' books, read from srd.ini. A spell is built when it is first asked for."""

import re
from configparser import ConfigParser
from functools import cache, cached_property
from importlib.resources import files

from ambuscade.content.spells.notation import read_spell
from ambuscade.model.spell import Spell, spell_key

_INVENTOR = re.compile(r"^\w+['’]s ")


class SrdBook:
    credit = "Figures from SRD 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0."

    def __init__(self, edition: str) -> None:
        self.edition = edition

    def names(self) -> dict[str, str]:
        return self._names

    def spellings(self, name: str) -> list[str]:
        """The SRDs leave out an inventor's name."""
        plain = _INVENTOR.sub("", name.strip())
        return [name] if plain == name.strip() else [name, plain, f"arcane {plain}", f"arcanist's {plain}"]

    def spell(self, name: str) -> Spell:
        return _spell(name, self.edition)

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


@cache
def _spell(name: str, edition: str) -> Spell:
    entry = _entries()[name]
    figures, does, note = (entry.get(f"{edition} {line}", entry.get(line, "")) for line in ("figures", "does", "note"))
    return read_spell(name, figures, does, note)
