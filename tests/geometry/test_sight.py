"""The fast geometry, held to oracles that try every wall with exact fractions."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from map_oracles import QUICK, is_clear, scenes, squares_of, steps_from, touches, walking_feet

from ambuscade.geometry import sight
from ambuscade.geometry.ground import ground_of
from ambuscade.model.battlemap import BattleMap, Fixtures


def check_sight(map, fixtures, eye):
    ground = ground_of(map, fixtures, False)
    blockers = [*map.walls, *map.objects, *(door for door in map.doors if door not in fixtures.open)]
    expected = [is_clear(eye, square, blockers) for square in squares_of(map)]
    assert ground.sight_from(eye).ravel().tolist() == expected
    assert [ground.sees(eye, square) for square in squares_of(map)] == expected
    assert [ground.sees(square, eye) for square in squares_of(map)] == expected
    return expected


@QUICK
@given(scenes())
def test_sight_matches_the_oracle_from_both_ends_and_after_the_doors_shut(scene):
    map, fixtures, eye, _ = scene
    expected = check_sight(map, fixtures, eye)
    ground = ground_of(map, fixtures, False)
    assert [ground.sight_from(square)[eye.y, eye.x] for square in squares_of(map)] == expected
    check_sight(map, Fixtures(), eye)


@QUICK
@given(scenes(), st.integers(1, 4))
def test_sight_is_the_same_when_the_walls_are_taken_a_few_at_a_time(scene, near):
    map, fixtures, eye, _ = scene
    usual = sight._NEAR, sight._FIRST_BATCH, sight._MOST_PAIRS
    sight._NEAR, sight._FIRST_BATCH, sight._MOST_PAIRS = near, 1, 5
    try:
        check_sight(map, fixtures, eye)
    finally:
        sight._NEAR, sight._FIRST_BATCH, sight._MOST_PAIRS = usual


@QUICK
@given(scenes(), st.booleans(), st.integers(0, 45))
def test_sound_carries_as_far_as_a_walk_that_only_walls_stop(scene, alternating, feet):
    map, fixtures, source, _ = scene
    ground = ground_of(map, fixtures, alternating)
    walks = walking_feet(map, source, map.walls, alternating)
    expected = [walks.get(square, 999) <= feet for square in squares_of(map)]
    assert ground.sound_from(source, feet).ravel().tolist() == expected
    assert [ground.hears(square, source, feet) for square in squares_of(map)] == expected


@QUICK
@given(scenes(), st.booleans(), st.randoms(use_true_random=True))
def test_a_path_is_legal_and_as_short_as_any(scene, alternating, random):
    map, fixtures, start, goal = scene
    ground = ground_of(map, fixtures, alternating)
    barriers = [*map.walls, *map.windows, *fixtures.locked]
    blocked = frozenset(square for square in squares_of(map) if random.random() < 0.1) - {start}
    assert set(ground.neighbours(start)) == steps_from(map, start, barriers)

    path = ground.path(start, goal, blocked=blocked)
    shortest = walking_feet(map, start, barriers, alternating, blocked).get(goal)
    assert (path is None) == (shortest is None)
    within = np.array([square not in blocked for square in squares_of(map)]).reshape(map.height, map.width)
    assert (ground.path(start, goal, within=within) is None) == (shortest is None)
    if path:
        feet = diagonals = 0
        for a, b in pairwise((start, *path)):
            assert b in steps_from(map, a, barriers) - blocked
            assert set(ground.doors_between(a, b)) == {door for door in map.doors if touches(a, b, door)}
            is_diagonal = a.x != b.x and a.y != b.y
            feet += 10 if alternating and is_diagonal and diagonals % 2 else 5
            diagonals += is_diagonal
        assert (path[-1], feet) == (goal, shortest)


def test_two_threads_get_the_same_answers_while_the_caches_turn_over():
    def count_seen(length):
        map = BattleMap(6, 6, walls=((3, 0, 3, length % 6),))
        return sum(ground_of(map, Fixtures(), False).sight_from(square).sum() for square in squares_of(map))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(count_seen, range(24))) == [count_seen(length) for length in range(6)] * 4
