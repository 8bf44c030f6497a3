"""The Core Rulebook's spells, read from core.ini. A spell is built when it is first asked for."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files

from ambuscade.content.spells.pf1.metamagic import SLOTS
from ambuscade.content.spells.pf1.spell import PathfinderSpell, plain_name, read_spell
from ambuscade.model.cache import cached
from ambuscade.model.spell import spell_key


class CoreBook:
    credit = "Figures from the Pathfinder Core Rulebook by Paizo, under the Open Game License."

    def names(self) -> dict[str, str]:
        return _names()

    def find(self, name: str) -> PathfinderSpell | None:
        return _found(name)


CORE = CoreBook()


@cache
def _entries() -> ConfigParser:
    entries = ConfigParser(delimiters=["="], interpolation=None)
    entries.read_string(files(__name__).joinpath("core.ini").read_text(encoding="utf-8"))
    return entries


@cache
def _names() -> dict[str, str]:
    return {spell_key(name): name for name in _entries().sections()}


@cached(4096, by="value")
def _found(name: str) -> PathfinderSpell | None:
    """Silent image is a spell, and silent fireball is fireball with metamagic."""
    words = plain_name(name).replace("-", " ").split()
    for start in range(len(words)):
        if known := _names().get(spell_key("".join(words[start:]))):
            return _spell(known, tuple(dict.fromkeys(words[:start])))
        if words[start] not in SLOTS:
            break
    return None


@cache
def _spell(name: str, metamagic: tuple[str, ...]) -> PathfinderSpell:
    return read_spell(name, _entries()[name], metamagic)
