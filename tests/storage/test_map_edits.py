"""A map is stored once, and then only its changes."""

from dataclasses import replace
from random import Random

import pytest

from ambuscade import Table
from ambuscade.model.battlemap import BattleMap, Lamp, Note
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.storage.history import parts


def redraw(table, **changes):
    assert table.edit("Drawn", lambda encounter: replace(encounter, map=replace(encounter.map, **changes))).ok


def test_a_stroke_on_a_large_map_stores_only_itself():
    walls = tuple((x, y, x + 0.5, y) for x in range(100) for y in range(100))
    with Table.open() as table:
        table.begin(Encounter(map=BattleMap(100, 100, walls)))
        size = len(table.campaign.as_bytes())
        for stroke in range(10):
            walls = (*walls[:5000], (stroke, 0, stroke, 1), *walls[5001:9000], *walls[9002:])
            redraw(table, walls=walls)
        assert size > 200_000 and len(table.campaign.as_bytes()) - size < 10_000


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_is_undone_and_redone_exactly(seed, monkeypatch):
    monkeypatch.setattr(parts, "MAP_EDITS_IN_A_ROW", 6)
    dice = Random(seed)

    def squares():
        return [Square(dice.randrange(4), dice.randrange(4)) for _ in range(dice.randrange(8))]

    with Table.open() as table:
        table.begin(Encounter(map=BattleMap(5, 5)))
        maps = [table.encounter.map]
        for _ in range(20):
            drawn = {
                "walls": tuple((x, y, x + 1, y) for x, y in squares()),
                "lamps": (*maps[-1].lamps, Lamp(1.5, 1.5, dice.randrange(9), 10)),
                "cover": frozenset(squares()),
                "notes": tuple(Note(square, "Wet") for square in set(squares())),
            }
            redraw(table, **dict(dice.sample(sorted(drawn.items()), 2)))
            maps.append(table.encounter.map)
        assert [table.run("undo").encounter.map for _ in range(20)] == maps[-2::-1]
        assert [table.run("redo").encounter.map for _ in range(20)] == maps[1:]
