"""Fights of random legal moves and random rulings, between random creatures and the ready-made party."""

from random import Random

import pytest
from playing import play

from ambuscade.commands import line_of
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.rulings import OFFERS
from ambuscade.rules.combat.actions import Disengage, Dodge, Escape, Help, Maneuver
from ambuscade.rules.combat.answers import Accept, Decline
from ambuscade.rules.combat.results import changing
from ambuscade.rules.combat.results.applying import Apply, Drop
from ambuscade.rules.combat.saves import RollSave
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.moves import is_legal, legal_of
from ambuscade.wording.combat.rows import row_reasons, row_reminders

PARTY = """
  - {name: Ann, side: party, level: 9, hp: 90, ac: 17, slots: {1: 3, 2: 2}, at: E2,
     features: [rage, reckless-attack, extra-attack, divine-smite, second-wind, action-surge, relentless],
     actions: [{name: Axe, attack: 8, damage: 1d12+4 slashing}]}
  - {name: Bo, side: party, level: 9, hp: 60, ac: 15, at: E3,
     features: [sneak-attack, evasion, uncanny-dodge, bardic-inspiration, lucky],
     actions: [{name: Bow, attack: 8, reach: range 80/320 ft, damage: 1d6+4 piercing}]}
  - {name: Cy, side: party, level: 9, hp: 50, ac: 13, slots: {1: 4, 2: 3, 3: 3, 5: 1}, at: F4,
     spells: [shield, hellish rebuke, bless, sleep, scorching ray, hold monster, web, fireball,
       conjure animals, cure wounds]}
"""


def opened(chance):
    rules = chance.choice(("dnd2014", "dnd2024"))
    options = {"player_dice": chance.choice(("app", "ask")), "apply": chance.choice(("ask", "ask", "auto"))}
    foes = zip(chance.sample(BuiltIn().all(rules), 2), ("B2", "G1"), strict=True)
    creatures = PARTY + "".join(f'  - {{base: "{sheet.name}", at: {at}}}\n' for sheet, at in foes)
    return play(f"rules: {rules}\noptions: {options}\nmap: {{size: [12, 8]}}\ncreatures:{creatures}", "start")


def moves_now(encounter, chance):
    for kind in (UseAction, CastSpell, chance.choice((Dodge, Disengage, Help, Maneuver, Escape))):
        yield from legal_of(kind, encounter, encounter.current)
    rulings = [Apply()] * 40 + [Drop()]
    for prompt in encounter.prompts:
        creature = encounter.creatures[prompt.creature]
        answers = (
            [Accept(creature, prompt), Decline(creature, prompt)] if prompt.kind in OFFERS else [RollSave(creature)]
        )
        rulings += answers * 40
    for row in encounter.result.rows:
        rulings += [changing.RuleOutcome(row.number, outcome) for outcome in ("miss", "critical", "passed", "failed")]
        rulings += [changing.RuleCover(row.number, "half"), changing.RuleAmount(row.number, 3)]
        rulings += [changing.UseRealDie(row.number, faces=(20,)), changing.RuleKnockout(row.number)]
    yield from (move for move in rulings if is_legal(encounter, move))


def fight_at_random(seed, steps):
    chance = Random(seed)
    game = opened(chance)
    for _ in range(steps):
        encounter = game.encounter
        if encounter.pending or not encounter.current:
            game.do("roll" if encounter.pending else "undo")
            continue
        moves = list(moves_now(encounter, chance))
        game.do(line_of(chance.choice(moves)) if moves and chance.random() < 0.85 else "next")
        encounter = game.encounter
        for row in encounter.result.rows:
            assert row.damage >= 0 and all(row_reasons(encounter, row) + row_reminders(row))
            assert (row.outcome == "waiting") == any(
                p.kind == "save" and p.row == row.number for p in encounter.prompts
            )
        for creature in encounter.creatures.values():
            assert 0 <= creature.hp <= creature.max_hp
            assert all(encounter.creatures[one.source].concentration for one in creature.effects if one.concentration)
        assert all(encounter.result.row(prompt.row) for prompt in encounter.prompts if prompt.row)


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_move_is_accepted_and_leaves_the_fight_sound(seed):
    fight_at_random(seed, 40)
