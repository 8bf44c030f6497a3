from random import Random

import pytest
from random_play import crowded_scene, likely_line

from ambuscade import commands
from ambuscade.rules.moves import legal_moves
from ambuscade.rulesets import RULE_SETS


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_legal_move_is_accepted_as_a_typed_line(rules, mapped):
    game, random, kinds = crowded_scene(3, rules, mapped, "app"), Random(3), set()
    game.table.run("start")
    for _ in range(12):
        encounter = game.encounter
        for move in legal_moves(encounter, encounter.current) if encounter.current and not encounter.pending else ():
            kinds.add(type(move).__name__)
            assert commands.run(encounter, commands.line_of(move), Random(0), game.table.bestiary).rulings
        game.table.run(likely_line(random, encounter))
    assert {"UseAction", "Dash", "Dodge"} <= kinds
