"""Rolls that are typed in or asked for, and previews."""

from tiny import ANN, BO, prompts, scene, sneak, who


def test_typed_rolls_are_used_first_in_first_out_unless_they_are_forgotten():
    game = scene(ANN)
    game.do("total stealth Ann=31", "total stealth Ann=32", "total stealth Ann=33")
    assert [game.do("sneak Ann").state["creatures"]["Ann"]["stealth"] for _ in range(2)] == [31, 32]
    game.do("forget Ann", "sneak Ann")
    assert game["Ann"]["stealth"] <= 20


def test_the_monsters_dice_fall_once_however_long_the_players_take():
    game = scene(ANN, BO, "Orc", player_dice="ask")
    game.do("start")
    (rolled,) = game.encounter.pending.rolls
    game.do("total initiative Ann=30")
    assert prompts(game) == [("roll", "Bo", None)]
    assert "waiting for dice from Bo" in game.refused("light dim")
    game.do("total initiative Bo=-5")
    assert (game.state["order"], game["Orc"]["initiative"]) == (["Ann", "Orc", "Bo"], rolled.total)


def test_a_tie_between_players_is_asked_for_too():
    game = scene(ANN, BO, player_dice="ask")
    game.do("start", "total initiative Ann=9 Bo=9")
    assert [prompt["check"] for prompt in game.state["prompts"]] == ["tiebreak", "tiebreak"]
    assert game.do("dice tiebreak Ann=2 Bo=3").state["order"] == ["Bo", "Ann"]


def test_a_preview_can_be_typed_over_and_counts_only_when_it_is_confirmed():
    game = sneak(scene(ANN, "Orc", "Imp"), Ann=20)
    game.do("preview start")
    assert "Orc and Imp would be surprised" in game.rulings and game.state["phase"] == "exploring"
    game.do("total initiative Imp=-5", "total initiative Imp=40", "set Orc surprised false")
    shown = [game.encounter.creatures[identity].name for identity in game.encounter.pending.order]
    game.do("confirm")
    assert (game.state["order"], shown[0], who(game, "surprised")) == (shown, "Imp", ["Imp"])


def test_a_cancelled_preview_leaves_no_trace():
    game = scene(ANN, "Orc")
    before = game.encounter
    assert game.do("preview start", "cancel").encounter == before


def test_any_dice_can_be_thrown():
    assert scene(ANN).do("throw 3d1kh2 + 4").rulings == ("The dice show 6 (3d1kh2+4: rolled 1, 1, 1).",)
