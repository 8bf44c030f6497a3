"""The map in letters. It is drawn on a lattice of half squares, so that walls run between the squares."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, dist

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from ambuscade.cli.terminal.board import STANDINGS
from ambuscade.model.battlemap import BattleMap, Segment
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.model.words import split_number
from ambuscade.views.gm.order import standing_of

Point = tuple[int, int]
Mark = tuple[str, str]

MOST_ROWS = 24
_MARGIN = 4
# By which neighbours are wall too: left is 1, right 2, up 4 and down 8.
_JOINTS = "+───│┘└┴│┐┌┬│┤├┼"
_KEY = "D door  L locked  / open  = window  # blocks sight  * light  % cover  ^ hazard  ! alarm  $ goal"


@dataclass(frozen=True)
class FloorPlan:
    """A map that is too large for the terminal is cut to the part around `focus`."""

    encounter: Encounter
    map: BattleMap
    focus: Creature | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        middle = (self.focus and self.focus.at) or Square(0, 0)
        xs = _around(middle.x, max(1, (options.max_width - _MARGIN - 1) // 3), self.map.width)
        ys = _around(middle.y, MOST_ROWS, self.map.height)
        placed = sorted(self.encounter.present, key=lambda one: not one.is_fallen)
        tokens = {_centre(one.at): one for one in placed if one.at and one.at.x in xs and one.at.y in ys}
        marks = self._lines() | self._squares() | {point: _token(one) for point, one in tokens.items()}
        yield Text(" " * _MARGIN + "".join(f" {str(Square(x, 0))[:-1]:<2}" for x in xs), "dim")
        for y in range(2 * ys.start, 2 * ys.stop + 1):
            line = Text.assemble((f"{y // 2 + 1 if y % 2 else '':>{_MARGIN - 1}} ", "dim"))
            for x in range(2 * xs.start, 2 * xs.stop + 1):
                symbol, style = marks.get((x, y)) or ("·" if x % 2 and y % 2 else " ", "dim")
                line.append(symbol.ljust(1 + x % 2, "─" if symbol in "─└┴┌┬├┼DL=" and y % 2 == 0 else " "), style)
            yield line
        yield Columns([Text.assemble(_token(one), f" {one.name} ({one.at})") for one in tokens.values()], (0, 2))
        yield Columns([Text(entry, "dim") for entry in _KEY.split("  ")], (0, 2))

    def _lines(self) -> dict[Point, Mark]:
        walls, fixtures = _points(self.map.walls), self.encounter.fixtures
        marks = dict.fromkeys(_points(self.map.objects), ("#", "dim"))
        for x, y in walls:
            beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            marks[x, y] = _JOINTS[sum(1 << bit for bit, point in enumerate(beside) if point in walls)], "none"
        for segments, mark in (
            (self.map.windows, ("=", "cyan")),
            (self.map.doors, ("D", "yellow")),
            (fixtures.locked, ("L", "red")),
            (fixtures.open, ("/", "yellow")),
        ):
            marks |= {(x, y): mark for x, y in _points(segments) if x % 2 or y % 2}
        return marks

    def _squares(self) -> dict[Point, Mark]:
        encounter = self.encounter
        kinds: tuple[tuple[Iterable[Square | None], Mark], ...] = (
            (self.map.cover, ("%", "green")),
            (self.map.hazards, ("^", "magenta")),
            ((lamp.square for lamp in self.map.lamps if lamp not in encounter.fixtures.doused), ("*", "yellow")),
            ([encounter.setting.alarm.at] if encounter.setting.alarm else [], ("!", "bold red")),
            ([encounter.setting.goal], ("$", "bold green")),
        )
        return {_centre(square): mark for squares, mark in kinds for square in squares if square}


def _around(middle: int, most: int, size: int) -> range:
    first = max(0, min(middle - most // 2, size - most))
    return range(first, min(first + most, size))


def _centre(square: Square) -> Point:
    return 2 * square.x + 1, 2 * square.y + 1


def _points(segments: Iterable[Segment]) -> set[Point]:
    points = set()
    for x1, y1, x2, y2 in segments:
        steps = max(1, ceil(2 * dist((x1, y1), (x2, y2))))
        for along in (step / steps for step in range(steps + 1)):
            points.add((round(2 * (x1 + along * (x2 - x1))), round(2 * (y1 + along * (y2 - y1)))))
    return points


def _token(creature: Creature) -> Mark:
    """Two narrow letters, since a wider one would push the walls aside."""
    kind, number = split_number(creature.name)
    letters = "".join(letter for letter in kind if letter.isalnum() and ord(letter) < 0x500) or "?"
    symbol = f"{letters[0]}{number % 10}" if number else letters[:2]
    return symbol, "dim strike" if creature.is_fallen else f"bold reverse {STANDINGS[standing_of(creature)]}"
