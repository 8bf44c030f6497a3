"""What the players know of the creatures in a scene."""

from tiny import ANN, fight, scene, sneak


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


def third_goblin_attacks(**options):
    game = scene(ANN, "Goblin, count: 3, hp: 7", identical="separate", **options)
    sneak(game, Goblin=20).do("damage Goblin3 2", "total initiative Goblin3=40", "start", "attack Goblin3 Ann")
    assert seen(game) == ["Goblin 1", "Ann"]
    return game


def test_the_gm_is_told_when_the_players_have_another_number():
    game = third_goblin_attacks()
    assert "your Goblin 3 as “Goblin 1”" in game.rulings and game.state["turn"] == "Goblin 3"


def test_the_gms_numbers_can_follow_the_players():
    game = third_goblin_attacks(renumber=True)
    assert "Goblin 3 becomes Goblin 1 and Goblin 1 becomes Goblin 3" in game.rulings
    assert (game.state["turn"], game["Goblin 1"]["hp"], game["Goblin 3"]["hp"]) == ("Goblin 1", 5, 7)


def test_they_hear_of_comings_and_goings_and_their_own_wounds_but_not_of_a_foes():
    game = fight(ANN, "Orc")
    game.do("add Wolf", "add Spy secret=true", "damage Ann 3", "damage Orc 4", "leave Orc Spy")
    assert game.players["news"] == ("Wolf arrives.", "Ann takes 3 damage.", "Orc leaves.")
