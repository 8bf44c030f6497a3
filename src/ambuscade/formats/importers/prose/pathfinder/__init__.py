"""The reader of a Pathfinder stat block's attacks and special abilities, which tie into each other.

`bite +3 (1d6 plus poison)` takes its poison from a paragraph further down, and `rend (2 claws, 1d6+7)` its rules from
those that all monsters share. `repertoire` reads all of them together.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ambuscade.formats.importers.prose.pathfinder.abilities import Special, ability_in
from ambuscade.formats.importers.prose.pathfinder.attacks import Attacks
from ambuscade.formats.importers.prose.pathfinder.text import Body, items, plain, titled
from ambuscade.formats.importers.prose.pathfinder.universal import ACTIONS, dragons_ability
from ambuscade.formats.importers.prose.text import TEXT_LENGTH, Entry, Fields, given
from ambuscade.model.damage import DAMAGE_TYPES

LISTS = ("Aura", "Defensive Abilities", "Weaknesses", "Special Attacks", "SQ")
"""The lines that list special abilities by name."""
_ITEM = re.compile(r"([^(\[\d+]*)(.*)")
_KIND_OF_ABILITY = re.compile(r" ?\((?:ex|su|sp)\b[^()]*\)?", re.I)


class Repertoire(NamedTuple):
    actions: list[Fields]
    lines: dict[str, str]
    """`LISTS`, without the figures that the actions have taken."""
    names: list[str]
    """Of all its special abilities, in lower case."""
    unread: list[str]
    unruled: list[str]


def repertoire(lines: Mapping[str, str], paragraphs: Iterable[Entry], body: Body) -> Repertoire:
    """`lines` are `Melee`, `Ranged`, `hp` for what follows the hit dice, and any of `LISTS`."""
    specials = _specials(lines, paragraphs)
    attacks = Attacks(body, specials)
    attacks.read(lines.get("Melee", ""), is_ranged=False)
    attacks.read(lines.get("Ranged", ""), is_ranged=True)
    actions, read = attacks.actions, set(attacks.riding)
    breath = ACTIONS["breath weapon"](specials["breath weapon"], body) if "breath weapon" in specials else {}
    for name, special in specials.items():
        if weapon := next((one for one in actions if one["name"].lower() in (name, name.removesuffix("s"))), None):
            weapon |= given(text=special.printed)
            continue
        figures = {} if name in attacks.riding else _figures(special, body, breath)
        if figures:
            read.add(name)
        if figures or special.printed:
            kind = "action" if figures else "trait"
            actions.append({"name": titled(name), "kind": kind, **figures, **given(text=special.printed)})
    _give_slams_damage(actions)
    shown = {heading: _shown(lines.get(heading, ""), read) for heading in LISTS}
    return Repertoire(actions, given(**shown), list(specials), attacks.unread, attacks.unruled)


def _specials(lines: Mapping[str, str], paragraphs: Iterable[Entry]) -> dict[str, Special]:
    found: dict[str, Special] = {}
    for heading in ("Special Attacks", "hp", *LISTS):
        for item in items(plain(lines.get(heading, ""))):
            name, aside = _name_and_aside(item)
            is_bare = heading == "Aura" and name in ("fear", "slow", *DAMAGE_TYPES)
            name += " aura" * is_bare
            found.setdefault(name, Special(name, aside, heading=heading))
    for paragraph in paragraphs:
        name, aside = _name_and_aside(plain(_KIND_OF_ABILITY.sub("", paragraph.name[:200])))
        name = next((one for one in (name, f"{name} aura", name.removesuffix(" aura")) if one in found), name)
        special, text = found.get(name) or Special(name, aside), paragraph.text.strip()[:TEXT_LENGTH]
        found[name] = special._replace(text=plain(text), printed=text, aside=special.aside or aside)
    return {name: special for name, special in found.items() if name}


def _name_and_aside(item: str) -> tuple[str, str]:
    parts = _ITEM.fullmatch(item)
    assert parts
    aside = " ".join(re.sub(r"[()\[\]]", " ", parts[2]).split()).replace(" ,", ",")
    return parts[1].strip(" .:-")[:80], aside


def _figures(special: Special, body: Body, breath: Fields) -> Fields:
    general = ACTIONS[special.name](special, body) if special.name in ACTIONS else {}
    return general or dragons_ability(special, body, breath) or ability_in(special)


def _give_slams_damage(actions: list[Fields]) -> None:
    """A whirlwind that names no damage does that of a slam."""
    slam = next((one["damage"] for one in actions if one["name"] == "Slam" and "damage" in one), "")
    for action in actions:
        if action["name"] in ("Whirlwind", "Vortex") and "save" in action and slam:
            action.setdefault("damage", slam)


def _shown(line: str, read: set[str]) -> str:
    names = ((item, _name_and_aside(plain(item))[0]) for item in items(line.replace("*", "")))
    return ", ".join(name if {name, f"{name} aura"} & read else item for item, name in names)[:500]
