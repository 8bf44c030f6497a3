from math import dist

import pytest
from playing import play

from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, Lamp
from ambuscade.model.setting import Alarm
from ambuscade.model.square import Square

YARD = """
light: dark
map: {size: [8, 4]}
creatures: [{name: Wren, side: party, at: A2}, {name: Guard, at: H2}]
"""
DOOR = (4, 1, 4, 2)


def squares(names):
    return {Square.named(name) for name in names.split()}


def test_a_wall_blocks_a_door_is_cut_into_it_and_undo_takes_each_back():
    game = play(YARD, "draw wall 4,0 4,4")
    assert game["Wren"]["in_sight"] == []
    assert "no way" in game.refused("move Wren F2")
    game.do("draw door 4,1 4,2")
    assert (game.encounter.map.walls, game.encounter.map.doors) == (((4, 0, 4, 1), (4, 2, 4, 4)), (DOOR,))
    game.do("move Wren F2")
    assert game.encounter.fixtures.open == {DOOR}
    game.do("undo", "undo", "undo")
    assert game.encounter.map == BattleMap(8, 4)


def test_a_wall_drawn_over_a_door_leaves_no_lock_behind():
    game = play(YARD, "draw door 4,1 4,2", "door 4,2 4,1 locked")
    assert game.encounter.fixtures.locked == {DOOR}
    game.do("draw wall 4,0 4,4")
    assert game.encounter.map.doors == ()
    game.do("draw door 4,1 4,2", "move Wren F2")


def test_a_door_called_a_window_lets_sight_through_but_nobody():
    game = play(YARD, "draw wall 4,0 4,4", "draw door 4,1 4,2", "door 4,1 4,2 window")
    assert game["Wren"]["in_sight"] == ["Guard"]
    assert "no way" in game.refused("move Wren F2")


def test_an_object_hides_but_can_be_walked_through():
    game = play(YARD, "draw object 4,0 4,4")
    assert game["Wren"]["in_sight"] == []
    game.do("move Wren F2")


def test_a_light_shows_the_guard_until_it_is_doused():
    game = play(YARD, "draw light G2 20", "draw light G2 5")
    assert game.encounter.map.lamps == (Lamp(6.5, 1.5, 5, 10),)
    guard = game.encounter.named("Guard").id
    assert guard in game.encounter.knowledge.seen
    assert guard not in game.do("douse G2").encounter.knowledge.seen
    assert guard in game.do("kindle G2").encounter.knowledge.seen


def test_squares_are_marked_singly_or_in_blocks():
    game = play(YARD, "draw cover c2:b1, e4", "erase cover C1", "draw hazard D4")
    assert (game.encounter.map.cover, game.encounter.map.hazards) == (squares("B1 B2 C2 E4"), squares("D4"))


def test_the_eraser_takes_all_that_is_in_its_box_and_no_more():
    game = play(YARD, "draw wall 0,1 8,1", "draw light C3 5", "draw cover C2 F2", "draw alarm D2", "draw goal G4")
    erased = game.do("erase 4,3 2,0").encounter
    assert erased.map == BattleMap(8, 4, walls=((0, 1, 2, 1), (4, 1, 8, 1)), cover=frozenset(squares("F2")))
    assert (erased.setting.alarm, erased.setting.goal) == (None, Square.named("G4"))
    assert game.do("erase goal").encounter.setting.goal is None


SECRETS = (
    "draw wall 4,0 4,4",
    "draw secret-door 4,1 4,2 dc 25",
    'draw trap F1:G1 name="Spiked pit" dc=24 save=dex save_dc=12 damage="2d6 piercing" effect=prone',
    'draw note F3 A sign says "Keep out" at eye level',
    "draw difficult F4:G4",
)


def test_secrets_and_difficult_ground_are_drawn_and_erased():
    game = play(YARD, *SECRETS)
    drawn = game.encounter.map
    (trap,) = drawn.traps
    assert (drawn.secret_doors, drawn.walls, drawn.difficult) == (((DOOR, 25),), ((4, 0, 4, 4),), squares("F4 G4"))
    assert (trap.squares, trap.dc, trap.action.name, trap.action.dc) == (squares("F1 G1"), 24, "Spiked pit", 12)
    assert drawn.notes == ((Square.named("F3"), 'A sign says "Keep out" at eye level'),)
    assert game.do("erase 3.5,0 6,4").encounter.map == BattleMap(8, 4, difficult=frozenset(squares("G4")))


def test_what_is_drawn_over_a_secret_takes_its_place():
    drawn = play(YARD, *SECRETS, "draw door 4,1 4,2", "draw trap G1:G2 damage=1d4", "draw note F3 New").encounter.map
    assert (drawn.secret_doors, [trap.squares for trap in drawn.traps]) == ((), [squares("G1 G2")])
    assert [note.text for note in drawn.notes] == ["New"]


def test_a_drawn_patrol_is_walked():
    game = play(YARD, "draw patrol Guard H2 H4 D4", "total initiative Guard=20 Wren=1", "infiltrate")
    assert game.state["proposal"] == {"kind": "patrol", "to": "D4"}
    game.do("erase patrol Guard")
    assert game.state["proposal"]["kind"] == "wander"


@pytest.mark.parametrize("line", ["map 3 3", "map none"])
def test_play_goes_on_when_the_map_changes_in_the_middle_of_a_turn(line):
    game = play(
        YARD, "draw patrol Guard H2 H4", "draw alarm H4", "draw goal H1", "total initiative Wren=30", "infiltrate"
    )
    game.do("move Wren F3", line, "next", "next", "next")
    assert (game["Wren"]["at"], game.encounter.setting.goal) == (None, None)
    assert game.encounter.setting.alarm == (Alarm() if line == "map none" else None)


def test_a_new_map_says_what_must_be_drawn_again():
    game = play(YARD, "draw patrol Guard H2 H4", "draw alarm H4")
    assert game.table.run("map 9 9").rulings[1] == "Not carried over: the alarm and the patrol of Guard."
    assert len(game.table.run("map 8 8").rulings) == 1


def test_a_room_keeps_the_door_and_the_window_of_a_shared_wall():
    game = play(YARD, "draw room 0,0 4,4", "draw door 4,1 4,2", "draw window 4,3 4,4", "lock D2", "draw room 8,4 4,0")
    drawn = game.encounter.map
    assert (drawn.doors, drawn.windows, game.encounter.fixtures.locked) == ((DOOR,), ((4, 3, 4, 4),), {DOOR})
    assert sum(dist(wall[:2], wall[2:]) for wall in drawn.walls) == 24 + 2
    game.do("unlock D2", "move Wren F2")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("draw wall 1,1", "two different points"),
        ("draw room 1,1 1,3", "two opposite corners"),
        ("draw wall 1,1 9,1", "9,1 is off the map"),
        ("draw wall 1, 1 2, 2", "`1,` is not a point"),
        ("draw wall nan,1 2,2", "is not a point"),
        ('draw cover ""', "is not a square"),
        ("draw cover A1:ZZZ9999", "off the map"),
        ("draw light J9 10", "off the map"),
        ("draw light B2 20 10", "at least the bright one"),
        ("draw patrol Guard H2 A2", "no way from H2 to A2"),
        ("erase 0,0 1,1", "nothing to erase"),
        ("door 1,1 1,2 open", "no door"),
        ("draw secret-door 4,1 4,1", "two different points"),
        ("draw trap B2 damage=lots", "lots"),
        ("draw trap B2 dc=hard", "not a whole number"),
        ("erase note B2", "no note"),
        ("douse B2", "no light"),
        ("map 201 10", "from 1 to 200"),
    ],
)
def test_a_bad_edit_says_why(line, words):
    assert words in play(YARD, "draw wall 4,0 4,4").refused(line)


def test_the_limits_hold_for_drawing(monkeypatch):
    game = play(YARD, "draw wall 1,0 1,1 2,1", "draw light B2 5")
    monkeypatch.setattr(limits, "WALLS", 2)
    monkeypatch.setattr(limits, "LAMPS", 1)
    assert "2 wall segments at most" in game.refused("draw door 5,0 5,1")
    assert "lights at most" in game.refused("draw light C2 5")


def test_only_the_gm_draws_and_only_on_a_map():
    assert "Only the GM" in play(YARD).refused("draw wall 4,0 4,4", seat="Wren")
    assert "no map" in play(YARD, "map none").refused("draw wall 4,0 4,4")
