from random import Random

import pytest
from dungeons import dungeon, end_round
from playing import play
from tiny import infiltration, scene, sneak

from ambuscade.formats.examples import FOLDER
from ambuscade.views.gm.next_step import next_step

ANN, BO, CY = "Ann, side: party, hp: 30, at: B2", "Bo, side: party, hp: 30, at: A1", "Cy, side: party, at: A3"
PATROL = "Guard, group: watch, patrol: [AL2, D2], at: AL2"


def squares(game, *names):
    return [game[name]["at"] for name in names]


def test_the_party_marches_in_file_at_the_pace_of_the_slowest():
    game = dungeon(ANN, BO, f"{CY}, speed: 20")
    game.do("plan Bo Ann Cy", "march P2")
    assert squares(game, "Bo", "Ann", "Cy") == ["P2", "O2", "N2"]
    assert "marches 75 ft to P2" in game.rulings and game.state["clock"] == 24


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_left_behind_or_shares_a_square(seed):
    game, random = dungeon(ANN, BO, CY), Random(seed)
    for _ in range(8):
        goal = f"{random.choice('ABCDEFGHIJKLMNOPQRSTUVWXYZ')}{random.randint(1, 3)}"
        if goal != game["Ann"]["at"]:
            game.do(f"march {goal}")
        places = [one.at for one in game.encounter.living]
        assert game["Ann"]["at"] == goal and len(set(places)) == 3
        assert max(place.x for place in places) - min(place.x for place in places) <= 4


def test_it_halts_where_an_opponent_comes_into_sight():
    game = dungeon(ANN, BO, "Cook, group: den, facing: east, at: S2")
    sneak(game, Ann=25, Bo=25).do("march R2")
    assert squares(game, "Ann", "Bo") == ["K2", "J2"] and "In sight: Cook." in game.rulings
    assert game["Cook"]["awareness"] == "unaware"
    assert game.do("march M2").state["creatures"]["Ann"]["at"] == "M2"


def test_it_halts_where_a_watcher_hears_it_through_a_door():
    game = dungeon(ANN, "Cook, group: den, at: L2")
    game.do("march J2")
    assert game["Ann"]["at"] == "F2" and game["Cook"]["awareness"] == "cautious"
    assert "Cook" not in str(game.players)


def test_it_halts_at_a_locked_door():
    game = dungeon(ANN, BO)
    game.do("lock K2", "march P2")
    assert game["Ann"]["at"] == "J2" and "locked" in game.rulings


def test_patrols_move_while_it_marches():
    game = dungeon(ANN, "Guard, patrol: [AF1, AN1], at: AF1")
    game.do("march H2")
    assert game["Guard"]["at"] == "AL1"


@pytest.mark.parametrize(("line", "hours"), [("rest short", 0), ("rest long", 4), ("pass 1 hour", 0)])
def test_a_patrol_that_comes_upon_the_party_cuts_its_time_short(line, hours):
    game = dungeon(ANN, BO, PATROL)
    game.do("damage Ann 5", line)
    assert "cut short after" in game.rulings and game.state["clock"] == hours * 3600 + 30
    assert game["Ann"]["hp"] == 25 and game["Guard"]["awareness"] == "alert"
    assert ("unconscious" in game["Bo"]["conditions"]) == (line == "rest long")


def test_those_who_sleep_through_the_watch_are_surprised():
    game = dungeon(ANN, BO, PATROL)
    game.do("rest long watch Bo", "start")
    assert game["Ann"]["surprised"] and not game["Bo"]["surprised"]


def test_a_patrol_that_never_comes_spoils_no_rest():
    game = dungeon(ANN, "Guard, patrol: [L1, T1], at: L1")
    game.do("damage Ann 5", "rest long")
    assert game["Ann"]["hp"] == 30 and game.state["clock"] == 8 * 3600


@pytest.mark.parametrize(("rules", "left"), [("dnd2014", 2), ("dnd2024", 4)])
def test_hit_dice(rules, left):
    game = scene("Ann, side: party, hp: 60, con: 14, hit_dice: 4d10", rules=rules)
    game.do("damage Ann 50")
    assert "short rest" in game.refused("hitdie Ann")
    game.do("rest short")
    assert "cannot show 11" in game.refused("hitdie Ann 11")
    game.do(*["hitdie Ann 3"] * 4, seat="Ann")
    assert game["Ann"]["hp"] == 30 and "no hit dice left" in game.refused("hitdie Ann")
    game.do("rest long", "damage Ann 50", "rest short", *["hitdie Ann 1"] * left)
    assert "no hit dice left" in game.refused("hitdie Ann")


def test_nobody_rests_in_a_fight_or_beside_the_dying():
    game = scene("Ann, side: party, hp: 5", "Orc")
    assert "Dying" in (game.do("damage Ann 5") and game.refused("rest long"))
    assert "End the fight" in (game.do("start") and game.refused("rest short"))


def test_travel_moves_the_clock():
    assert scene("Ann, side: party").do("travel 1.5").state["clock"] == 5400


def test_onward_shares_one_line_for_quiet_turns():
    game = infiltration("Ann, side: party, stealth: 30", "Cook, post: true", "Boss, asleep: natural")
    game.do("next", "onward")
    assert game.rulings.splitlines() == ["Nothing happens on the turns of Cook and Boss.", "Round 2.", "Ann's turn."]


def test_onward_stops_for_what_the_gm_must_see():
    game = infiltration("Cook, awareness: alert", "Boss, post: true", "Maid, post: true", "Ann, side: party")
    assert game.do("onward").state["turn"] == "Boss" and "Boss and Maid are now alert" in game.rulings


def test_onward_leaves_the_start_of_a_fight_to_the_gm():
    game = infiltration("Cook, post: true", "Boss, awareness: aware", "Ann, side: party")
    assert game.do("onward").state["proposal"]["kind"] == "attack"


def test_onward_passes_a_bystanders_turn():
    game = infiltration("Cook, post: true", "Cow, side: neutral", "Maid, post: true", "Ann, side: party")
    assert game.do("onward").state["turn"] == "Ann"


def test_nobody_rests_under_the_eyes_of_the_patrol_that_found_them():
    game = dungeon(ANN, BO, PATROL)
    game.do("rest short")
    assert "Guard can see the party" in game.refused("rest short")


def test_sleepers_in_the_fight_wake_as_its_first_round_ends():
    game = dungeon(ANN, BO, PATROL)
    game.do("rest long", "start")
    end_round(game)
    assert "Bo is now awake" in game.rulings and game["Bo"]["conditions"] == []


def test_the_party_is_woken_when_the_fight_is_over():
    game = dungeon(ANN, BO, PATROL)
    game.do("rest long", "start", "end")
    assert game["Bo"]["conditions"] == []


@pytest.mark.parametrize(("response", "awareness"), [("come", "alert"), ("ignore", "unaware")])
def test_a_patrol_that_comes_upon_a_body_is_alert(response, awareness):
    game = dungeon(ANN, "Cook, hp: 3, group: den, at: W1", "Guard, group: watch, patrol: [AL2, N2], at: AL2")
    game.do(f"group watch {response}", "damage Cook 5")
    assert game["Guard"]["awareness"] == "unaware"
    assert game.do("pass 1 minute").state["creatures"]["Guard"]["awareness"] == awareness


def test_a_shot_between_fights_gives_the_archer_away():
    archer = f"{ANN}, actions: [{{name: Bow, attack: 5, damage: 1d6, reach: range 80/320 ft}}]"
    game = dungeon(archer, "Cook, group: den, facing: east, at: F1", "Maid, group: den, facing: east, at: F3")
    sneak(game, Ann=25).do("use Ann Bow on Cook")
    assert (game["Cook"]["awareness"], game["Maid"]["awareness"]) == ("alert", "cautious")
    assert game["Ann"]["hidden_from"] == []


def test_the_manors_guards_cost_one_key_a_round_at_most():
    game = play((FOLDER / "manor.yaml").read_text("utf-8"), "infiltrate")
    keys = 0
    while game.state["round"] < 3:
        keys += 1
        game.do(next_step(game.encounter).line)
    assert keys <= 2 * (len(game.encounter.sides["party"]) + 1)


def test_onward_from_a_sneakers_turn_tells_of_its_check_first():
    game = infiltration("Ann, side: party", "Cook, post: true", "Bo, side: party")
    game.do("total stealth Ann=20", "onward")
    assert game.rulings.splitlines()[1:] == ["Nothing happens on the turn of Cook.", "Bo's turn."]


def test_a_patrol_finds_a_sneaker_that_it_walks_into():
    game = dungeon("Ann, side: party, hp: 30, at: O2", PATROL)
    sneak(game, Ann=30).do("pass 1 minute")
    assert "cut short" in game.rulings and game["Guard"]["awareness"] == "alert"


def test_sleepers_wake_when_the_fight_is_over_and_nobody_is_said_to_shake_them():
    game = dungeon(ANN, BO, PATROL)
    game.do("rest long", "start", "end")
    assert "Bo is now awake" in game.rulings and "shaken" not in game.rulings


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024", "pf1"])
def test_one_who_drops_between_fights_rolls_before_time_goes_on(rules):
    game = scene("Ann, side: party, hp: 5", rules=rules)
    game.do("damage Ann 6")
    assert [prompt["kind"] for prompt in game.state["prompts"]] == ["death-save"]
    assert "Dying" in game.refused("pass 5 hours")
    assert game.do("heal Ann 3", "pass 5 hours").state["prompts"] == []
