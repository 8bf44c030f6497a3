"""A stat block in the order that its rule set's book prints it, with every figure as it stands now.

The GM's screen, the phone and the terminal all show this.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.rules.layout import Entry, Rows
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene.experience import xp_of
from ambuscade.views.alone import alone_in, empty_scene
from ambuscade.views.printed.facts import Fact, facts_of
from ambuscade.views.printed.usables import Group, groups_of


class PrintedPart(NamedTuple):
    heading: str
    lines: tuple[tuple[Fact, ...] | Group, ...]
    is_acted_on: bool


class Printed(NamedTuple):
    """`rank` is such as `CR 1, XP 400`, and `kind` such as `CE Medium undead`."""

    rank: str
    kind: str
    parts: tuple[PrintedPart, ...]


def printed(encounter: Encounter, creature: Creature) -> Printed | None:
    """None where the rule set has no layout of its own."""
    return _printed(empty_scene(encounter), creature) if rules_of(encounter).vocabulary.stat_block else None


def printed_words(encounter: Encounter, creature: Creature) -> Printed | None:
    """Without the actions and spells themselves, for a view that must be plain data."""
    block = printed(encounter, creature)
    return block and block._replace(
        parts=tuple(part._replace(lines=tuple(map(_words_of, part.lines))) for part in block.parts)
    )


def _words_of(line: tuple[Fact, ...] | Group) -> tuple[Fact, ...] | Group:
    if isinstance(line, Group):
        return line._replace(usables=tuple(one._replace(action=None, spell=None) for one in line.usables))
    return line


def printed_sheet(rules: RulesId, sheet: Sheet) -> Printed | None:
    """For one that is in no encounter."""
    return printed(Encounter(rules=rules), Creature(id=1, name=sheet.name, sheet=sheet))


@cached(256)
def _printed(empty: Encounter, creature: Creature) -> Printed:
    scene, sheet = alone_in(empty, creature, None), creature.sheet
    parts = (
        PrintedPart(
            part.heading,
            tuple(line for written in part.lines for line in _lines(scene, creature, written)),
            part.is_acted_on,
        )
        for part in rules_of(scene).vocabulary.stat_block
    )
    xp = xp_of(scene, creature)
    rank = ", ".join(filter(None, (sheet.challenge and f"CR {sheet.challenge}", f"XP {xp:,}" if xp else "")))
    level = f" {sheet.level}" if sheet.level and not sheet.challenge else ""
    kind = f"{sheet.alignment} {sheet.type or 'level' * bool(level)}{level}".strip()
    return Printed(rank, kind, tuple(part for part in parts if part.lines))


def _lines(
    scene: Encounter, creature: Creature, written: tuple[Entry, ...] | Rows
) -> Iterator[tuple[Fact, ...] | Group]:
    if not isinstance(written, Rows):
        if facts := [fact for entry in written for fact in facts_of(scene, creature, entry)]:
            yield (facts[0]._replace(lead=""), *facts[1:])
    elif written.shows == "other-lines":
        layout = rules_of(scene).vocabulary.stat_block
        placed = {entry.label for part in layout for line in part.lines if not isinstance(line, Rows) for entry in line}
        yield from (
            (Fact(label, text, lead=""),) for label, text in creature.sheet.lines.items() if label not in placed
        )
    else:
        yield from groups_of(scene, creature, written)
