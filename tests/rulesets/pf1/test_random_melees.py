"""Random legal moves and rulings, between the ready-made party and random creatures."""

from random import Random

import pytest
from rehearsing import game_of, party

from ambuscade.commands import line_of
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.rulings import OFFERS
from ambuscade.model.square import Square
from ambuscade.rules.combat.actions import Disengage, Dodge, Escape, Maneuver
from ambuscade.rules.combat.answers import Accept, Decline
from ambuscade.rules.combat.results import changing
from ambuscade.rules.combat.results.applying import Apply, Drop
from ambuscade.rules.combat.saves import RollSave
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.movement.moves import StandUp, Walk
from ambuscade.rules.moves import is_legal, legal_of
from ambuscade.rules.turns.actions import Run
from ambuscade.views.gm.result import result_of


def moves_now(encounter, chance):
    creature = encounter.current
    kinds = UseAction, UseAction, CastSpell, Maneuver, chance.choice((Dodge, Disengage, Run, Escape, StandUp))
    yield from legal_of(chance.choice(kinds), encounter, creature)
    others = [Walk(creature, Square(chance.randrange(12), chance.randrange(9))), Drop(), *[Apply()] * 20]
    for prompt in encounter.prompts:
        asked = encounter.creatures[prompt.creature]
        others += ([Accept(asked, prompt), Decline(asked, prompt)] if prompt.kind in OFFERS else [RollSave(asked)]) * 20
    for row in encounter.result.rows:
        others += [changing.RuleOutcome(row.number, outcome) for outcome in ("miss", "hit", "critical", "failed")]
        others += [changing.RuleCover(row.number, "half"), changing.RuleAmount(row.number, 3), Drop(row.number)]
    yield from (move for move in others if is_legal(encounter, move))


def fight_at_random(seed, steps):
    chance = Random(seed)
    options = {"player_dice": chance.choice(("app", "ask")), "apply": chance.choice(("ask", "ask", "auto"))}
    sheets = chance.sample([one for one in BuiltIn().all("pf1") if one.size != "colossal"], 2)
    foes = [{"base": sheet.name, "at": at} for sheet, at in zip(sheets, ("A1", "G1"), strict=True)]
    heroes = party(10, "pf1", ["E2", "E3", "F5", "B7"])
    game = game_of(*heroes, *foes, rules="pf1", options=options, map={"size": [12, 9]})
    game.do("start")
    for _ in range(steps):
        encounter = game.encounter
        if encounter.pending or not encounter.current:
            game.do("roll" if encounter.pending else "undo")
            continue
        moves = list(moves_now(encounter, chance))
        game.do(line_of(chance.choice(moves)) if moves and chance.random() < 0.85 else "next")
        encounter, result = game.encounter, game.encounter.result
        assert bool(result_of(encounter)) == bool(result.rows and not encounter.pending)
        for row in result.rows:
            assert row.damage >= 0 and row.number > (row.follows or 0)
            assert (row.outcome == "waiting") == any(
                p.kind == "save" and p.row == row.number for p in encounter.prompts
            )
        assert all(result.row(prompt.row) for prompt in encounter.prompts if prompt.row)
        for creature in encounter.living:
            held = [
                one
                for one in encounter.living
                for effect in one.effects
                if effect.source == creature.id
                if "grappled" in effect.names and not effect.magical
            ]
            assert creature.hp <= creature.max_hp and creature.is_under("grappling") == bool(held)


@pytest.mark.parametrize("seed", range(4))
def test_the_result_and_the_holds_stay_in_step(seed):
    fight_at_random(seed, 60)
