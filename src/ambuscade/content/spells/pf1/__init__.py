"""The Core Rulebook's spells, read from core.ini. A spell is built when it is first asked for."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files

from ambuscade.content.spells.pf1.spell import PathfinderSpell, plain_name, read_spell
from ambuscade.model.spell import spell_key


class CoreBook:
    credit = "Figures from the Pathfinder Core Rulebook by Paizo, under the Open Game License."

    def names(self) -> dict[str, str]:
        return _names()

    def spellings(self, name: str) -> list[str]:
        return [plain_name(name)]

    def spell(self, name: str) -> PathfinderSpell:
        return _spell(name)


CORE = CoreBook()


@cache
def _entries() -> ConfigParser:
    entries = ConfigParser(delimiters=["="], interpolation=None)
    entries.read_string(files(__name__).joinpath("core.ini").read_text(encoding="utf-8"))
    return entries


@cache
def _names() -> dict[str, str]:
    return {spell_key(name): name for name in _entries().sections()}


@cache
def _spell(name: str) -> PathfinderSpell:
    return read_spell(name, _entries()[name])
