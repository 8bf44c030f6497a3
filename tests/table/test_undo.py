"""Undo and redo around previews, and around dice that players type ahead."""

import pytest
from playing import Game, play

from ambuscade import Table

ROAD = """
creatures:
  - {name: Wren, side: party, dex: 18, hp: 20}
  - {name: Orc, hp: 15}
"""
OVERRULED = ("preview start", "set Orc surprised true", "total initiative Wren=3 Orc=19", "rule ties rolloff")


def lines(game):
    return [entry.line for entry in game.table.log()]


def test_a_confirmed_preview_is_one_step():
    game = play(ROAD, "damage Wren 2")
    before = game.encounter
    started = game.do(*OVERRULED, "confirm").encounter
    assert (game.state["order"], game["Orc"]["surprised"]) == (["Orc", "Wren"], True)
    assert (lines(game), game.table.campaign.options().ties) == (["damage Wren 2", "start"], "rolloff")
    assert (game.do("undo").encounter, game.table.campaign.options().ties) == (before, "auto")
    assert game.do("undo").state["creatures"]["Wren"]["hp"] == 20
    assert game.do("redo", "redo").encounter == started


@pytest.mark.parametrize("way_out", [["cancel"], ["undo"] * 5])
def test_a_cancelled_preview_leaves_no_trace_and_keeps_redo(way_out):
    game = play(ROAD, "light dim", "damage Orc 4", "damage Wren 2", "undo", "undo")
    before = game.encounter, game.table.campaign.carried()
    game.do(*OVERRULED)
    game.do("total stealth Wren=12", seat="Wren")
    assert game.refused("redo") == "Cancel the preview first."
    game.do(*way_out)
    assert ((game.encounter, game.table.campaign.carried()), lines(game)) == (before, ["light dim"])
    game.do("redo", "redo")
    assert (game["Orc"]["hp"], game["Wren"]["hp"]) == (11, 18)


def test_an_open_preview_outlives_a_restart_and_shows_nothing_that_was_undone(tmp_path):
    with play(ROAD, "damage Orc 4", "undo", *OVERRULED[:2], campaign=tmp_path / "game.db").table as table:
        first = table.encounter
        second = Game(table).do(OVERRULED[2]).encounter
    with Table.open(campaign=tmp_path / "game.db") as table:
        game = Game(table)
        assert table.encounter == second
        assert game.do("undo").encounter == first
        game.do("confirm")
        assert (game["Orc"]["hp"], game["Orc"]["surprised"], table.can_redo) == (15, True, False)


def test_a_level_up_closes_a_preview_that_would_bring_the_old_figures_back():
    game = play(ROAD, "preview start")
    campaign = game.table.campaign
    campaign.keep(party=[campaign.member("Wren").sheet.changed({"hp": 26})])
    assert (game.encounter.pending, game["Wren"]["hp"], game.table.can_undo) == (None, 26, False)


def test_a_roll_typed_ahead_is_not_undone_and_keeps_redo(tmp_path):
    with play(ROAD, "damage Orc 4", "damage Orc 5", campaign=tmp_path / "game.db").table as table:
        game = Game(table)
        game.do("total initiative Wren=31", seat="Wren")
        assert game.do("undo").rulings == ("Undone: damage Orc 5",)
        game.do("total stealth Wren=12", seat="Wren")
    with Table.open(campaign=tmp_path / "game.db") as table:
        game = Game(table)
        game.do("redo", "start")
        assert (game["Orc"]["hp"], game["Wren"]["initiative"]) == (6, 31)
        game.do("undo", "start")
        assert (game["Wren"]["initiative"], [roll.total for roll in game.encounter.supplied]) == (31, [12])


def test_a_player_who_drops_a_roll_keeps_redo_too():
    game = play(ROAD)
    game.do("total initiative Wren=31", seat="Wren")
    game.do("light dim", "damage Orc 4", "undo")
    game.do("forget Wren", seat="Wren")
    assert game.do("redo").encounter.supplied == ()
