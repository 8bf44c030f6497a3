"""Checks, sneaking and 5e surprise."""

import pytest
from tiny import ANN, BO, CY, fight, prompts, ranked, scene, sneak, turns, who

ORC = "Orc, passive_perception: 14"
DRIVER = "Driver, side: neutral"


def started(game):
    ranked(game).do("start")
    return game


def highest_noticed(observer, *lines, **heading):
    """The passive Perception that counts, found by trying Stealth totals."""
    game = scene(ANN, observer, **heading)
    game.do(*lines)
    return max(total for total in range(-2, 25) if not sneak(game, Ann=total)["Ann"]["hidden_from"])


@pytest.mark.parametrize(
    ("fields", "lines", "heading", "score"),
    [
        ("", [], {}, 14),
        ("", [], {"stealth_ties": "hider"}, 13),
        ("", [], {"light": "dim"}, 9),
        ("", [], {"light": "dark"}, 9),
        (", darkvision: 60", [], {"light": "dim"}, 14),
        (", darkvision: 60", [], {"light": "dark"}, 9),
        (", blindsight: 10", [], {"light": "dark"}, 14),
        (", truesight: 60", [], {"light": "dark"}, 14),
        (", lantern: 20", [], {"light": "dark"}, 14),
        (", features: [keen-smell, keen-hearing]", [], {}, 19),
        (", features: [keen-hearing]", [], {"light": "dim"}, 14),
        (", features: [keen-hearing]", ["effect Orc deafened"], {}, 14),
        (", features: [keen-sight]", [], {}, 19),
        (", features: [keen-sight]", ["sight Ann Orc off"], {}, 9),
        (", features: [keen-sight]", [], {"light": "dark"}, 9),
        ("", ["sight Ann Orc off", "sight Orc Ann on"], {}, 14),
        ("", ["effect Orc blinded"], {}, 9),
        ("", ["effect Orc poisoned"], {"light": "dim"}, 9),
        ("", ["effect Orc poisoned"], {"light": "dim", "stack_penalties": True}, 4),
        (", awareness: distracted", ["sight Ann Orc off"], {"stack_penalties": True}, 4),
        (", features: [keen-smell]", ["effect Orc poisoned"], {"light": "dim", "stack_penalties": True}, 9),
        ("", ["sight Ann Orc off"], {"light": "dim", "stack_penalties": True}, 4),
        ("", ["sight Ann Orc off"], {"light": "dark", "stack_penalties": True}, 9),
        ("", ["light dim"], {"rules": "dnd2024"}, 14),
    ],
)
def test_what_moves_a_passive_score(fields, lines, heading, score):
    assert highest_noticed(ORC + fields, *lines, **heading) == score


def test_a_natural_roll_does_not_matter_on_stealth():
    game = scene(f"{ANN}, stealth: 15", f"{BO}, stealth: -8", ORC)
    game.do("dice stealth Ann=1 Bo=20", "sneak party")
    assert who(game, "hidden_from") == ["Ann"]


def test_without_sneaking_only_sleepers_are_surprised():
    game = scene(ANN, ORC, "Lord, asleep: natural", light="dark")
    game.do("sight Ann Orc off")
    assert who(started(game), "surprised") == ["Lord"]
    assert game["Ann"]["advantage_against"] == ["Lord"]


def test_a_total_stands_until_it_is_rolled_again_or_revealed():
    game = sneak(sneak(scene(ANN, ORC), Ann=3), Ann=15)
    assert (game["Ann"]["stealth"], game["Ann"]["hidden_from"]) == (15, ["Orc"])
    game.do("reveal Ann")
    assert who(started(game), "surprised") == []


def test_a_group_check_that_fails_leaves_those_who_passed_hidden():
    game = started(sneak(scene(ANN, BO, CY, ORC, stealth_check="group"), Ann=15, Bo=14, Cy=2))
    assert who(game, "hidden_from") == ["Ann"]
    assert (
        "Orc is not surprised: it notices Bo, since only 1 of 3 beat passive Perception 14 (Bo tied)." in game.rulings
    )


@pytest.mark.parametrize(("option", "word", "hidden"), [("individual", "group", 2), ("group", "individual", 1)])
def test_the_gm_chooses_for_one_check(option, word, hidden):
    game = scene(ANN, BO, ORC, stealth_check=option)
    game.do("total stealth Ann=15 Bo=2", f"sneak party {word}")
    assert len(who(game, "hidden_from")) == hidden


def test_a_group_check_holds_against_a_latecomer():
    game = started(sneak(scene(ANN, BO, ORC, stealth_check="group"), Ann=15, Bo=2))
    game.do("add Cook hp=4")
    assert game["Cook"]["surprised"]


def test_those_who_are_away_take_no_part_in_a_group_check():
    game = scene(ANN, BO, f"{CY}, away: true", ORC, stealth_check="group")
    started(sneak(game, Ann=15, Bo=2, Cy=2))
    assert game["Orc"]["surprised"] and game["Bo"]["hidden_from"] == ["Orc"]


def test_both_sides_can_be_surprised():
    assert who(started(sneak(scene(ANN, ORC), Ann=15, Orc=11)), "surprised") == ["Ann", "Orc"]


def test_a_third_side_is_an_opponent_of_both():
    game = started(sneak(scene(ANN, ORC, "Owlbear, side: wild"), Ann=15))
    assert who(game, "surprised") == [] and game["Ann"]["hidden_from"] == ["Orc", "Owlbear"]


def test_away_spoils_nothing_and_ends_with_the_first_turn():
    game = started(sneak(scene(ANN, f"{BO}, away: true", ORC, "Wolf, away: true"), Ann=15))
    assert who(game, "surprised") == ["Orc"]
    assert game["Bo"]["hidden_from"] == ["Orc", "Wolf"]
    assert turns(game, 1) == ["Bo"] and "Orc" not in game["Bo"]["hidden_from"]


def test_nobody_is_surprised_by_opponents_that_are_all_away():
    assert who(fight(f"{ANN}, away: true", ORC), "surprised") == []


def test_the_reserve_is_no_part_of_the_scene():
    game = started(sneak(scene(ANN, f"{BO}, reserve: true", ORC), Ann=15))
    assert game["Orc"]["surprised"] and game.state["order"] == ["Ann", "Orc"]


@pytest.mark.parametrize(("orc", "driver", "surprised"), [(14, 10, True), (14, 16, False), (16, 10, False)])
def test_a_bystander_is_surprised_only_with_the_others(orc, driver, surprised):
    game = scene(ANN, f"Orc, passive_perception: {orc}", f"{DRIVER}, passive_perception: {driver}")
    assert started(sneak(game, Ann=15))["Driver"]["surprised"] == surprised


def test_a_sleeping_bystander_is_surprised_with_the_other_sleepers():
    assert who(fight(ANN, "Orc, asleep: natural", f"{DRIVER}, asleep: natural"), "surprised") == ["Orc", "Driver"]


def test_a_sneaker_is_still_hidden_from_a_bystander_in_the_fight():
    game = started(sneak(scene(ANN, ORC, DRIVER), Ann=15))
    game.do("attack Ann Driver")
    assert "Ann has advantage" in game.rulings


def test_a_surprised_creature_can_do_nothing_in_its_turn():
    game = started(sneak(scene(ORC, ANN), Ann=15))
    for line in ("attack Orc Ann", "dash Orc", "hide Orc", "cast Orc", "ready Orc", "react Orc"):
        assert "surprised" in game.refused(line)


def test_lost_turns_can_be_skipped():
    game = started(sneak(scene(ORC, ANN, "Imp", skip_surprised=True), Ann=15))
    assert game.state["turn"] == "Ann" and game["Orc"]["can_react"]
    assert turns(game, 1) == ["Orc"] and game.state["round"] == 2


def test_surprise_alone_gives_no_advantage():
    game = scene(ANN, ORC)
    game.do("set Orc surprised true")
    assert started(game)["Orc"]["surprised"] and game["Ann"]["advantage_against"] == []


@pytest.mark.parametrize(
    ("line", "hidden"),
    [
        ("attack Ann Orc", False),
        ("cast Ann bless", False),
        ("reveal Ann", False),
        ("unseen Ann Orc off", False),
        ("cast Ann bless silent", True),
        ("shout Ann", True),
        ("damage Ann 3", True),
        ("set Orc passive_perception 30", True),
    ],
)
def test_what_ends_hiding_in_a_fight(line, hidden):
    game = started(sneak(scene(ANN, ORC, light="dim"), Ann=15))
    game.do(line, "light bright")
    assert bool(game["Ann"]["hidden_from"]) == hidden


@pytest.mark.parametrize(("rules", "hidden"), [("dnd2014", True), ("dnd2024", False)])
def test_casting_aloud_before_a_fight_reveals_only_in_2024(rules, hidden):
    game = sneak(scene(ANN, ORC, rules=rules), Ann=15)
    game.do("cast Ann bless")
    assert bool(game["Ann"]["hidden_from"]) == hidden


@pytest.mark.parametrize(
    ("heading", "total", "hidden"),
    [
        ({}, 15, False),
        ({"rehide": "passive"}, 15, True),
        ({"rules": "dnd2024"}, 15, True),
        ({"rules": "dnd2024"}, 14, False),
        ({"rules": "dnd2024", "rehide": "active"}, 15, False),
        ({"rules": "dnd2024", "rehide": "active"}, 16, True),
    ],
)
def test_hiding_again(heading, total, hidden):
    game = fight(ANN, "Orc", **heading)
    game.do(f"total stealth Ann={total}", "total perception Orc=15", "hide Ann")
    assert bool(game["Ann"]["hidden_from"]) == hidden


@pytest.mark.parametrize(("answer", "hidden"), [("yes", ["Orc"]), ("no", [])])
def test_a_player_needs_the_gms_yes_to_hide(answer, hidden):
    game = fight(ANN, ORC, rehide="passive")
    game.do("total stealth Ann=20", "hide Ann", seat="Ann")
    assert prompts(game) == [("hide", "Ann", None)] and not game["Ann"]["hidden_from"]
    game.do(answer)
    assert game["Ann"]["hidden_from"] == hidden and not prompts(game)


def test_in_2024_only_hiding_from_everyone_helps_initiative():
    game = scene(ANN, BO, f"{CY}, away: true", ORC, "Elf, passive_perception: 18", rules="dnd2024")
    sneak(game, Ann=19, Bo=16).do("dice initiative Ann=2,12 Bo=2,12 Cy=2,12", "start")
    assert [game[name]["initiative"] for name in ("Ann", "Bo", "Cy")] == [12, 2, 2]


def test_in_2024_surprise_lasts_until_the_first_turn_ends():
    game = started(sneak(scene(ORC, ANN, rules="dnd2024"), Ann=15))
    game.do("attack Orc Ann")
    assert game["Orc"]["surprised"]
    assert turns(game, 1) and not game["Orc"]["surprised"]


def test_creatures_with_one_reason_share_a_ruling():
    game = started(sneak(scene(ANN, "Orc, count: 3"), Ann=15))
    reason = "each notices no sign of Ann, since Stealth 15 beats passive Perception 10"
    assert f"Orc 1, Orc 2 and Orc 3 are surprised: {reason}." in game.rulings


def test_travel_covers_ground_and_lets_spells_run_out():
    game = scene(ANN)
    game.do("effect Ann bless for 10", "effect Ann aid for 4800", "travel 1.5 fast")
    assert (game.state["miles"], game["Ann"]["conditions"]) == (6, ["aid"])
    game.do("travel 7 stealthy", "start")
    assert (game.state["miles"], game["Ann"]["conditions"]) == (20, [])
    game.refused("travel 1")


@pytest.mark.parametrize(("total", "ruled", "surprised"), [(20, "false", ["Orc"]), (1, "true", [])])
def test_the_gm_can_take_back_a_ruling_on_surprise(total, ruled, surprised):
    game = sneak(scene(ANN, "Orc"), Ann=total)
    game.do(f"set Orc surprised {ruled}", "set Orc surprised none", "start")
    assert who(game, "surprised") == surprised


def test_one_whose_total_is_cleared_is_bait_and_spoils_no_ambush():
    game = sneak(scene(ANN, BO, "Orc"), Ann=20, Bo=1)
    game.refused("ambush party")
    game.do("set Bo stealth_total none", "ambush party")
    assert who(game, "surprised") == ["Orc"]


@pytest.mark.parametrize(("perception", "hidden"), [(18, ["Ann", "Bo"]), (19, ["Bo"])])
def test_a_search_finds_a_hider_for_the_one_who_searched(perception, hidden):
    game = sneak(ranked(scene(ANN, BO, "Orc", "Imp")), Orc=19)
    game.do("start", f"total perception Ann={perception}", "search Ann")
    assert game["Orc"]["hidden_from"] == hidden
    assert "no action left" in game.refused("search Ann")
