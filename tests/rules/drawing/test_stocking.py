from playing import play

from ambuscade.model.square import Square
from ambuscade.views.gm.dungeon import grouping_button
from ambuscade.views.map.dungeon import group_labels, hearers, march_preview

ROOMS = """
map:
  size: [12, 3]
  walls: [[[4, 0], [4, 1]], [[4, 2], [4, 3]], [[8, 0], [8, 1]], [[8, 2], [8, 3]]]
  doors: [[[4, 1], [4, 2]], [[8, 1], [8, 2]]]
creatures: [{name: Wren, side: party, at: A2}, {name: Borin, side: party, at: A1}]
"""


def groups(game):
    return {one.name: one.group for one in game.encounter.living if one.group}


def test_those_stocked_in_one_room_are_one_group_and_stay_inside_it():
    game = play(ROOMS, "stock goblin at E2 count 3", "stock Wolf at H1 asleep", "stock Goblin at L3")
    assert groups(game) == {
        **dict.fromkeys(("Goblin 1", "Goblin 2", "Goblin 3", "Wolf"), "goblin-room"),
        "Goblin 4": "goblin-room-2",
    }
    assert [game[f"Goblin {number}"]["at"] for number in (1, 2, 3)] == ["E2", "E1", "E3"]
    assert game["Wolf"]["awareness"] == "unconscious"


def test_a_room_that_is_too_small_or_an_unknown_creature_is_refused():
    game = play(ROOMS, "stock Ogre at H3")
    assert game["Ogre"]["at"] == "G2"
    assert "space for 1 more" in game.refused("stock Ogre at F2 count 2")
    assert "Goblin" in game.refused("stock Gobblin at F2")


def test_creatures_that_were_placed_by_hand_are_grouped_on_request():
    game = play(ROOMS, "add Orc count=2 at=F1,K1", "add Wolf at=L1")
    (button,) = grouping_button(game.encounter)
    game.do(button.line)
    assert groups(game) == {"Orc 1": "orc-room", "Orc 2": "orc-room-2", "Wolf": "orc-room-2"}
    assert "already has a group" in game.refused("stock rooms") and not grouping_button(game.encounter)


def test_the_first_stocking_groups_those_that_were_placed_by_hand():
    game = play(ROOMS, "add Orc at=F1", "add Wolf at=L1", "stock Goblin at G3")
    assert groups(game) == {"Orc": "orc-room", "Goblin": "orc-room", "Wolf": "wolf-room"}


def test_only_the_distracted_are_surprised_in_bright_light():
    for state, surprised in (("", False), ("distracted", True)):
        game = play(ROOMS, f"stock Goblin at H2 {state}", "total stealth Wren=20 Borin=20", "sneak party")
        game.do("march G2", "start")
        assert game["Goblin"]["surprised"] == surprised


def test_a_room_stocked_during_a_fight_stays_out_of_it():
    game = play(ROOMS, "stock Goblin at C1", "start", "stock Orc at L1")
    assert "Orc" not in game.state["order"] + game.state["waiting"]
    assert [label["name"] for label in group_labels(game.encounter)] == ["Orc room"]


def test_the_map_says_who_would_hear_a_fight_and_where_a_march_goes():
    scene = play(ROOMS, "stock Goblin at F2", "stock Orc at L2").encounter
    # From D2 the orc is 40 ft and two closed doors away, which counts as 100 ft.
    assert hearers(scene, Square.named("D2"))["groups"] == [("Goblin room", "will be here in round 3")]
    assert len(hearers(scene, Square.named("G2"))["groups"]) == 2
    march = march_preview(scene, Square.named("D2"))
    assert (march["words"], march["line"]) == ("March 15 ft to D2, with Wren leading", "march D2")
