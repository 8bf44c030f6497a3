"""A waiting seat is drawn from a scene of its own, and must see just what it would in the whole encounter."""

import json
from random import Random

import pytest
from playing import play
from random_play import crowded_scene, likely_line

from ambuscade.content.characters import ready_made_party
from ambuscade.rulesets import RULE_SETS
from ambuscade.views.player.bystander import scene_for_seat
from ambuscade.views.player.seat import seat_view


def shortcuts_taken(encounter):
    scenes = [(own, scene_for_seat(encounter, own)) for own in encounter.creatures.values() if own.is_player]
    for own, scene in scenes:
        assert seat_view(scene, own) == seat_view(encounter, own)
    return sum(scene is not encounter for _, scene in scenes)


@pytest.mark.parametrize("opening", ["start", "infiltrate"])
@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_whatever_happens(rules, mapped, opening):
    game, random, taken = crowded_scene(3, rules, mapped), Random(rules), 0
    if not game.table.run(opening).ok:
        game.do("start")
    for _ in range(80):
        taken += shortcuts_taken(game.encounter)
        game.table.run(likely_line(random, game.encounter))
    assert taken


@pytest.mark.parametrize("opening", ["start", "infiltrate"])
def test_with_reactions_and_spells_in_and_out_of_silence(opening):
    party = [one.model_dump(mode="json", exclude_defaults=True) for one in ready_made_party(9, "dnd2014")]
    creatures = [one | {"side": "party", "at": f"B{row}"} for row, one in enumerate(party, 1)]
    scene = {"light": "dark", "creatures": [*creatures, {"base": "Ogre", "at": "S2"}], "map": {"size": [20, 6]}}
    game = play(json.dumps(scene), opening)
    for line in (*["next"] * 5, "zone fog 5 at K2", *["next"] * 5, "zone silence 20 at B2", *["next"] * 5):
        assert shortcuts_taken(game.encounter) or game.encounter.fixtures.zones
        game.do(line)
