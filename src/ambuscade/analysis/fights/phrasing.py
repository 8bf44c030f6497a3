"""A rehearsed fight in words, the same in the terminal and on the GM's screen."""

from collections.abc import Callable
from typing import NamedTuple

from ambuscade.analysis.estimate import Estimate
from ambuscade.analysis.fights.prospects import Prospects
from ambuscade.analysis.fights.rehearsal import FightRehearsal
from ambuscade.analysis.phrasing import percent

START_NAMES = {
    "open": "Nobody sneaks",
    "surprise": "The party sneaks",
    "ambush": "The party ambushes",
    "ambushed": "The party is ambushed",
    "now": "From here",
}
_IF = {"surprise": " if the party sneaks up", "ambush": " if the party ambushes", "ambushed": " if it is ambushed"}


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
    return Cell(percent(found.value), f"{100 * found.low:.0f} to {percent(found.high)}", found.value)


def _amount(found: Estimate) -> Cell:
    places = 0 if found.value >= 20 else 1
    return Cell(f"{found.value:.{places}f}", f"{found.low:.{places}f} to {found.high:.{places}f}")


def headline(result: FightRehearsal) -> str:
    """Such as "Someone dies 12% of the time; 4% if the party ambushes"."""
    shown = [name for name in result.starts if name != "surprise" or "ambush" not in result.starts]
    first, *others = ((percent(result.starts[name].death.value), _IF.get(name, "")) for name in shown)
    rest = "".join(f"; {figure}{condition}" for figure, condition in others)
    return f"Someone dies {first[0]} of the time{first[1]}{rest}."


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
        lines.append(Line("The sneakers surprise someone", tuple(cells), is_good=True))
    lines += [
        line("Rounds", lambda one: _amount(one.rounds)),
        line("Hit points lost", lambda one: _amount(one.hit_points)),
    ]
    if any(one.slots.value for one in starts.values()):
        lines.append(line("Spell slots spent", lambda one: _amount(one.slots)))
    for name in dict.fromkeys(name for one in starts.values() for name in one.groups):
        cells = (chance_of(one.groups[name]) if name in one.groups else Cell("never") for one in starts.values())
        lines.append(Line(f"Joined by {name}", tuple(cells)))
    return lines


def falls_in(prospects: Prospects) -> str:
    falls = [f"{one.character} {percent(one.chance.value)} (to {one.cause})" for one in prospects.falls[:3]]
    return ", ".join(falls) or "nobody"
