from tiny import ANN, BO, fight, ranked, scene, turns


def test_a_familiar_rolls_nothing_and_follows_its_owner_through_the_order():
    game = ranked(scene("Orc", ANN, BO, "Owl, owner: Ann"), "Owl")
    reply = game.do("start")
    assert len(reply.rolls) == 3 and game.state["order"] == ["Orc", "Ann", "Owl", "Bo"]
    assert game.do("set Ann initiative 1").state["order"] == ["Orc", "Bo", "Ann", "Owl"]
    assert game.do("reorder Owl before Bo").state["order"] == ["Orc", "Owl", "Bo", "Ann"]


def test_one_that_comes_after_its_owners_turn_waits_for_the_next():
    game = fight(ANN, "Orc", BO)
    game.do("next", "add Wolf owner=Ann")
    assert turns(game, 3) == ["Bo", "Ann", "Wolf"]


def test_its_owners_seat_plays_it_and_no_other():
    game = fight(ANN, BO, "Orc")
    game.do("add Wolf owner=Ann", "next")
    assert "only for Bo" in game.refused("dash Wolf", seat="Bo")
    assert "not Bo's turn" in game.refused("next", seat="Bo")
    game.do("dash Wolf", "next", seat="Ann")
    assert game.state["turn"] == "Bo"
