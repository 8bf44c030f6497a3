"""Distance, doors, sleep and scent, against an ambusher's Stealth."""

import pytest
from tiny import scene

from ambuscade.model.square import Square
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.detection.noticing import stealth_dc

HALL = {"size": [30, 3], "walls": [[[5, 0], [5, 1]], [[5, 2], [5, 3]]], "doors": [[[5, 1], [5, 2]]]}


def ambush(observer, roll, **heading):
    heading = {"perception_distance": True, "light": "dim", "map": {"size": [30, 3]}, **heading}
    game = scene("Bandit, at: C2", f"Ann, side: party, {observer}", "Bo, side: party, at: AD1", rules="pf1", **heading)
    game.do("total stealth Bandit=15", "total perception Bo=1", roll, "ambush Bandit")
    return game


@pytest.mark.parametrize(
    ("observer", "heading", "least"),
    [
        ("at: D2", {}, 15),
        ("at: J2", {}, 18),
        ("at: J2", {"perception_distance": False}, 15),
        ("at: G2", {"map": HALL}, 22),
        ("at: E2, asleep: natural", {}, 26),
        ("at: G2, features: [scent]", {"perception_distance": False}, 7),
        ("at: K2, features: [scent]", {"perception_distance": False}, 15),
    ],
)
def test_the_least_perception_that_notices(observer, heading, least):
    assert ambush(observer, f"total perception Ann={least - 1}", **heading)["Ann"]["surprised"]
    ann = ambush(observer, f"total perception Ann={least}", **heading)["Ann"]
    assert (ann["surprised"], ann["conditions"]) == (False, [])


def test_a_player_is_not_told_how_far_off_the_ambusher_is():
    game = ambush("at: U2, perception: 4", "total initiative Ann=3", player_dice="ask")
    assert [one.terms.modifier for one in game.encounter.pending.wanted if one.check == "perception"] == [4]


def test_low_light_vision_sees_through_dim_light():
    assert not ambush("at: J2, features: [low-light-vision]", "total perception Ann=1")["Ann"]["surprised"]


def test_the_overlay_agrees_with_the_ruling():
    creatures = "Bandit, at: G2, features: [scent]", "Ann, side: party, at: A1"
    encounter = scene(*creatures, rules="pf1", perception_distance=True, light="dim", map=HALL, facing=False).encounter
    bandit, ann = encounter.living
    needs = needs_by_square(encounter, ann)
    for x in range(30):
        assert [needs[y, x] for y in range(3)] == [
            stealth_dc(encounter, bandit, ann, Square(x, y)).need for y in range(3)
        ]
