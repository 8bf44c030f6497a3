"""Random play, held against a plain list of every encounter that it passed through."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play

from ambuscade import Table

CREATURES = """
creatures:
  - {name: Wren, side: party, dex: 18, hp: 20, features: [cunning-action]}
  - {name: Borin, side: party, hp: 30, features: [noisy-armor]}
  - {base: Goblin, count: 2}
  - {name: Spy, hp: 9, secret: true}
"""
ON_A_MAP = """
alarm: H1
map:
  size: [8, 5]
  walls: [[[4, 0], [4, 2]], [[4, 3], [4, 5]]]
  doors: [[[4, 2], [4, 3]]]
  lights: [{at: G3, bright: 10}]
creatures:
  - {name: Wren, side: party, dex: 18, hp: 20, at: A1}
  - {name: Borin, side: party, hp: 30, at: A2}
  - {base: Goblin, count: 2, at: [F1, F5], patrol: [F1, H2, H5, F5]}
  - {name: Spy, hp: 9, secret: true, at: H3}
"""
OPENINGS = ["start", "ambush Wren", "infiltrate", "start walking", "travel 1.5"]
LINES = [
    *OPENINGS,
    *["next", "undo", "redo"] * 4,
    *("sneak party", "roll", "end", "wait 2", "hide Wren", "ready Wren", "delay Borin", "react Goblin2", "save Wren"),
    *("rule player_dice ask", "rule calm_after 2", "total stealth Wren=25", "dice initiative Borin=3", "light dark"),
    *("damage Wren 1d20+5", "damage Goblin1 9", "heal party 5", "temp Borin 4", "concentrate Wren Bless"),
    *("effect foes poisoned for 2", "effect Borin held save 12", "clear Borin held", "set Wren hp 40", "noise loud"),
    *("add Goblin", "add Pip side=party hp=5", "remove Goblin2", "leave Borin", "join Borin", "plan Borin Wren"),
    *("swap Wren Borin", "sight Wren Spy off", "open D3", "lock D3", "move Wren C2", "place Borin E3", "reveal Spy"),
]


@pytest.mark.parametrize("scene", [CREATURES, ON_A_MAP], ids=["no map", "map"])
@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024", "pf1"])
@settings(max_examples=12)
@given(dice=st.randoms(use_true_random=True))
def test_undo_redo_and_reopening_give_back_exactly_what_was_there(rules, scene, dice):
    def snapshot(table):
        return table.encounter, table.campaign.carried()

    with TemporaryDirectory() as folder:
        file = Path(folder, "campaign.db")
        with play(f"rules: {rules}{scene}", "sneak party", "undo", campaign=file, seed=dice.random()).table as table:
            table.run("redo")
            past, at = [None, snapshot(table)], 1
            for line in [dice.choice(OPENINGS), *dice.choices(LINES, k=30)]:
                if (line, at) != ("undo", 1) and table.run(line).ok:
                    at += -1 if line == "undo" else 1
                    if line not in ("undo", "redo"):
                        past[at:] = [snapshot(table)]
                assert snapshot(table) == past[at], line
        with Table.open(campaign=file) as table:
            assert snapshot(table) == past[at]
            while table.run("redo").ok:
                at += 1
                assert snapshot(table) == past[at]
            assert at == len(past) - 1
            for earlier in reversed(past[1:-1]):
                assert table.run("undo").ok
                assert snapshot(table) == earlier
