"""The preview of an aimed fireball, against an ordinary command in the same fight.

8 heroes and 50 guards stand on the 2,000-wall map. Each preview is of a square that was not aimed at before, and runs
from the line to its JSON. The command is a `damage` or a `heal`, from the line to the JSON for all ten screens.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from games import Game, Screens
from pydantic_core import to_json
from target import Target, compared

from ambuscade.views.map.aiming import aim_preview


def measure(folder: Path) -> Iterator[Target]:
    with Game(8, 50, 2_000).open(folder / "aiming.db") as table:
        screens, commands, previews = Screens(table), [], []
        for number, guard in enumerate(table.encounter.sides["foes"]):
            start = perf_counter()
            assert table.run("heal Hero1 3" if number % 2 else "damage Hero1 3").ok
            screens.update()
            commands.append(1000 * (perf_counter() - start))
            start = perf_counter()
            preview = aim_preview(table.encounter, "cast Hero1 fireball", [guard.at], table.bestiary)
            to_json(preview)
            previews.append(1000 * (perf_counter() - start))
            assert preview["rows"]
    yield compared("Aiming an area", median(previews), median(commands), 1)
