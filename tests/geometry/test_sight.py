"""The fast geometry, held to oracles that try every wall with exact fractions."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ambuscade.geometry import sight
from ambuscade.geometry.ground import ground_of
from ambuscade.model.battlemap import BattleMap, Fixtures
from ambuscade.model.square import Square

QUICK = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def side(a, b, c):
    turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (turn > 0) - (turn < 0)


def lies_on(a, b, c):
    return side(a, b, c) == 0 and all(min(a[i], b[i]) <= c[i] <= max(a[i], b[i]) for i in (0, 1))


def touches(start, end, segment):
    """The test maps' points are multiples of 1/64, so scaling them makes the arithmetic exact."""
    a, b = [(64 * x + 32, 64 * y + 32) for x, y in (start, end)]
    c, d = [(int(64 * x), int(64 * y)) for x, y in (segment[:2], segment[2:])]
    crosses = side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
    return crosses or lies_on(a, b, c) or lies_on(a, b, d) or lies_on(c, d, a) or lies_on(c, d, b)


def is_clear(a, b, segments):
    return a == b or not any(touches(a, b, segment) for segment in segments)


def squares_of(map):
    return [Square(x, y) for y in range(map.height) for x in range(map.width)]


@st.composite
def scenes(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 7))
    # Whole numbers give joints on the diagonals; halves give walls through centres and along rays.
    grain = draw(st.sampled_from([1, 1, 2, 64]))
    random = draw(st.randoms(use_true_random=True))

    def segments(most):
        found = []
        for _ in range(random.randint(0, most)):
            x, y = random.randint(0, width * grain), random.randint(0, height * grain)
            dx, dy = random.randint(-3 * grain, 3 * grain), random.randint(-3 * grain, 3 * grain)
            dx, dy = random.choice([(dx, 0), (0, dy), (dx, dy)])
            found.append((x / grain, y / grain, (x + dx) / grain, (y + dy) / grain))
        return tuple(found)

    map = BattleMap(width, height, walls=segments(10), objects=segments(2), doors=segments(4), windows=segments(2))
    open = frozenset(door for door in map.doors if random.random() < 0.4)
    locked = frozenset(door for door in map.doors if door not in open and random.random() < 0.4)
    square = st.sampled_from(squares_of(map))
    return map, Fixtures(open=open, locked=locked), draw(square), draw(square)


def check_sight(map, fixtures, eye):
    ground = ground_of(map, fixtures, False)
    blockers = [*map.walls, *map.objects, *(door for door in map.doors if door not in fixtures.open)]
    expected = [is_clear(eye, square, blockers) for square in squares_of(map)]
    assert ground.sight_from(eye).ravel().tolist() == expected
    assert ground.sees_each(eye, squares_of(map)) == expected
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
@given(scenes())
def test_sight_is_the_same_when_the_walls_are_taken_a_few_at_a_time(scene):
    map, fixtures, eye, _ = scene
    usual = sight._FIRST_BATCH, sight._MOST_PAIRS
    sight._FIRST_BATCH, sight._MOST_PAIRS = 1, 5
    try:
        check_sight(map, fixtures, eye)
    finally:
        sight._FIRST_BATCH, sight._MOST_PAIRS = usual


def steps_from(map, square, barriers):
    around = [Square(square.x + dx, square.y + dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
    return {step for step in around if map.holds(step) and is_clear(square, step, barriers)}


def walking_feet(map, start, barriers, alternating, blocked=()):
    found, queue = {}, [(Fraction(0), start)]
    while queue:
        length, here = heappop(queue)
        if here not in found:
            found[here] = 5 * int(length)
            for step in steps_from(map, here, barriers) - set(blocked):
                is_long = alternating and step.x != here.x and step.y != here.y
                heappush(queue, (length + (Fraction(3, 2) if is_long else 1), step))
    return found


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
