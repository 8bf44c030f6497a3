"""A rehearsed fight in words, the same in the terminal and on the GM's screen."""

from collections.abc import Callable
from math import ceil, floor
from typing import NamedTuple

from ambuscade.analysis.estimate import Estimate
from ambuscade.analysis.fights.prospects import Prospects
from ambuscade.analysis.fights.rehearsal import FightRehearsal
from ambuscade.analysis.phrasing import margin, percent
from ambuscade.model.words import counted, listed
from ambuscade.wording.dungeon import group_name

START_NAMES = {
    "open": "Nobody sneaks",
    "surprise": "The party sneaks",
    "ambush": "The party ambushes",
    "ambushed": "The foes ambush",
    "now": "From here",
}
_IF = {"surprise": " if the party sneaks up", "ambush": " if the party ambushes", "ambushed": " if the foes ambush"}


class Cell(NamedTuple):
    """`chance` is for drawing a bar, and is None for an amount."""

    figure: str
    interval: str = ""
    chance: float | None = None


class Line(NamedTuple):
    label: str
    cells: tuple[Cell, ...]
    is_good: bool = False


def chance_of(found: Estimate) -> Cell:
    return Cell(percent(found.value), f"{floor(100 * found.low)} to {ceil(100 * found.high)}%", found.value)


def _amount(found: Estimate) -> Cell:
    places = 0 if found.value >= 20 else 1
    return Cell(f"{found.value:.{places}f}", f"{found.low:.{places}f} to {found.high:.{places}f}")


def headline(result: FightRehearsal) -> str:
    """Such as "Someone dies 12% of the time; 41% if others come; 4% if the party ambushes"."""
    shown = [name for name in result.starts if name != "surprise" or "ambush" not in result.starts]
    first = result.starts[shown[0]]
    clauses = [f"Someone dies {percent(first.death.value)} of the time{_IF.get(shown[0], '')}"]
    if first.joined.value == 1:
        clauses[0] += f", since {_comers(first)} will come"
    elif first.joined.value:
        clauses.append(f"{percent(first.death_if_joined.value)} if {_comers(first)} should come")
    clauses += [f"{percent(result.starts[name].death.value)}{_IF[name]}" for name in shown[1:]]
    return f"{'; '.join(clauses)}."


def _comers(prospects: Prospects) -> str:
    return group_name(next(iter(prospects.groups))) if len(prospects.groups) == 1 else "others"


def roughness(result: FightRehearsal) -> str:
    points = 100 * margin(*(one.death for one in result.starts.values()))
    return " ".join((f"From {counted(result.runs, 'fight')}, so within {points:.0f} points.", *result.notes))


def lines_of(result: FightRehearsal) -> list[Line]:
    """With a cell for each start. What is 0 from every start, and says nothing by that, is left out."""
    starts = result.starts

    def line(label: str, cell: Callable[[Prospects], Cell], *, is_good: bool = False) -> Line:
        return Line(label, tuple(map(cell, starts.values())), is_good)

    lines = [
        line("The party wins", lambda one: chance_of(one.win), is_good=True),
        line("Someone dies", lambda one: chance_of(one.death)),
    ]
    if any(one.undecided.value for one in starts.values()):
        lines.append(line("Neither side wins", lambda one: chance_of(one.undecided)))
    if starts.keys() - {"open", "now"}:
        cells = (Cell("") if name == "open" else chance_of(one.surprised) for name, one in starts.items())
        lines.append(Line("Surprise is gained", tuple(cells), is_good=True))
    lines += [
        line("Rounds", lambda one: _amount(one.rounds)),
        line("Hit points lost", lambda one: _amount(one.hit_points)),
    ]
    if any(one.slots.value for one in starts.values()):
        lines.append(line("Spell slots spent", lambda one: _amount(one.slots)))
    if names := dict.fromkeys(name for one in starts.values() for name in one.groups):
        lines.append(
            line(f"Joined by {listed(map(group_name, names), 'or', most=3)}", lambda one: chance_of(one.joined))
        )
    return lines


def falls_in(prospects: Prospects) -> str:
    falls = [f"{one.character} {percent(one.chance.value)} (to {one.cause})" for one in prospects.falls[:3]]
    return ", ".join(falls) or "nobody"
