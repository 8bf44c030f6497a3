"""The scenes that the benchmarks play, commands to play them with, and screens to show them on."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random

from generated_map import ROOM, generated_map, spread_out
from pydantic_core import to_json

from ambuscade import Table
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square
from ambuscade.rules.movement.routes import route
from ambuscade.web.gm import screen
from ambuscade.web.live.hub import changes
from ambuscade.web.player import screens
from ambuscade.web.server.network import Network
from ambuscade.web.server.site import Site
from ambuscade.web.server.viewer import GM, TV

ZONES = ("fog", "haze", "darkness", "difficult", "silence")
FIGHT = ("next", "damage Hero1 3", "next", "heal Hero1 3", "effect Guard2 poisoned", "next", "clear Guard2 poisoned")


@dataclass(frozen=True)
class Game:
    """A fight, or Stealth Initiative with heroes too quiet to be found, so that it lasts. No `walls` means no map.

    Of the foes, `large` are ogres, and the rest are guards.
    """

    heroes: int
    foes: int
    walls: int = 0
    is_sneaking: bool = False
    large: int = 0
    zones: int = 0
    side: int = 60
    stealth: int = 30

    def open(self, campaign: Path | None = None, *, begins: bool = True) -> Table:
        table = Table.open(campaign=campaign, seed=1)
        creatures = [
            {"name": "Hero", "side": "party", "hp": 40, "stealth": self.stealth, "count": self.heroes},
            {"base": "Guard", "count": self.foes - self.large},
            *[{"base": "Ogre", "count": self.large}] * bool(self.large),
        ]
        scene = {"light": "dim", "options": {"plain_view": "roll"}, "creatures": creatures}
        table.open_scene_text(json.dumps(scene).encode())
        if self.walls:
            assert table.edit("map", self._on_a_map).ok
        for number, square in enumerate(spread_out(self.zones, self.side, seed=7), 1):
            where = f"at {square}" if number % 4 else f"on Guard{number}"
            assert table.run(f"zone {ZONES[number % len(ZONES)]} 20 {where}").ok
        assert not begins or table.run("infiltrate" if self.is_sneaking else "start").ok
        return table

    def _on_a_map(self, encounter: Encounter) -> Encounter:
        squares = spread_out(self.heroes + self.foes, self.side, seed=5)
        # A corner of a room has space for an ogre.
        corners = (Square(ROOM * x + 1, ROOM * y + 1) for x, y in spread_out(self.large, self.side // ROOM))
        squares[len(squares) - self.large :] = corners
        placed = {one.id: replace(one, at=at) for one, at in zip(encounter.creatures.values(), squares, strict=True)}
        return replace(encounter, map=generated_map(self.walls, self.side), creatures=placed)

    def lines(self) -> Iterator[str]:
        """Commands that are sure to be accepted, found by playing a twin of the game."""
        twin, random, walked = self.open(), Random(1), None
        for line in cycle(["next"] if self.is_sneaking else FIGHT):
            current = twin.encounter.current
            # While the heroes sneak, `next` walks each guard.
            if self.walls and current.id != walked and (current.is_player or not self.is_sneaking):
                walked, walk = current.id, a_walk(twin.encounter, random)
                if walk and twin.run(walk).ok:
                    yield walk
            assert twin.run(line).ok
            yield line


class Screens:
    """The GM's screen, the shared one and every phone, without a server."""

    def __init__(self, table: Table) -> None:
        self._site = Site(table, Network(0, asyncio.Protocol))
        self._screens = {GM: screen.SCREEN, TV: screens.TELEVISION} | dict.fromkeys(self._site.seats(), screens.PHONE)
        self._sent = defaultdict(dict)

    def update(self) -> None:
        """Goes as far as the JSON that each would be sent."""
        for viewer, shown in self._screens.items():
            pieces = shown.pieces(self._site, viewer, {})
            to_json(changes(self._sent[viewer], pieces))
            self._sent[viewer] = pieces


def a_walk(encounter: Encounter, random: Random) -> str | None:
    """A move of 20 to 30 ft for whoever has the turn, unless it is hemmed in."""
    walker = encounter.current
    for _ in range(200):
        goal = Square(walker.at.x + random.randint(-6, 6), walker.at.y + random.randint(-6, 6))
        with suppress(Refusal):
            # A hero's is planned as a player would, which leaves the GM's own path still to be found.
            if 20 <= route(encounter, walker, goal, as_party=walker.is_player).feet <= 30:
                return f'move "{walker.name}" {goal}'
    return None
