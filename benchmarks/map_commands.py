"""A move and a door, with their rulings and all ten screens, against a command in the same scene without a map.

    python benchmarks/map_commands.py

8 sneakers and 50 watchers play Stealth Initiative. Each timing runs from the typed line, through the campaign on disk,
to the JSON for the GM, the shared screen and eight phones, with the party's newly explored walls. The command without a
map is the same sneaker's `hide`. The GM's overlay is fetched afterwards, holds nothing up, and is timed by itself.
"""

import asyncio
import json
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from generated_map import generated_map, spread_out

from ambuscade import Table
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square
from ambuscade.rules.movement import route
from ambuscade.views.map_exposure import exposure_overlay
from ambuscade.views.map_players import explored_plan
from ambuscade.web import gm, players
from ambuscade.web.hub import changes
from ambuscade.web.network import Network
from ambuscade.web.site import Site
from ambuscade.web.viewer import GM, TV

TARGET = 3
TURNS = 80
SCENE = """
light: dim
options: {plain_view: roll}
creatures: [{name: Hero, side: party, hp: 40, stealth: 30, count: 8}, {base: Guard, count: 50}]
"""


class Played:
    def __init__(self, campaign: Path, map: BattleMap | None) -> None:
        self.table = table = Table.open(campaign=campaign, seed=1)
        table.open_scene_text(SCENE.encode())
        if map:
            squares = iter(spread_out(58, seed=5))
            placed = {number: replace(one, at=next(squares)) for number, one in table.encounter.creatures.items()}
            table.edit("map", lambda encounter: replace(encounter, map=map, creatures=placed))
        self._site = site = Site(table, Network(0, asyncio.Protocol))
        self._screens = {GM: gm.SCREEN, TV: players.TELEVISION} | dict.fromkeys(site.seats(), players.PHONE)
        self._sent, self._mapped = defaultdict(dict), None
        self.timed("infiltrate")

    def timed(self, line: str) -> float:
        start = perf_counter()
        reply = self.table.run(line)
        assert reply.ok, reply.error
        for viewer, screen in self._screens.items():
            pieces = screen.pieces(self._site, viewer, {})
            json.dumps(changes(self._sent[viewer], pieces))
            self._sent[viewer] = pieces
        if reply.encounter.map and (plan := explored_plan(reply.encounter)).key != self._mapped:
            self._mapped = plan.key
            json.dumps(plan.drawing)
        return 1000 * (perf_counter() - start)

    def to_a_sneakers_turn(self) -> None:
        while self.table.run("next").ok and not self.table.encounter.current.is_player:
            pass
        self.timed("light dim")


def a_walk(played: Played, random: Random) -> str:
    encounter = played.table.encounter
    hero = encounter.current
    while True:
        goal = Square(hero.at.x + random.randint(-6, 6), hero.at.y + random.randint(-6, 6))
        with suppress(Refusal):
            # Planned as a player would, which leaves the GM's own path and every line of sight still to be found.
            if 20 <= route(encounter, hero, goal, as_party=True).feet <= 30:
                return f'move "{hero.name}" {goal}'


def compare(walls: int, folder: Path) -> bool:
    map, random, times = generated_map(walls), Random(1), defaultdict(list)
    mapped, mapless = Played(folder / f"{walls}.db", map), Played(folder / f"{walls}-mapless.db", None)
    for _ in range(TURNS):
        mapless.to_a_sneakers_turn()
        mapped.to_a_sneakers_turn()
        times["baseline"].append(mapless.timed(f'hide "{mapless.table.encounter.current.name}"'))
        times["move"].append(mapped.timed(a_walk(mapped, random)))
        door = x1, y1, x2, y2 = random.choice(map.doors)
        state = "closed" if door in mapped.table.encounter.fixtures.open else "open"
        times["door"].append(mapped.timed(f"door {x1},{y1} {x2},{y2} {state}"))
        start = perf_counter()
        exposure_overlay(mapped.table.encounter, mapped.table.encounter.current)
        times["overlay"].append(1000 * (perf_counter() - start))
    mapped.table.close()
    mapless.table.close()
    base, move, door, overlay = (median(times[what]) for what in ("baseline", "move", "door", "overlay"))
    print(
        f"{walls:>6,} walls: without a map {base:.1f} ms; a move {move:.1f} ms ({move / base:.1f} times), "
        f"a door {door:.1f} ms ({door / base:.1f} times), target {TARGET}; the overlay {overlay:.0f} ms"
    )
    return max(move, door) <= TARGET * base


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        results = [compare(2_000, Path(name)), compare(20_000, Path(name))]
    sys.exit(0 if all(results) else 1)
