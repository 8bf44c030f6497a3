"""Working out a monster's tactic and its two alternatives, against an ordinary command in the same fight.

8 heroes and 50 foes stand on the 2,000-wall map, and the foes play three rounds by their tactics. Of the foes, 30 are
guards, and 5 each are goblins, wolves, scouts and mages. The command is a `damage` or a `heal`, from the line to the
JSON for all ten screens.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from games import Game, Screens
from target import Target, compared

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.encounter import Encounter
from ambuscade.tactics.combat.planning import tactics_for

ROUNDS = 3


def _varied(encounter: Encounter) -> Encounter:
    sheets = cycle(BuiltIn().find(name, encounter.rules) for name in ("Goblin", "Wolf", "Scout", "Mage"))
    foes = {one.id: replace(one, sheet=next(sheets)) for one in encounter.sides["foes"][:20]}
    sturdy = encounter.sides["party"][0].sheet.changed({"hp": 5000, "ac": 16})
    heroes = {one.id: replace(one, sheet=sturdy) for one in encounter.sides["party"]}
    return replace(encounter, creatures=encounter.creatures | foes | heroes)


def measure(folder: Path) -> Iterator[Target]:
    with Game(8, 50, 2_000).open(folder / "tactics.db") as table:
        assert table.edit("foes", _varied).ok
        screens, commands, tactics, lines = Screens(table), [], [], cycle(("damage Hero1 3", "heal Hero1 3"))
        while table.encounter.round <= ROUNDS:
            if not table.encounter.current.is_player:
                screens.update()
                start = perf_counter()
                assert table.run(next(lines)).ok
                screens.update()
                middle = perf_counter()
                found = tactics_for(table.encounter, table.encounter.current)
                tactics.append(1000 * (perf_counter() - middle))
                commands.append(1000 * (middle - start))
                assert not found or table.run("act").ok
                assert not table.encounter.result.rows or table.run("apply").ok
            assert table.run("next").ok
    yield compared("A tactic, median", median(tactics), median(commands), 2)
    yield compared("A tactic, mean", mean(tactics), mean(commands), 2)
