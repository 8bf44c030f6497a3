"""The terminal's own words. They show something, and change nothing."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from ambuscade.cli.bestiary import stat_block
from ambuscade.cli.printed_block import printed_block
from ambuscade.cli.terminal import board
from ambuscade.cli.terminal.floor_plan import FloorPlan
from ambuscade.commands import COMMANDS, Command
from ambuscade.commands.names import Names
from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal, did_you_mean
from ambuscade.model.options import Options
from ambuscade.table import Table
from ambuscade.views.gm.creature.card import card_of
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.views.gm.grid import grids_of
from ambuscade.views.printed import printed

QUIT = ("quit", "exit")
_STEPS = 10


class Lookup(NamedTuple):
    usage: str
    summary: str
    show: Callable[[Table, str], RenderableType]


def _indented(*parts: RenderableType) -> RenderableType:
    return Padding(Group(*parts), (0, 0, 0, 2), expand=False)


def _help(_: Table, word: str) -> RenderableType:
    known = {command.name: command for command in COMMANDS}
    if command := known.get(word.casefold()):
        return _explained(command)
    if lookup := LOOKUPS.get(word.casefold()):
        return _indented(Text(lookup.usage, "bold"), lookup.summary)
    if word:
        advice = did_you_mean(word, [*known, *LOOKUPS]) or "`help` lists them."
        raise Refusal(f"`{word[:40]}` is not a command; {advice}")
    topics = board.columns("dim", "none")
    for topic, commands in groupby(COMMANDS, lambda command: command.topic):
        topics.add_row(topic, " ".join(command.name for command in commands))
    own = board.columns("bold", "none")
    for lookup in LOOKUPS.values():
        own.add_row(lookup.usage, lookup.summary)
    own.add_row(QUIT[0], "Leaves the table, as Ctrl+D does. The game is always saved.")
    return _indented(topics, "", own)


def _explained(command: Command) -> RenderableType:
    usages = (Text(usage, "bold") for usage in command.usages)
    example = Text.assemble(("For example: ", "dim"), command.example)
    return _indented(*usages, f"{command.summary} {command.details}".strip(), example)


def _meant(table: Table, name: str) -> list[Creature]:
    names = Names.of(table.encounter)
    match = names.find(name)
    if not match:
        raise Refusal(names.why_not(name))
    return list(match.creatures)


def _show(table: Table, name: str) -> RenderableType:
    if not name:
        return board.board(table.encounter)
    creatures = _meant(table, name)
    blocks = {
        one.name if one.effects and printed(table.encounter, one) else one.sheet.name: _block(table, one)
        for one in creatures
    }
    return _indented(*blocks.values(), *(line for one in creatures for line in _standing(table, one)))


def _block(table: Table, creature: Creature) -> RenderableType:
    block = printed(table.encounter, creature)
    return (
        printed_block(creature.name if creature.effects else creature.sheet.name, block)
        if block
        else stat_block(creature.sheet)
    )


def _standing(table: Table, creature: Creature) -> Iterator[RenderableType]:
    card = card_of(table.encounter, creature, TargetPick())
    facts = [
        *card.notes,
        *(" ".join(filter(None, (f"{one.label} {one.until}".strip() + ".", one.meaning))) for one in card.effects),
        *(f"Typed in and kept: {roll}." for roll in card.kept),
        *(f"{name}: {left} left." for name, _, left in card.counts),
        *filter(None, [card.left]),
    ]
    if facts:
        yield Text(creature.name, "bold")
        yield board.marked("·", facts)


def _why(table: Table, name: str) -> RenderableType:
    meant = {one.name for one in _meant(table, name)} if name else None
    parts: list[RenderableType] = []
    for observer in (observer for grid in grids_of(table.encounter) for observer in grid.observers):
        cells = [cell for cell in observer.cells if meant is None or meant & {observer.name, cell.sneaker}]
        if not cells:
            continue
        verdict = {None: observer.awareness or "", True: "would be surprised", False: "would not be surprised"}
        parts.append(Text.assemble((observer.name, "bold"), "  ", (verdict[observer.surprised], "yellow")))
        reasons = board.columns("none", "none", "dim")
        for cell in cells:
            state = Text("hidden", "green") if cell.hidden else Text("noticed", "red")
            reasons.add_row(cell.sneaker, state, cell.reason)
        parts.append(_indented(reasons))
    return _indented(*parts or ["Nobody is hiding."])


def _map(table: Table, name: str) -> RenderableType:
    encounter = table.encounter
    if not encounter.map:
        raise Refusal("This encounter has no map. `map 20 15` makes a blank one.")
    return FloorPlan(encounter, encounter.map, _meant(table, name)[0] if name else encounter.current)


def log(table: Table, count: str) -> RenderableType:
    if count and not (count.isdecimal() and len(count) < 7):
        raise Refusal("Say how many commands to look back over, as in `log 20`.")
    steps = table.log(last=int(count or _STEPS))
    parts = (part for step in steps for part in (board.command_line(step.line), board.marked("·", step.rulings)))
    return _indented(*parts if steps else ["Nothing has happened yet."])


def _options(table: Table, _: str) -> RenderableType:
    listing = board.columns("bold", "yellow", "none")
    for name, value in table.encounter.options:
        listing.add_row(name, str(value).lower(), Options.model_fields[name].description)
    return _indented(listing, Text("Change one with `rule OPTION VALUE`.", "dim"))


LOOKUPS = {
    lookup.usage.split()[0]: lookup
    for lookup in (
        Lookup("help [COMMAND]", "Lists the commands, or explains one with an example.", _help),
        Lookup("show [WHO]", "Lists everyone, or gives a creature's stat block and how it stands.", _show),
        Lookup("why [WHO]", "Says who notices whom, and why.", _why),
        Lookup("look [NAME]", "Draws the map, or the part of it around a creature.", _map),
        Lookup("log [N]", "Repeats the last commands and their rulings.", log),
        Lookup("options", "Lists the table's options.", _options),
    )
}
