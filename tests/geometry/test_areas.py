"""Areas, zones and cover, held to templates that players know and to oracles that try one square at a time."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from map_oracles import QUICK, is_clear, lies_on, scenes, side, squares_of

from ambuscade.geometry.areas.cover import are_opposite, in_the_way
from ambuscade.geometry.ground import ground_of
from ambuscade.model.battlemap import BattleMap, Fixtures
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.reach import Area
from ambuscade.model.square import Body, Square
from ambuscade.model.zone import Template

at = Square.named
FEW = settings(QUICK, max_examples=60)
FIELD = BattleMap(21, 21)


def columns(shape, size, toward, *, pathfinder=False, side=1, **how):
    """How many squares of each column it holds, for a source on K11."""
    template = Template(Area(shape, size, how.pop("width", 5)), Body(at("K11"), side), at(toward), **how)
    return [count for count in ground_of(FIELD, Fixtures(), pathfinder).area(template).sum(axis=0) if count]


def test_the_usual_templates_of_5e():
    assert columns("cone", 15, "U11") == [1, 3, 3]
    assert columns("sphere", 10, "C3") == [1, 3, 5, 3, 1]
    assert columns("cube", 20, "C3") == [4] * 4
    assert columns("cube", 15, "U11", attached=True) == [3] * 3
    assert columns("line", 30, "A11") == [1] * 6
    assert columns("line", 20, "U11", width=10) == [2] * 4
    assert columns("emanation", 5, "K11", side=2) == [4] * 4


def test_the_templates_of_pathfinder():
    assert columns("sphere", 5, "C3", pathfinder=True) == [2, 2]
    assert columns("sphere", 20, "K11", pathfinder=True) == [2, 6, 6, 8, 8, 6, 6, 2]
    assert columns("cone", 15, "U11", pathfinder=True) == [1, 3, 3]
    assert columns("cone", 15, "U21", pathfinder=True) == [3, 2, 1]
    assert columns("cone", 30, "U11", pathfinder=True) == [2, 4, 6, 8, 6, 2]
    assert columns("line", 30, "U21", pathfinder=True) == [1] * 4


def holds_middle(shape, size, source, target, square):
    east, south, dx, dy = target.x - source.x, target.y - source.y, square.x - source.x, square.y - source.y
    along, across, unit = dx * east + dy * south, dy * east - dx * south, east**2 + south**2
    if shape == "sphere":
        return (square.x - target.x) ** 2 + (square.y - target.y) ** 2 <= size**2
    if shape == "emanation":
        return sum(max(0, abs(offset) - Fraction(1, 2)) ** 2 for offset in (dx, dy)) <= size**2
    is_within = 2 * abs(across) <= along if shape == "cone" else 4 * across**2 < unit
    return along > 0 and along**2 <= size**2 * unit and is_within


@QUICK
@given(scenes(), st.sampled_from(["sphere", "emanation", "cone", "line"]), st.integers(1, 6))
def test_an_area_holds_the_middles_inside_it_that_no_wall_or_closed_door_hides(scene, shape, size):
    map, fixtures, source, target = scene
    solid, origin = [*map.walls, *set(map.doors) - fixtures.open], target if shape == "sphere" else source
    expected = [
        holds_middle(shape, size, source, target, one) and is_clear(origin, one, solid) for one in squares_of(map)
    ]
    held = ground_of(map, fixtures, False).area(Template(Area(shape, 5 * size), Body(source), target))
    assert held.ravel().tolist() == expected


def outline(square):
    x, y = square
    return [(x, y, x + 1, y), (x, y, x, y + 1), (x + 1, y, x + 1, y + 1), (x, y + 1, x + 1, y + 1)]


@FEW
@given(scenes())
def test_nobody_sees_into_fog_or_out_of_it_or_through_it(scene):
    map, fixtures, eye, middle = scene
    bare, template = ground_of(map, fixtures, False), Template(Area("sphere", 5), Body(eye), middle)
    fog = [square for square in squares_of(map) if bare.area(template)[square.y, square.x]]
    edges = [edge for square in fog for edge in outline(square)]
    expected = [bare.sees(eye, square) and is_clear(eye, square, edges) for square in squares_of(map)]
    for effect in (ZoneEffect(obscures="heavily"), ZoneEffect(darkness=True)):
        ground = bare.under(((template, effect),))
        assert ground.sight_from(eye).ravel().tolist() == expected
        assert [ground.sees(square, eye) for square in squares_of(map)] == expected
    assert (ground.without_darkness.sight_from(eye) == bare.sight_from(eye)).all()


def test_no_sound_starts_in_silence_or_ends_in_it_or_crosses_it():
    silence = Template(Area("sphere", 5), Body(at("A1")), at("E1")), ZoneEffect(silence=True)
    ground = ground_of(BattleMap(9, 1), Fixtures(), False).under((silence,))
    assert ground.sound_from(at("A1"), 120).sum() == (ground.muffled_feet([at("A1"), at("E1")], 120) <= 120).sum() == 3
    assert not ground.sound_from(at("D1"), 120).any()


def meets(a, b, lines):
    for c, d in (([int(64 * value) for value in end] for end in (line[:2], line[2:])) for line in lines):
        crosses = side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        if crosses or lies_on(a, b, c) or lies_on(a, b, d) or lies_on(c, d, a) or lies_on(c, d, b):
            return True
    return False


def corner(square, dx, dy, lines):
    middle = 64 * square.x + 32, 64 * square.y + 32
    inset = middle[0] + 28 * dx, middle[1] + 28 * dy
    return middle if meets(middle, inset, lines) else inset


@FEW
@given(scenes(), st.integers(1, 2), st.integers(1, 2))
def test_cover_counts_the_corners_that_are_hidden_from_the_best_corner(scene, one_side, other_side):
    map, fixtures, one, other = scene
    ground, ways = ground_of(map, fixtures, False), list(product((-1, 1), repeat=2))
    attacker, target = Body(one, ground.side_at(one, one_side)), Body(other, ground.side_at(other, other_side))
    lines = [*map.walls, *map.objects, *set(map.doors) - fixtures.open]
    eyes = [corner(attacker.nearest(Square(99 * dx, 99 * dy)), dx, dy, lines) for dx, dy in ways]
    hidden = (
        sum(meets(eye, corner(square, *way, lines), lines) for way in ways) for eye in eyes for square in target.squares
    )
    assert ground.corners_hidden(attacker, target, by_objects=True) == min(hidden)


@pytest.mark.parametrize(
    ("target", "side", "between", "is_in_the_way"),
    [
        ("E1", 1, "C1", True),
        ("E1", 3, "D1", False),
        ("C3", 1, "B2", True),
        ("C3", 1, "B1", False),
        ("B1", 1, "C1", False),
    ],
)
def test_a_square_is_in_the_way_if_every_line_runs_through_it(target, side, between, is_in_the_way):
    assert bool(in_the_way([at(between)], Body(at("A1")), Body(at(target), side))) == is_in_the_way


@pytest.mark.parametrize(
    ("one", "other", "side", "flanks"),
    [
        ("A2", "C2", 1, True),
        ("A1", "C3", 1, True),
        ("A2", "C3", 1, False),
        ("A2", "D3", 2, True),
        ("A1", "D2", 2, False),
    ],
)
def test_flankers_stand_on_opposite_sides_or_corners(one, other, side, flanks):
    assert are_opposite(Body(at(one)), Body(at(other)), Body(at("B2"), side)) == flanks


@FEW
@given(*[st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(0, 6), st.integers(1, 3))] * 2, st.booleans())
def test_bodies_are_as_far_apart_as_their_nearest_cubes(one, other, alternating):
    def cubes(x, y, z, side):
        return product(range(x, x + side), range(y, y + side), range(z, z + side))

    gaps = (sorted(abs(i - j) for i, j in zip(a, b, strict=True)) for a, b in product(cubes(*one), cubes(*other)))
    bodies = (Body(Square(x, y), side, 5 * z) for x, y, z, side in (one, other))
    feet = ground_of(FIELD, Fixtures(), alternating).feet_apart(*bodies)
    assert feet == 5 * min(long + short // 2 * alternating for _, short, long in gaps)
