"""Walks over difficult ground, big bodies and muffled sound, held to a search that tries one step at a time."""

from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations, pairwise, product

from hypothesis import given, settings
from hypothesis import strategies as st
from map_oracles import QUICK, is_clear, scenes, squares_of, steps_from

from ambuscade.geometry.gait import Gait
from ambuscade.geometry.ground import ground_of
from ambuscade.geometry.paths import NEVER
from ambuscade.model.square import Square


def shortest(starts, steps):
    found, queue = {}, sorted((Fraction(0), start) for start in starts)
    while queue:
        length, here = heappop(queue)
        if here not in found:
            found[here] = length
            for there, cost in steps(here).items():
                heappush(queue, (length + cost, there))
    return found


def stride(a, b, alternating):
    return Fraction(3, 2) if alternating and a.x != b.x and a.y != b.y else 1


@QUICK
@given(scenes(), st.booleans(), st.integers(0, 100))
def test_each_closed_door_makes_a_sound_30_ft_farther(scene, alternating, feet):
    map, fixtures, *sources = scene
    shut = [door for door in map.doors if door not in fixtures.open]

    def steps(a):
        return {b: stride(a, b, alternating) + 6 * (not is_clear(a, b, shut)) for b in steps_from(map, a, map.walls)}

    found = {square: 5 * int(length) for square, length in shortest(sources, steps).items()}
    expected = [found[square] if found.get(square, NEVER) <= feet else NEVER for square in squares_of(map)]
    assert ground_of(map, fixtures, alternating).muffled_feet(sources, feet).ravel().tolist() == expected


def block(at, side):
    return [Square(at.x + dx, at.y + dy) for dx, dy in product(range(side), repeat=2)]


def fits(map, at, side):
    squares = block(at, side)
    pairs = [(a, b) for a, b in combinations(squares, 2) if abs(a.x - b.x) <= 1 >= abs(a.y - b.y)]
    return all(map.holds(one) for one in squares) and all(is_clear(a, b, map.walls) for a, b in pairs)


def steps_of_a_body(map, gait, blocked, alternating):
    sides = {at: next((n for n in (gait.side, gait.side - 1) if fits(map, at, n)), 0) for at in squares_of(map)}
    steps = {at: {} for at in sides}
    for a in sides:
        for b in steps_from(map, a, ()):
            side, body = min(sides[a], sides[b]), block(b, sides[b])
            swept = zip(block(a, side), block(b, side), strict=True)
            if side and blocked.isdisjoint(body) and all(is_clear(*step, map.walls) for step in swept):
                rough = not gait.ignores_ground and not map.difficult.isdisjoint(body)
                count = rough + (sides[b] < gait.side) + gait.laboured
                steps[a][b] = stride(a, b, alternating) * (2**count if gait.compounds else 1 + count)
    return steps


@settings(QUICK, max_examples=90)
@given(scenes(), st.booleans(), st.randoms(use_true_random=True))
def test_a_body_takes_the_cheapest_way_that_it_fits_through(scene, alternating, random):
    map, fixtures, start, _ = scene
    difficult = frozenset(square for square in squares_of(map) if random.random() < 0.2)
    map = replace(map, walls=map.walls[:4], windows=(), doors=(), difficult=difficult)
    gait = Gait(random.choice([1, 2, 2, 3]), *(random.random() < 0.3 for _ in range(3)))
    blocked = frozenset(random.sample(squares_of(map), 1)) - set(block(start, gait.side))
    ground, steps = ground_of(map, fixtures.on(map), alternating), steps_of_a_body(map, gait, blocked, alternating)
    lengths = shortest([start], steps.get)

    near = ground.walkable(start, 25, 0, blocked=blocked, gait=gait)
    assert near.ravel().tolist() == [lengths.get(square, 99) < 6 for square in squares_of(map)]
    for goal in random.choices(squares_of(map), k=4):
        path = ground.path(start, goal, blocked=blocked, gait=gait)
        assert (None if path is None else sum(steps[a][b] for a, b in pairwise((start, *path)))) == lengths.get(goal)
        if gait.side == 1 and goal not in blocked:
            approach = ground.approach([goal], blocked=blocked, gait=gait)
            way = approach.path_from(start)
            assert approach.feet_from(start) == (5 * int(lengths[goal]) if goal in lengths else None)
            assert sum(steps[a][b] for a, b in pairwise((start, *way))) == lengths.get(goal, 0)
            assert approach.path_from(start, 10) == tuple(square for square in way if lengths[square] < 3)
