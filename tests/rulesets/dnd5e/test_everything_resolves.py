"""Every action of every built-in creature, and every spell, is used, applied and undone."""

import pytest
from playing import play

from ambuscade.content.bestiary import BuiltIn
from ambuscade.content.spells import BuiltInSpells
from ambuscade.model.words import quoted
from ambuscade.rules.combat.using.aims import Aim, strikes_of
from ambuscade.rules.combat.using.repertoire import actions_of

EDITIONS = ("dnd2014", "dnd2024")
ARENA = """
rules: {rules}
map: {{size: [12, 8]}}
creatures:
  - {{name: Dummy, side: party, type: Medium humanoid, hp: 5000, wounds: 100, ac: 1, at: E2}}
  - {{name: Caster, level: 17, hp: 200, wounds: 50, spell_dc: 40, spell_attack: 40, at: F2}}
"""


def used_and_undone(game, line):
    """The encounter after the action has landed, and its rows."""
    before, steps = game.encounter, 1
    game.do(line)
    rows = game.encounter.result.rows
    if rows:
        game.do("apply")
        steps += 1
    after = game.encounter
    game.do(*["undo"] * steps)
    assert game.encounter == before, line
    return after, rows


def assert_it_landed(before, after, rows, line):
    dummy, was = after.named("Dummy"), before.named("Dummy")
    own = [row for row in rows if row.target == dummy.id]
    labels = {effect.label for effect in dummy.effects}
    if not dummy.is_dead and not any(effect.rule and effect.rule.gives for effect in dummy.effects):
        assert dummy.hp == was.hp - sum(row.damage for row in own) + min(100, sum(row.healing for row in own)), line
    assert dummy.is_dead or all(effect.name in labels for row in own[-1:] for effect in row.effects), line


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_action_of_every_creature(rules):
    game = play(ARENA.format(rules=rules), "remove Caster", "start")
    counted = resolved = 0
    for sheet in BuiltIn().all(rules):
        game.do(f"add {quoted(sheet.name)} at=A1 name=It")
        before = game.encounter
        creature, dummy = before.named("It"), before.named("Dummy")
        for action in actions_of(before, creature):
            if action.kind == "trait" and not action.trigger:
                continue
            line = f'use It "{action.name}" on Dummy'
            after, rows = used_and_undone(game, line)
            assert_it_landed(before, after, rows, f"{sheet.name}: {line}")
            steps = [strike.action for strike in strikes_of(before, creature, action, Aim((dummy,)))]
            if any((step.is_attack or step.save) and not step.zone for step in steps):
                assert rows, f"{sheet.name}: {line}"
            if action.kind != "trait":
                counted, resolved = counted + 1, resolved + any(not step.is_bare for step in steps)
        game.do("undo")
    print(f"{rules}: {resolved} of {counted} actions resolve by themselves")
    assert resolved / counted >= 0.9


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_spell(rules):
    game = play(ARENA.format(rules=rules), "total initiative Caster=20 Dummy=1", "start")
    before = game.encounter
    for spell in BuiltInSpells().all(rules):
        action = spell.action
        aim = "at H2" if action.teleport else "on Dummy"
        line = f'cast Caster "{spell.name}" {aim} {"level 9" if spell.level else ""}'
        after, rows = used_and_undone(game, line)
        assert_it_landed(before, after, rows, line)
        took_no_hold = rows and action.effects and not (action.area or action.again or any(row.effects for row in rows))
        assert bool(after.named("Caster").concentration) == (spell.concentration and not took_no_hold), line
        assert bool(after.fixtures.zones) == bool(action.zone), line
        assert (len(after.creatures) > 2) == bool(action.summons), line
        if (action.is_attack or action.save or action.heal) and not action.zone:
            assert rows, line
