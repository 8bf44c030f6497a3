"""A crowd's Stealth DCs, held to asking about every pair."""

import json
from random import Random

import pytest
from playing import play

from ambuscade.analysis.needs import needs_set_by
from ambuscade.model.square import Square
from ambuscade.rules.detection.noticing import stealth_dc

PARTY = [{"name": "Ann", "side": "party"}, {"name": "Bo", "side": "party", "size": "large", "lantern": 10}]


def check(encounter):
    party, foes = encounter.sides["party"], encounter.sides["foes"]
    plain = {one.id: [stealth_dc(encounter, foe, one).need for foe in foes] for one in party}
    assert needs_set_by(encounter, foes, party) == plain
    return {need for needs in plain.values() for need in needs}


def test_without_a_map_one_that_differs_is_not_taken_for_its_fellows():
    scene = {"light": "dim", "creatures": [*PARTY, {"base": "Guard", "count": 9}]}
    lines = ("set Guard2 asleep natural", "effect Guard4 poisoned", "sight Guard7 Bo off", "sneak party")
    assert len(check(play(json.dumps(scene), *lines).encounter)) > 2


@pytest.mark.parametrize("rules", ["dnd2014", "pf1"])
@pytest.mark.parametrize("seed", range(6))
def test_on_a_map(seed, rules):
    random = Random(seed)
    builds = [{}, {"size": "huge"}, {"tremorsense": 60}, {"blindsight": 30}, {"darkvision": 60}]
    kinds = [*PARTY, *({"name": f"Foe {number}", **random.choice(builds)} for number in range(30))]
    squares = [str(Square(3 * x, 3 * y)) for x, y in (divmod(n, 10) for n in random.sample(range(100), len(kinds)))]
    walls = [[[random.randint(0, 30), random.randint(0, 30)] for _ in "ab"] for _ in range(5)]
    creatures = [kind | {"at": at} for kind, at in zip(kinds, squares, strict=True)]
    scene = {"rules": rules, "light": "dim", "map": {"size": [30, 30], "walls": walls}, "creatures": creatures}
    assert len(check(play(json.dumps(scene), "zone fog 15 at K11", "zone silence 15 at U21").encounter)) > 1
