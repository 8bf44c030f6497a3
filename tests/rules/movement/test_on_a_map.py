"""Moving, seeing and hearing on a map."""

import pytest
from tiny import ANN, BO, check, fight, infiltration, ranked, scene, sneak

HALL = {"size": [30, 1]}
ROOMS = {"size": [10, 5], "walls": [[[5, 0], [5, 2]], [[5, 3], [5, 5]]], "doors": [[[5, 2], [5, 3]]]}
POST = "Guard, post: true, hp: 5"


@pytest.mark.parametrize(("rules", "farthest", "beyond"), [("dnd2014", "G7", "H8"), ("pf1", "E5", "F6")])
def test_diagonals_are_counted_through_the_turn(rules, farthest, beyond):
    game = fight(f"{ANN}, at: A1", rules=rules, map={"size": [9, 9]})
    game.do("move Ann B2")
    game.refused(f"move Ann {beyond}")
    game.do(f"move Ann {farthest}")


def test_a_mover_opens_a_door_unless_it_is_locked():
    game = scene(f"{ANN}, at: E3", "Orc, at: J3", map=ROOMS)
    game.do("lock E3")
    assert "no way" in game.refused("move Ann G3")
    game.refused("open E3")
    game.do("unlock E3", "move Ann G3", "move Ann A3")
    assert game["Ann"]["in_sight"] == ["Orc"]
    game.do("close F3")
    assert game["Ann"]["in_sight"] == []


def test_it_passes_allies_but_not_opponents_and_ends_on_nobody():
    game = fight(f"{ANN}, at: A1", f"{BO}, at: B1", "Orc, at: D1, hp: 5", map=HALL)
    for line in ("move Ann B1", "move Ann E1", "move Ann A2", "move Bo C1", "place Ann D1"):
        game.refused(line)
    game.do("move Ann C1", "damage Orc 5", "move Ann E1")


def test_the_grappled_and_the_surprised_cannot_move():
    game = fight(f"{ANN}, at: A1, effects: [grappled]", map=HALL)
    game.refused("move Ann B1")
    game.do("clear Ann grappled", "set Ann surprised true")
    game.refused("move Ann B1")


def noticed(guard, ann="", total=25, **heading):
    game = infiltration(f"{ANN}, at: A1{ann}", f"{POST}, {guard}", **{"map": HALL, **heading})
    check(game, total)
    return game["Guard"]["awareness"]


@pytest.mark.parametrize(
    ("guard", "ann", "heading", "after"),
    [
        ("at: D1", "", {}, "cautious"),
        ("at: C1", "", {}, "aware"),
        ("at: C1", "", {"plain_view": "roll"}, "unaware"),
        ("at: Z1", "", {"plain_view": "aware"}, "aware"),
        ("at: C1", "", {"light": "dim"}, "unaware"),
        ("at: C1", "", {"map": {**HALL, "cover": ["A1"]}}, "unaware"),
        ("at: C1", ", effects: [invisible]", {}, "unaware"),
        ("at: C1, awareness: distracted", "", {}, "distracted"),
        ("at: C1, effects: [blinded]", "", {}, "unaware"),
        ("at: C1, facing: east", "", {}, "unaware"),
        ("at: C1, facing: north", "", {}, "aware"),
        ("at: C1, facing: east", "", {"facing": False}, "aware"),
        ("at: G1, darkvision: 30", "", {"light": "dim"}, "cautious"),
        ("at: H1, darkvision: 30", "", {"light": "dim"}, "unaware"),
        ("at: G1, blindsight: 30", ", effects: [invisible]", {"light": "dark"}, "cautious"),
        ("at: E1, lantern: 20", "", {"light": "dark"}, "cautious"),
        ("at: F1, lantern: 20", "", {"light": "dark"}, "unaware"),
        ("at: Z1", ", lantern: 5", {"light": "dark"}, "cautious"),
        ("at: Z1", "", {"light": "dark", "map": {**HALL, "lights": [{"at": "C1", "bright": 10}]}}, "cautious"),
    ],
)
def test_plain_view(guard, ann, heading, after):
    assert noticed(guard, ann, **heading) == after


@pytest.mark.parametrize(
    ("guard", "ann", "heading", "after"),
    [
        ("at: G1", "", {}, "cautious"),
        ("at: H1", "", {}, "unaware"),
        ("at: H1", "", {"earshot": 35}, "cautious"),
        ("at: G1", ", effects: [silenced]", {}, "unaware"),
        ("at: H1, tremorsense: 60", "", {}, "cautious"),
    ],
)
def test_in_the_dark_it_takes_earshot(guard, ann, heading, after):
    assert noticed(guard, ann, total=1, light="dark", **heading) == after


def test_sound_goes_round_walls_and_through_a_shut_door():
    game = infiltration(f"{ANN}, at: E1", f"{POST}, at: F1", "Cook, at: J1", map=ROOMS)
    game.do("noise whisper by Ann")
    assert game["Guard"]["awareness"] == "unaware"
    game.do("noise speech by Ann")
    assert [game[name]["awareness"] for name in ("Guard", "Cook")] == ["cautious", "unaware"]


def test_a_watcher_goes_to_where_the_noise_was_and_rolls_there():
    game = infiltration(f"{POST}, at: K1", f"{ANN}, at: A1", light="dark", map=HALL)
    game.do("noise loud at T1")
    assert game.state["proposal"] == {"kind": "investigate", "to": "Q1"}
    assert [roll.check for roll in game.do("next").rolls] == ["perception"]


def test_an_alert_watcher_walks_and_searches_once_the_sound_is_near():
    game = infiltration(f"{POST}, at: K1, awareness: alert", f"{ANN}, at: A1", light="dark", map=HALL)
    game.do("noise loud at E1", "total perception Guard=10", "next")
    assert (game["Guard"]["at"], game["Guard"]["awareness"]) == ("E1", "aware")


def test_a_call_carries_only_so_far():
    far = ("Cook, at: F1", "Maid, at: G1")
    game = infiltration(f"{POST}, at: B1, awareness: alert", *far, f"{ANN}, at: Z1", map=HALL, shout_range=20)
    game.do("next")
    assert [game[name]["awareness"] for name in ("Cook", "Maid")] == ["alert", "unaware"]


def test_the_square_it_started_from_counts_only_if_it_stayed():
    game = infiltration(f"{ANN}, at: B1", f"{POST}, at: Z1", map={**HALL, "cover": ["A1"]})
    game.do("move Ann A1")
    check(game, 25)
    assert game["Guard"]["awareness"] == "unaware"


def test_a_wanderer_stops_at_a_door():
    game = infiltration("Guard, at: B3", f"{ANN}, at: J5", map=ROOMS)
    game.do("dice direction Guard=2", "next")
    assert game["Guard"]["at"] == "E3"


@pytest.mark.parametrize("line", ["move Guard C3", "place Guard C3", "skip"])
def test_the_proposal_lapses(line):
    game = infiltration("Guard, at: B3, patrol: [B3, B1]", f"{ANN}, at: J5", map=ROOMS)
    game.do(line)
    assert game.state["proposal"] is None
    assert game.do("next").state["creatures"]["Guard"]["at"] == ("B3" if line == "skip" else "C3")


def test_a_watcher_that_the_gm_walks_still_looks():
    game = infiltration(f"{POST}, at: C3", f"{ANN}, at: J3", f"{BO}, at: J4", map=ROOMS)
    game.do("move Guard H3")
    assert (game["Guard"]["at"], game["Guard"]["awareness"]) == ("F3", "alert")


def test_an_alarm_that_cannot_be_reached_leaves_only_the_attack():
    game = infiltration(f"{POST}, at: C3, awareness: aware", f"{ANN}, at: A1", map=ROOMS, alarm="J3")
    assert game.state["proposal"] == {"kind": "alarm", "to": "I3"}
    assert game.do("lock E3").state["proposal"]["kind"] == "attack"


def test_a_lure_goes_round_a_hazard():
    game = infiltration(f"{ANN}, at: A1", f"{POST}, at: F2", light="dim", map={"size": [9, 3], "hazards": ["G2"]})
    game.do("total deception Ann=20", "total insight Guard=1", "distract Ann Guard to H2")
    assert game["Guard"]["at"] == "H2"


def test_a_players_lure_is_not_refused_because_of_someone_unseen():
    game = infiltration(f"{ANN}, at: A1", f"{POST}, at: F1", "Spy, at: H1, secret: true", light="dim", map=HALL)
    game.do("total deception Ann=20", "total insight Guard=1")
    game.do("distract Ann Guard to H1", seat="Ann")
    assert game["Guard"]["at"] == "G1"


def test_a_body_is_found():
    game = infiltration(f"{ANN}, at: A1", f"{POST}, at: B3", "Cook, at: H3", map=ROOMS)
    game.do("damage Guard 5 knockout")
    assert game["Cook"]["awareness"] == "unaware"
    game.do("open E3")
    assert game["Cook"]["awareness"] == "alert"


def test_far_watchers_miss_the_fight_and_come_back_as_they_were():
    game = infiltration(
        f"{ANN}, at: A1", f"{POST}, at: B1", "Cook, at: J1, awareness: cautious", map=ROOMS, shout_range=30
    )
    assert game.do("start").state["order"] == ["Ann", "Guard"]
    state = game.do("damage Guard 5", "end").state
    assert (state["phase"], state["order"][-1], game["Cook"]["awareness"]) == ("stealth", "Cook", "cautious")


def test_facing_ends_with_the_first_turn_of_a_fight_and_plain_view_ends_hiding():
    game = ranked(sneak(scene(f"{ANN}, at: A1", f"{POST}, at: E1, facing: east", map=HALL), Ann=25))
    game.do("start")
    assert game["Ann"]["hidden_from"] == ["Guard"]
    game.do("next")
    assert game["Ann"]["hidden_from"] == []


def test_a_character_can_be_crept_up_on_too():
    game = sneak(scene(f"{ANN}, at: E1, facing: east", "Imp, at: D1", map=HALL), Imp=25)
    assert game["Imp"]["hidden_from"] == ["Ann"]


def test_one_that_comes_back_to_a_taken_square_must_be_placed():
    game = fight(f"{ANN}, at: A1", "Orc, at: B1", map=HALL)
    game.do("leave Orc", "move Ann B1", "join Orc")
    assert game["Orc"]["at"] is None and "needs to be placed" in game.rulings


def test_a_noise_on_a_map_must_be_somewhere():
    game = scene("Near, at: B1", "Far, at: AD1", map={"size": [30, 1]})
    assert "Where is the sound?" in game.refused("noise loud")
    game.do("noise loud at A1")
    assert (game["Near"]["awareness"], game["Far"]["awareness"]) == ("cautious", "unaware")
