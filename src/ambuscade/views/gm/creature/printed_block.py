"""A stat block in its rule set's own layout, with a button for whatever can be used."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.uses import Left
from ambuscade.views.gm.creature.action_lines import ActionLine, is_usable, with_button
from ambuscade.views.gm.creature.action_words import spell_kind
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.views.gm.creature.using import button_to_use, plan_of
from ambuscade.views.printed import Printed
from ambuscade.views.printed.facts import Fact
from ambuscade.views.printed.usables import Group, Usable


class Buttons(NamedTuple):
    """A `Group`, ready to be pressed."""

    label: str
    lines: tuple[ActionLine, ...]
    is_brief: bool
    slots: Left | None
    title: str


class BlockPart(NamedTuple):
    heading: str
    lines: tuple[tuple[Fact, ...] | Buttons, ...]


class PrintedBlock(NamedTuple):
    """The first column ends with the part that is acted on."""

    name: str
    rank: str
    kind: str
    columns: tuple[tuple[BlockPart, ...], ...]


def printed_block(
    encounter: Encounter, creature: Creature, block: Printed, pick: TargetPick, shows_map: bool
) -> PrintedBlock:
    keys = count(1)

    def pressed(group: Group) -> Buttons:
        lines = (
            _line(encounter, creature, one, pick, shows_map, None if group.is_brief else keys) for one in group.usables
        )
        return Buttons(group.label, tuple(lines), group.is_brief, group.slots, group.title)

    parts = tuple(
        BlockPart(part.heading, tuple(pressed(line) if isinstance(line, Group) else line for line in part.lines))
        for part in block.parts
    )
    fold = max((place for place, part in enumerate(block.parts, 1) if part.is_acted_on), default=len(parts))
    return PrintedBlock(creature.name, block.rank, block.kind, (parts[:fold], parts[fold:]))


def _line(
    encounter: Encounter,
    creature: Creature,
    usable: Usable,
    pick: TargetPick,
    shows_map: bool,
    keys: Iterator[int] | None,
) -> ActionLine:
    """One without `keys` shares a line with others, so its figures go into its tooltip."""
    line = ActionLine(usable.name, usable.figures, usable.text, usable.uses, is_changed=usable.is_changed)
    if usable.spell:
        cast = CastSpell(creature, usable.spell)
        button = button_to_use(encounter, cast, plan_of(encounter, cast, pick.target), pick, shows_map, usable.name)
        summary = f"{usable.name}, {spell_kind(usable.spell, creature)}\n{usable.text}"
        return line._replace(button=button._replace(note=button.note or summary))
    if not usable.action or not is_usable(usable.action):
        return line
    line = with_button(
        encounter, UseAction(creature, usable.action), line, pick, shows_map, next(keys) if keys else None
    )
    assert line.button
    if not keys:
        notes = (" ".join(filter(None, (usable.figures * bool(usable.action.makes), usable.text))), line.button.note)
        return line._replace(figures="", button=line.button._replace(note="\n".join(filter(None, notes))))
    # Against a target, the note has the attack's bonuses already.
    reasons = [one for one in usable.reasons.splitlines() if one not in line.button.note]
    return line._replace(button=line.button._replace(note="\n".join(filter(None, (line.button.note, *reasons)))))
