"""The 5e ambush."""

import pytest
from tiny import ANN, BO, CY, prompts, ranked, scene, sneak, turns, who


def test_a_side_leaves_out_those_who_cannot_join_and_a_name_is_refused():
    game = sneak(scene(ANN, BO, "Orc"), Ann=15)
    assert "Orc notices Bo, who is not sneaking" in game.refused("ambush Ann Bo")
    game.do("total initiative Bo=20 Orc=3", "ambush party")
    assert game.state["order"] == ["Ann", "Bo", "Orc"]
    assert who(game, "surprised") == ["Orc"], "an ally who never sneaked is bait"


def test_a_sneaker_that_was_revealed_counts_as_noticed():
    game = sneak(scene(ANN, BO, "Orc"), Ann=15, Bo=15)
    game.do("reveal Bo")
    assert "notices Bo" in game.refused("ambush Ann")


def test_bait_can_signal_an_ambush_that_is_all_away():
    game = scene(ANN, f"{BO}, away: true", "Orc")
    assert "no signal" in game.refused("ambush Bo")
    game.do("signal Ann", "total initiative Ann=3 Orc=9", "ambush party")
    assert (game.state["order"], who(game, "surprised")) == (["Bo", "Orc", "Ann"], ["Orc"])


def test_the_gm_can_waive_being_revealed_by_a_bad_signal():
    game = sneak(scene(f"{ANN}, secret: true", f"{BO}, away: true", "Orc"), Ann=15)
    game.do("total performance Ann=3", "signal Ann performance 12")
    assert prompts(game) == [("waive", "Ann", None)] and game["Ann"]["hidden_from"] == []
    game.do("yes")
    assert game.encounter.named("Ann").marks.secret
    game.refused("ambush Ann Bo")
    game.do("ambush Ann")


def test_sleepers_are_the_targets_when_nobody_is_awake():
    game = scene(ANN, "Lord, asleep: natural")
    game.do("ambush party")
    assert game["Lord"]["surprised"]


def test_with_all_needed_only_the_named_targets_count():
    game = sneak(scene(ANN, "Elf, passive_perception: 20", "Cook", ambush_needs="all"), Ann=15)
    assert "Elf is not surprised" in game.refused("ambush Ann")
    game.do("ambush Ann on Cook")
    assert who(game, "surprised") == ["Cook"]


def test_the_plan_comes_first_and_the_rest_roll_for_the_whole_fight():
    game = sneak(scene(ANN, BO, CY, "Orc", plan=["Cy"]), Ann=15, Bo=15, Cy=15)
    game.do("total initiative Ann=2 Bo=3", "ambush party", "set Orc initiative 30")
    assert turns(game, 5) == ["Bo", "Ann", "Orc", "Cy", "Bo"]
    assert game["Cy"]["initiative"] is None


def test_a_lone_creature_rolls_as_soon_as_a_count_is_needed():
    game = sneak(scene(ANN, "Dragon, features: [lair-actions]"), Ann=15)
    game.do("total initiative Dragon=20", "ambush Ann")
    assert game.state["order"] == ["Ann", "Dragon", "Dragon's lair"]
    game = sneak(scene(ANN, "Orc"), Ann=15)
    game.do("ambush Ann", "add Wolf", "total initiative Orc=12", "set Wolf initiative 5")
    assert (game.state["order"], game["Orc"]["initiative"]) == (["Ann", "Orc", "Wolf"], 12)


def test_a_lone_squad_rolls():
    game = sneak(scene(ANN, "Orc, count: 2"), Ann=15)
    game.do("total initiative Orc1=7", "ambush Ann")
    assert game["Orc 2"]["initiative"] == 7


def test_those_who_arrive_before_the_others_roll_roll_with_them():
    game = sneak(scene(ANN, "Orc", ambush_rolls="after"), Ann=15)
    game.do("ambush Ann", "add Wolf")
    assert game.state["order"] == ["Ann"]
    game.do("total initiative Orc=3 Wolf=9")
    assert turns(game, 2) == ["Wolf", "Orc"] and game.state["round"] == 1


@pytest.mark.parametrize("rolls", ["before", "after"])
@pytest.mark.parametrize("lines", [["damage Bo 5"], ["damage Bo 50"], ["leave Bo"], ["leave Bo", "join Bo"]])
def test_an_ambusher_that_drops_or_goes_has_finished(rolls, lines):
    game = sneak(scene(ANN, f"{BO}, hp: 5", "Orc", plan=["Ann", "Bo"], ambush_rolls=rolls), Ann=15, Bo=15)
    game.do("ambush party", *lines, "next")
    assert not game["Orc"]["surprised"] and "Orc" in game.state["order"]


def test_in_2024_the_two_kinds_of_surprise_do_not_add_up():
    game = sneak(scene(ANN, "Orc", "Imp", rules="dnd2024"), Ann=15)
    game.do("dice initiative Orc=19,2", "ambush Ann")
    assert (game["Orc"]["initiative"], game["Orc"]["can_react"]) == (19, False)


def test_the_gm_can_rule_on_anyones_surprise():
    game = sneak(scene(ANN, BO, "Orc", "Imp"), Ann=15)
    game.do("set Bo surprised true", "set Imp surprised false", "ambush Ann")
    assert who(game, "surprised") == ["Bo", "Orc"]


def test_on_a_map_an_ambusher_needs_a_line_of_sight_or_a_signal():
    walls = [[[0, 1], [2, 1], [2, 0]], [[3, 1], [9, 1]]]
    creatures = (f"{ANN}, at: C1", f"{BO}, at: C3", f"{CY}, at: A1", "Orc, at: I1")
    game = sneak(scene(*creatures, light="dim", map={"size": [9, 3], "walls": walls}), Ann=15, Bo=15, Cy=15)
    assert "no signal" in game.refused("ambush Ann Cy")
    assert "no signal" in game.refused("ambush Bo")
    game.do("ambush Bo Ann", "undo", "signal Ann")
    assert ranked(game).do("ambush party").state["order"] == ["Ann", "Bo", "Cy", "Orc"]


def test_when_the_others_roll_after_a_lair_waits_with_them():
    game = scene("Dragon, features: [lair-actions]", ANN, ambush_rolls="after")
    sneak(game, Dragon=20).do("ambush Dragon")
    assert game.state["order"] == ["Dragon"]
    game.do("total initiative Ann=20", "next")
    assert game.state["order"] == ["Dragon", "Ann", "Dragon's lair"]


def test_a_count_can_be_set_before_the_others_roll():
    game = sneak(scene(ANN, "Orc", "Imp", ambush_rolls="after"), Ann=20)
    game.do("ambush Ann", "set Imp initiative 30")
    assert game.state["order"] == ["Ann"]
    assert game.do("next").state["order"] == ["Ann", "Imp", "Orc"]
    assert game["Imp"]["initiative"] == 30
