"""Secret doors, traps and notes."""

import pytest
from tiny import ANN, BO, fight, scene

PIT = {"at": "H1", "dc": 13, "action": {"name": "Pit", "save": "dex", "dc": 30, "damage": "7 bludgeoning"}}
HALL = {"size": [14, 1], "traps": [PIT]}
WALL = {"size": [12, 3], "walls": [[[8, 0], [8, 3]]]}
SECRET = {**WALL, "secret_doors": [{"line": [[8, 1], [8, 2]], "dc": 13}]}
KEEN = f"{ANN}, hp: 20, passive_perception: 13"


def test_a_keen_eye_finds_a_trap_within_10_ft_and_stops():
    game = scene(f"{KEEN}, at: A1", map=HALL)
    game.do("move Ann N1")
    assert game["Ann"]["at"] == "F1"
    assert "finds a trap (Pit) at H1: passive Perception 13 reaches DC 13" in game.rulings
    game.do("move Ann N1")
    assert (game["Ann"]["at"], "there is a trap ahead" in game.rulings) == ("G1", True)
    game.do("disarm H1", "move Ann N1")
    assert (game["Ann"]["at"], game.state["result"]) == ("N1", [])


@pytest.mark.parametrize(("light", "eyes", "stop"), [("dim", 0, "H1"), ("dim", 60, "F1"), ("dark", 60, "H1")])
def test_finding_goes_by_the_light(light, eyes, stop):
    game = scene(f"{KEEN}, at: A1, darkvision: {eyes}", light=light, map=HALL)
    game.do("move Ann N1")
    assert game["Ann"]["at"] == stop


def test_a_trap_strikes_once_through_the_result():
    game = scene(f"{ANN}, hp: 20, at: B1", f"{BO}, hp: 20, at: A1", map=HALL)
    game.do("move Ann N1", seat="Ann")
    assert [(row["creature"], row["outcome"], row["damage"]) for row in game.state["result"]] == [("Ann", "failed", 7)]
    game.do("apply", "move Ann N1", "move Bo M1")
    assert (game["Ann"]["hp"], game["Bo"]["at"], game.state["result"]) == (13, "M1", [])
    game.do("arm H1", "move Bo H1")
    assert [row["creature"] for row in game.state["result"]] == ["Bo"]


def test_a_wide_trap_is_sprung_where_it_is_stepped_on():
    game = scene(f"{ANN}, hp: 20, at: A3", map={"size": [8, 3], "traps": [{**HALL["traps"][0], "at": "D1:D3"}]})
    game.do("move Ann H3")
    assert "sprung at D3" in game.rulings


def test_a_found_trap_is_walked_round():
    game = scene(f"{ANN}, at: F1", map={**HALL, "size": [14, 2]})
    game.do("find H1", "move Ann J1")
    assert (game["Ann"]["at"], game.state["result"]) == ("J1", [])


def test_fliers_and_those_who_live_here_pass_a_trap_unless_they_are_put_on_it():
    game = scene(f"{ANN}, at: B1, speeds: {{fly: 30}}", map=HALL)
    game.do("move Ann N1", "add Orc at=A1 hp=9", "move Orc M1")
    assert (game["Ann"]["at"], game["Orc"]["at"], game.state["result"]) == ("N1", "M1", [])
    game.do("move Orc H1")
    assert [row["creature"] for row in game.state["result"]] == ["Orc"]


def test_an_unfound_secret_door_is_a_wall_to_the_players():
    def told(map):
        game = fight(f"{ANN}, at: F2", map=map)
        game.do("move Ann H2", seat="Ann")
        return [game.refused(line, seat="Ann") for line in ("move Ann I2", "open H2", "close I2")], game.players

    assert told(SECRET) == told(WALL)


def test_a_search_finds_a_secret_door_which_is_then_a_door():
    game = scene(f"{ANN}, at: D2", map=SECRET)
    game.do("total perception Ann=12", "search Ann")
    assert "finds no trap or secret door" in game.rulings
    game.refused("move Ann K2")
    game.do("total perception Ann=13", "search Ann", "move Ann K2")
    assert game["Ann"]["at"] == "K2"


def test_a_monster_uses_its_secret_door_and_gives_it_away_only_if_it_is_seen():
    game = scene(f"{ANN}, at: A2", "Orc, at: K2", light="dark", map=SECRET)
    game.do("move Orc G2")
    assert game.encounter.map.secret_doors
    game.do("light bright", "move Orc K2")
    assert "finds a secret door at H2" in game.rulings


def test_a_note_comes_up_once_when_the_party_first_sees_into_its_room():
    rooms = {"size": [12, 3], "walls": [[[8, 0], [8, 1]], [[8, 2], [8, 3]]], "doors": [[[8, 1], [8, 2]]]}
    game = scene(f"{ANN}, at: A2", map={**rooms, "notes": [{"at": "I1", "text": "It smells of wolf."}]})
    game.do("move Ann H2")
    assert "wolf" not in game.rulings
    game.do("open H2", seat="Ann")
    assert "wolf" not in str(game.players)
    game.do("undo", "open H2")
    assert "Your note at I1: It smells of wolf." in game.rulings
    game.do("move Ann J2")
    assert "wolf" not in game.rulings
