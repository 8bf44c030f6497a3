"""The quick ways to find who is near, held to asking the rules about every pair."""

import json
from random import Random

import pytest
from playing import play

from ambuscade.model.square import Square
from ambuscade.rules.detection.senses import exposure, has_line_to_any, hears_sound
from ambuscade.rules.openings.fight import stand_down
from ambuscade.rules.step import NO_DICE, Step


def a_warren(seed):
    random = Random(seed)
    squares = [str(Square(3 * x, 3 * y)) for x, y in (divmod(n, 10) for n in random.sample(range(100), 14))]
    kinds = [{"name": "Ann", "side": "party"}, {"name": "Bo", "side": "party", "size": "large"}]
    kinds += [{"base": random.choice(["Guard", "Ogre", "Bat"]), "name": f"Foe {n}"} for n in range(12)]
    walls = [[[random.randint(0, 30), random.randint(0, 30)] for _ in "ab"] for _ in range(5)]
    creatures = [kind | {"at": at} for kind, at in zip(kinds, squares, strict=True)]
    scene = {"map": {"size": [30, 30], "walls": walls}, "options": {"shout_range": 30}, "creatures": creatures}
    return play(json.dumps(scene), "zone fog 15 at K11", "zone silence 20 at U21", "infiltrate").encounter


@pytest.mark.parametrize("seed", range(12))
def test_those_stand_down_who_neither_see_nor_would_hear_any_sneaker(seed):
    scene = a_warren(seed)
    party, foes = scene.sides["party"], scene.sides["foes"]
    near = [
        foe
        for foe in foes
        if any(exposure(scene, foe, one).line or hears_sound(scene, foe, one.at, 30) for one in party)
    ]
    assert stand_down(Step(scene, NO_DICE), ()) == tuple(foe.id for foe in foes if foe not in near)
    for one in party:
        for foe in foes:
            assert has_line_to_any(scene, one, [foe]) == exposure(scene, one, foe).line
            assert has_line_to_any(scene, foe, [one]) == exposure(scene, foe, one).line
