"""What the players know of the creatures in a scene."""

from rules.tiny import ANN, fight, scene, sneak


def seen(game):
    return [row["name"] for row in (*game.players["rows"], *game.players["others"])]


def test_before_a_fight_they_see_bystanders_and_only_the_foes_that_the_gm_reveals():
    game = scene(ANN, "Driver, side: neutral", "Spy, side: neutral, secret: true", "Orc", "Imp")
    assert seen(game) == ["Ann", "Driver"]
    game.do("reveal Orc")
    assert "Orc is revealed" in game.rulings
    game.do("light dim")
    assert seen(game) == ["Ann", "Driver", "Orc"]
    assert seen(sneak(game, Orc=20)) == ["Ann", "Driver"]


def test_foes_that_are_met_together_keep_their_numbers():
    game = fight(ANN, "Orc 2", "Orc 1")
    assert list(game.players["order"]) == game.state["order"]


def test_a_latecomer_enters_their_order_only_when_an_unseen_turn_is_over():
    game = fight("Spy, secret: true", ANN, "Orc")
    game.do("next", "add Wolf", "set Wolf initiative 1", "next")
    shown = game.players
    game.do("next", "add Imp secret=true", "damage Spy 1")
    assert (game.state["turn"], game.state["order"][-1]) == ("Spy", "Wolf")
    assert game.players == shown
    assert game.do("next").players["order"] == ("Ann", "Orc", "Wolf")
