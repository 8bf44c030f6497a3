from playing import play

from ambuscade.formats.examples import FOLDER
from ambuscade.views.gm.buttons import likely_to_sneak
from ambuscade.views.gm.grid import grids_of


def test_the_odds_and_the_grid_are_about_the_side_that_has_planned_an_ambush():
    game = play((FOLDER / "goblin-ambush.yaml").read_text("utf-8"))
    assert [grid.side for grid in grids_of(game.encounter)] == [likely_to_sneak(game.encounter)] == ["foes"]
    assert likely_to_sneak(game.do("sneak party").encounter) == "party"
