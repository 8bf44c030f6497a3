"""What the GM can do at a square. Each choice is a move that the rules allow now."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from ambuscade.commands import line_of
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import HEADINGS, Facing, Square
from ambuscade.model.words import quoted
from ambuscade.rules.areas.moves import EndZone, MoveZone
from ambuscade.rules.areas.zones import placed
from ambuscade.rules.dungeon.march import March, marching_order
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.placing import PutDown
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.secrets.finding import ShowSecret
from ambuscade.rules.secrets.traps import SetTrap
from ambuscade.rules.stealth.infiltration import LURE_FEET, Distract
from ambuscade.rules.turns.action_economy import has_turn

RISE = 10


class Choice(NamedTuple):
    icon: str
    label: str
    line: str


def square_menu(encounter: Encounter, square: Square, selected: Creature | None) -> list[Choice]:
    if selected and selected.at == square:
        return list(_flight(encounter, selected, square))
    moves = _moves(encounter, square, selected)
    choices = [Choice(icon, label, line_of(move)) for icon, label, move in moves if is_legal(encounter, move)]
    if selected and selected.side != PARTY and selected.at:
        line = f"set {quoted(selected.name)} facing {_bearing(selected.at, square)}"
        choices.append(Choice("eye", f"Turn {selected.name} this way", line))
    return [
        *choices,
        Choice("ear", "A small noise here", f"noise speech at {square}"),
        Choice("noise", "A loud noise here", f"noise loud at {square}"),
    ]


def _flight(encounter: Encounter, flier: Creature, square: Square) -> Iterator[Choice]:
    """On its own turn that costs movement. At any other time it is only put there."""
    if not speed_of(encounter, flier, "fly"):
        return
    ways = [("up", f"Rise {RISE} ft", flier.height + RISE)]
    ways += [("down", f"Sink {RISE} ft", flier.height - RISE)] * (flier.height > RISE)
    for icon, label, height in ways + [("down", "Land", 0)] * bool(flier.height):
        if is_legal(encounter, flight := Walk(flier, square, height=height)):
            yield Choice(icon, label, line_of(flight))
        elif not has_turn(encounter, flier):
            yield Choice(icon, label, f"set {quoted(flier.name)} height {height}")


def _moves(encounter: Encounter, square: Square, selected: Creature | None) -> Iterator[tuple[str, str, Move]]:
    ground, current = require_ground(encounter, square), encounter.current
    if len(marching_order(encounter)) > 1:
        yield "people", "March the party here", March(square)
    if selected and is_legal(encounter, Walk(selected, square)):
        yield "steps", f"Walk {selected.name} here", Walk(selected, square)
    elif selected:
        yield "target", f"Put {selected.name} here", PutDown(selected, square)
    for watcher in encounter.opponents_of(current) if current and encounter.in_stealth_initiative else ():
        if current and watcher.at and ground.feet(watcher.at, square) <= LURE_FEET:
            yield "question", f"Lure {watcher.name} here", Distract(current, watcher, square)
    is_trapped = any(square in trap.squares for trap in ground.map.traps)
    yield "search", f"The party finds the {'trap' if is_trapped else 'secret door'}", ShowSecret(square)
    yield "shield", "Disarm the trap", SetTrap(square, is_armed=False)
    yield "bolt", "Set the trap again", SetTrap(square, is_armed=True)
    for zone in encounter.fixtures.zones:
        if (template := placed(encounter, zone)) and ground.area(template)[square.y, square.x]:
            yield "close", f"End the {zone.name.lower()}", EndZone(zone)
        elif current and zone.caster == current.id and zone.follows is None:
            yield "spark", f"Move the {zone.name.lower()} here", MoveZone(zone, square)


def _bearing(here: Square, there: Square) -> Facing:
    def alignment(facing: Facing) -> float:
        east, south = HEADINGS[facing]
        return (east * (there.x - here.x) + south * (there.y - here.y)) / hypot(east, south)

    return max(HEADINGS, key=alignment)
