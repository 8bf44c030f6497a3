from dataclasses import replace

import numpy as np

from ambuscade.geometry.gait import Gait
from ambuscade.geometry.ground import ground_of
from ambuscade.geometry.masks import pack, unpack
from ambuscade.geometry.secret_doors import with_door_found, with_secret_door
from ambuscade.model.battlemap import BattleMap, Fixtures, Lamp, SecretDoor
from ambuscade.model.square import Square

at = Square.named
DOOR = (3, 1, 3, 2)
TWO_ROOMS = BattleMap(6, 3, walls=((3, 0, 3, 1), (3, 2, 3, 3)), doors=(DOOR,))


def ground(map=TWO_ROOMS, alternating=False, **fixtures):
    return ground_of(map, Fixtures(**{name: frozenset(items) for name, items in fixtures.items()}), alternating)


def walk(ground, start, goal, **how):
    path = ground.path(at(start), at(goal), **how)
    return None if path is None else " ".join(map(str, path))


def drawn(levels):
    return ["".join(".-#"[level] for level in row) for row in levels]


def test_a_path_runs_as_near_the_straight_line_as_it_can():
    field = ground(BattleMap(9, 5))
    assert walk(field, "A3", "E3") == "B3 C3 D3 E3"
    assert walk(field, "A1", "G3") == "B1 C2 D2 E2 F3 G3"
    assert walk(field, "A1", "A1") == ""


def test_a_path_goes_round_a_hazard_only_when_that_costs_nothing():
    assert "C2" not in walk(ground(BattleMap(5, 3, hazards=frozenset({at("C2")}))), "A2", "E2")
    assert walk(ground(BattleMap(3, 3, hazards=frozenset({at("B2")}))), "A1", "C3") == "B2 C3"


def test_a_path_squares_up_to_a_doorway_and_a_lock_bars_it():
    assert walk(ground(), "C1", "D3") == "C2 D2 D3"
    assert walk(ground(locked=[DOOR]), "C1", "D3") is None
    assert walk(ground(locked=[DOOR]), "C1", "D3", locked=frozenset()) == "C2 D2 D3"
    assert walk(ground(), "C1", "D3", blocked=frozenset({at("D2")})) is None


def test_a_window_passes_sight_and_sound_but_nobody():
    glazed = ground(replace(TWO_ROOMS, doors=(), windows=(DOOR,)))
    assert glazed.sees(at("A2"), at("F2"))
    assert glazed.hears(at("C2"), at("D2"), 5)
    assert walk(glazed, "C2", "D2") is None


def test_ranges_count_diagonals_as_the_rules_do():
    assert ground().feet(at("A1"), at("F3")) == 25
    assert ground(alternating=True).feet(at("A1"), at("F3")) == 30
    assert ground(alternating=True).feet_from(at("B1"))[2].tolist() == [10, 10, 10, 15, 20, 25]


def test_lamplight_spills_through_an_open_door_until_it_is_put_out():
    lamp = Lamp(1.5, 1.5, 5, 15)
    lit = replace(TWO_ROOMS, lamps=(lamp,))
    assert drawn(ground(lit).light("dark", ())) == ["###...", "###...", "###..."]
    assert drawn(ground(lit, open=[DOOR]).light("dark", ())) == ["###...", "###--.", "###..."]
    assert drawn(ground(lit, doused=[lamp]).light("dim", ())) == ["------"] * 3


def test_a_lantern_is_bright_and_then_dim():
    assert drawn(ground(BattleMap(7, 1)).light("dark", ((at("A1"), 10, 20),))) == ["###--.."]


def test_a_lamp_lights_its_own_side_of_a_wall_that_is_off_the_grid():
    sconce = BattleMap(4, 1, walls=((1.7, 0, 1.7, 1),), lamps=(Lamp(1.8, 0.5, 10, 20),))
    assert drawn(ground(sconce).light("dark", ())) == ["..##"]


def test_the_nearest_door_is_one_of_the_squares_own():
    assert ground().nearest_door(at("D2")) == DOOR
    assert ground().nearest_door(at("B1")) == DOOR
    assert ground().nearest_door(at("F2")) is None


def test_a_door_is_seen_from_the_squares_on_either_side():
    visible = np.zeros((3, 6), bool)
    visible[0] = True
    assert ground().doors_seen(visible) == frozenset()
    visible[1, 3] = True
    assert ground().doors_seen(visible) == {DOOR}


def test_equal_fixtures_give_the_same_ground():
    assert ground(open=[DOOR]) is ground(open=[DOOR])


def test_masks_survive_as_text():
    mask = np.random.default_rng(1).random((5, 7)) < 0.5
    assert (unpack(pack(mask), 7, 5) == mask).all()
    assert unpack("", 7, 5).tolist() == [[False] * 7] * 5


def rooms(map):
    letters = {}
    return ["".join(letters.setdefault(room, "abcdef"[len(letters)]) for room in row) for row in ground(map).rooms]


def test_rooms_are_parted_by_doors_open_or_shut_and_by_arches():
    assert rooms(TWO_ROOMS) == rooms(replace(TWO_ROOMS, doors=())) == ["aaabbb"] * 3
    assert ground(open=[DOOR]).room_at(at("C2")) != ground(open=[DOOR]).room_at(at("D2"))
    assert rooms(BattleMap(12, 7, walls=((6, 0, 6, 2), (6, 5, 6, 7))))[::6] == ["aaaaaabbbbbb"] * 2


def test_a_long_passage_is_a_room_and_a_recess_is_not():
    assert rooms(BattleMap(8, 3, walls=((3, 1, 8, 1), (3, 1, 3, 3))))[0] == "aaabbbbb"
    assert rooms(BattleMap(4, 3, walls=((3, 1, 4, 1), (3, 1, 3, 3))))[0] == "aaaa"


def test_a_secret_door_is_a_wall_except_to_sound_and_to_those_who_know_it():
    door = SecretDoor(DOOR, 15)
    for drawn_over in (TWO_ROOMS, replace(TWO_ROOMS, doors=()), BattleMap(6, 3, walls=((3, 0, 3, 3),))):
        secret = ground(with_secret_door(drawn_over, door))
        assert (walk(secret, "C2", "D2"), secret.nearest_door(at("C2"))) == (None, None)
        assert not secret.sees(at("C2"), at("D2"))
        assert walk(secret, "C1", "D2", gait=Gait(secret_doors=True)) == "C2 D2"
        assert secret.muffled_feet([at("C2")], 90)[1, 3] == 35
        assert with_secret_door(secret.map, door) == secret.map
        found = with_door_found(secret.map, door)
        assert (set(found.walls), found.doors, found.secret_doors) == (set(TWO_ROOMS.walls), (DOOR,), ())
