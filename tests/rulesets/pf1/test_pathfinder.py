"""The Pathfinder starts, being flat-footed, delaying and readying."""

from functools import partial

import pytest
import tiny
from tiny import ANN, BO, prompts, ranked, turns, who

scene, fight = partial(tiny.scene, rules="pf1"), partial(tiny.fight, rules="pf1")


def surprise_round(*creatures, **heading):
    """Only the party is aware."""
    game = ranked(scene(*creatures, **heading))
    game.do("total perception party=10 foes=9", "start walking")
    return game


def test_an_expected_fight_has_no_surprise_round_even_with_a_sleeper():
    assert fight(ANN, "Orc, asleep: natural").state["round"] == 1


def test_there_is_none_if_all_are_aware():
    game = scene(ANN, "Orc, expecting: true")
    assert game.do("total perception Ann=20 Orc=1", "start running").state["round"] == 1


def test_the_gm_sets_the_dc_and_a_bystander_rolls_too():
    game = scene(ANN, BO, "Orc", "Imp", "Cook, side: neutral")
    game.do("total perception Bo=1 Orc=14 Imp=15 Cook=14", "start by Ann dc 15")
    assert who(game, "surprised") == ["Orc", "Cook"]


def test_taking_20_is_an_option():
    game = scene(f"{ANN}, initiative: 2", "Orc", take_20=False)
    game.do("dice initiative Ann=3", "start by Ann")
    assert game["Ann"]["initiative"] == 5


@pytest.mark.parametrize(
    ("line", "own", "theirs"), [("ambush", "stealth", "perception"), ("bluff", "bluff", "insight")]
)
def test_ties_can_go_to_the_initiator(line, own, theirs):
    game = scene(ANN, "Orc", stealth_ties="hider")
    game.do(f"total {own} Ann=12", f"total {theirs} Orc=12", f"{line} Ann")
    assert game["Orc"]["surprised"]


def test_the_other_rule_sets_starts_are_refused_with_the_reason():
    for line in ("infiltrate", "plan Ann", "signal Ann", "ambush party"):
        assert "5e rule" in scene(ANN, BO, "Orc").refused(line)
    for line in ("start walking", "start by Ann", "bluff Ann"):
        assert "Pathfinder rule" in tiny.scene(ANN, "Orc").refused(line)


def test_uncanny_dodge_gives_no_turn_in_the_surprise_round():
    game = surprise_round("Orc, features: [uncanny-dodge]", ANN)
    assert (game.state["turn"], game["Orc"]["flat_footed"], game["Orc"]["can_act"]) == ("Ann", False, "none")


def test_the_surprise_round_has_a_standard_or_a_move_action():
    game = surprise_round(f"{ANN}, at: A1", f"{BO}, at: A2", "Orc, at: J1", map={"size": [10, 2]})
    game.refused("dash Ann")
    game.do("move Ann C1", "move Ann G1")
    game.refused("attack Ann Orc")
    game.do("next", "attack Bo Orc")
    game.refused("move Bo C2")
    game.do("move Bo B2", "next", "move Ann I1", "attack Ann Orc")


def test_flat_footed_lasts_until_a_turn_in_which_it_can_act():
    game = fight(ANN, "Orc, effects: [stunned]")
    turns(game, 2)
    assert game["Orc"]["flat_footed"]
    game.do("clear Orc stunned", "next")
    assert not game["Orc"]["flat_footed"]


def test_combat_reflexes_and_immediate_actions():
    game = fight("Orc", f"{ANN}, dex: 14, features: [combat-reflexes]")
    assert "flat-footed" in game.refused("react Ann immediate")
    game.do("react Ann", "react Ann", "react Ann")
    game.refused("react Ann")
    game.do("next", "react Ann immediate")
    game.refused("react Ann immediate")
    assert game["Ann"]["can_react"]


def test_a_delay_that_is_never_resumed_costs_only_that_turn():
    game = fight(ANN, "Orc")
    game.do("delay Ann")
    assert turns(game, 2) == ["Ann", "Orc"]
    game.refused("resume Ann")


def test_resuming_does_not_repeat_the_start_of_the_turn():
    game = fight(ANN, "Orc", "Imp")
    game.do("delay Ann", "react Ann", "effect Orc dazzled until start Ann", "resume Ann")
    assert turns(game, 1) == ["Ann"]
    assert not game["Ann"]["can_react"] and game["Orc"]["conditions"] == ["dazzled"]
    assert turns(game, 3) == ["Imp", "Orc", "Ann"]


def test_rounds_stay_with_the_count_whoever_delays():
    game = fight(ANN, "Orc", "Imp")
    game.do("effect Imp dazzled for 2", "next", "next", "next", "delay Ann", "resume Ann", "next", "next")
    assert game["Imp"]["conditions"] == ["dazzled"]
    assert turns(game, 1) == ["Orc"] and game["Imp"]["conditions"] == []


def test_a_readied_action_from_last_round_takes_this_rounds_turn():
    game = fight("Orc", ANN, "Imp")
    game.do("next", "ready Ann", "next", "next", "trigger Ann", "attack Ann Orc")
    assert game.state["order"] == ["Ann", "Orc", "Imp"] and game["Ann"]["can_react"]
    assert turns(game, 2) == ["Imp", "Ann"]


def test_a_readied_action_lapses():
    game = fight(ANN, "Orc")
    game.do("ready Ann", "next", "next")
    assert "no readied action" in game.refused("trigger Ann")


@pytest.mark.parametrize(
    ("amount", "hp", "condition", "can_act"),
    [(10, 0, "disabled", "partial"), (11, -1, "dying", "none"), (23, -13, "dying", "none"), (24, -14, "dead", "none")],
)
def test_hit_points_go_below_zero(amount, hp, condition, can_act):
    game = fight(ANN, "Orc, hp: 10, con: 14")
    game.do(f"damage Orc {amount}")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"][-1], game["Orc"]["can_act"]) == (hp, condition, can_act)


def test_the_dying_check_constitution_less_their_negative_hit_points():
    game = fight(ANN, "Orc, hp: 10, con: 14")
    game.do("damage Orc 14", "next")
    assert prompts(game) == [("death-save", "Orc", 10)]
    game.do("dice save Orc=11", "save Orc")
    assert game["Orc"]["hp"] == -5
    game.do("next", "next", "dice save Orc=13", "save Orc", "next", "next")
    assert game["Orc"]["conditions"] == ["unconscious", "stable"] and not prompts(game)


def test_nonlethal_damage_is_counted_apart():
    game = fight(ANN, "Orc, hp: 10")
    game.do("damage Orc 10 knockout")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (10, ["staggered"])
    game.do("damage Orc 1")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (9, ["unconscious", "stable"])
    game.do("heal Orc 2")
    assert game["Orc"]["conditions"] == []


@pytest.mark.parametrize(
    ("dc", "roll", "ends"),
    [(30, "dice save Ann=20", True), (1, "dice save Ann=1", False), (30, "total save Ann=20", False)],
)
def test_a_natural_roll_decides_a_save(dc, roll, ends):
    game = fight(ANN, "Orc")
    game.do(f"effect Ann shaken save {dc}", "next", roll, "save Ann")
    assert (game["Ann"]["conditions"] == []) == ends
    game.do(roll, f"check Ann wis save dc {dc}")
    assert ("passes" in game.rulings) == ends


def test_damage_does_not_test_concentration():
    game = fight(f"{ANN}, hp: 30", "Orc")
    game.do("concentrate Ann detect", "damage Ann 5")
    assert not prompts(game)
