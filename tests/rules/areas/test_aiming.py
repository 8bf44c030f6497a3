"""Cover, who an area catches, and being pushed."""

import pytest
from tiny import ANN, BO, scene

from ambuscade.model.reach import read_reach
from ambuscade.model.square import Square
from ambuscade.rules.areas.aiming import aim, caught_by
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.movement.forced import push, teleport
from ambuscade.rules.step import NO_DICE, Step


def cast(*creatures, **map):
    encounter = scene(*creatures, map={"size": [12, 5], **map}).encounter
    return encounter, *encounter.living


@pytest.mark.parametrize(
    ("map", "between", "cover"),
    [
        ({}, "at: A5", ("none", None)),
        ({}, "at: D3", ("half", "creature")),
        ({}, "at: D3, height: 20", ("none", None)),
        ({"cover": ["H3"]}, "at: A5", ("half", "cover-square")),
        ({"cover": ["G3"]}, "at: A5", ("half", "cover-square")),
        ({"cover": ["A3"]}, "at: A5", ("none", None)),
        ({"walls": [[[7, 0], [7, 2.5]]]}, "at: A5", ("half", "wall")),
        ({"walls": [[[7, 0], [7, 2.4]], [[7, 2.6], [7, 5]]]}, "at: A5", ("three-quarters", "wall")),
        ({"walls": [[[7, 0], [7, 5]]]}, "at: A5", ("total", "wall")),
        ({"objects": [[[7, 0], [7, 5]]]}, "at: A5", ("three-quarters", "object")),
    ],
)
def test_cover(map, between, cover):
    encounter, ann, orc, _ = cast(f"{ANN}, at: A3", "Orc, at: H3", f"{BO}, {between}", **map)
    assert cover_between(encounter, ann, orc)[:2] == cover


@pytest.mark.parametrize(
    ("reach", "square", "caught"),
    [
        ("range 150 ft, 20 ft sphere", "E3", ["Ann", "Ogre"]),
        ("range 150 ft, 20 ft sphere", "F3", ["Imp"]),
        ("range 150 ft, 10 ft cylinder", "E3", ["Ogre", "Imp"]),
        ("15 ft cone", "L3", ["Ogre"]),
        ("60 ft line", "L3", ["Ogre", "Imp"]),
        ("15 ft cube", "L3", ["Ogre"]),
        ("10 ft emanation", None, ["Ogre"]),
    ],
)
def test_an_area_catches_any_part_of_a_body_within_its_height(reach, square, caught):
    encounter, ann, *_ = cast(f"{ANN}, at: A3", "Ogre, size: large, at: C2", "Imp, at: F3, height: 30")
    template = aim(encounter, ann, read_reach(reach), square and Square.named(square))
    assert [one.name for one in caught_by(encounter, template, ann)] == caught


@pytest.mark.parametrize(("map", "stop"), [({}, "E3"), ({"doors": [[[3, 2], [3, 3]]]}, "C3")])
def test_a_push_goes_straight_until_something_is_in_the_way(map, stop):
    encounter, ann, orc, _ = cast(f"{ANN}, at: A3", "Orc, at: B3", f"{BO}, at: F3", **map)
    step = Step(encounter, NO_DICE)
    push(step, orc, ann, 30)
    assert str(step.now(orc).at) == stop


def test_a_teleport_onto_someone_unseen_lands_beside_them():
    encounter, ann, spy = cast(f"{ANN}, at: A3", "Spy, secret: true, at: F3")
    step = Step(encounter, NO_DICE)
    teleport(step, ann, spy.at)
    assert str(step.now(ann).at) == "G3"
