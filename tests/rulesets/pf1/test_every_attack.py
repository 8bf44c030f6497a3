"""Whatever a built-in Pathfinder creature can do to a foe, it does here."""

from random import Random

from pathfinder import melee

from ambuscade import commands
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.records import replace
from ambuscade.model.words import quoted

DUMMY = "Ann, side: party, npc: true, hp: 9000, ac: 1, cmd: 1, size: fine, type: humanoid"
bestiary = BuiltIn()


def used(encounter, action):
    """The rows of its result, which is then applied."""
    aim = " on Ann" * (action.reach != "self" and not action.summons)
    for line in ("dice attack Foe=14", "total save Ann=1", f"use Foe {quoted(action.name)}{aim}"):
        encounter = commands.run(encounter, line, Random(1), bestiary).encounter
    if rows := encounter.result.rows:
        assert not commands.run(encounter, "apply", Random(1), bestiary).encounter.result.rows
    return rows


def test_every_attack_and_special_attack_of_every_creature_is_used():
    start, attacks = melee("Foe", DUMMY).encounter, 0
    foe = start.named("Foe")
    for sheet in bestiary.all("pf1"):
        encounter = replace(start, creatures=start.creatures | {foe.id: replace(foe, sheet=sheet)})
        for action in sheet.actions:
            if action.is_bare or (action.kind == "trait" and not action.is_harmful) or action.name == "Sneak Attack":
                continue
            rows, where = used(encounter, action), (sheet.name, action.name)
            attacks += action.is_attack
            if action.is_attack:
                assert rows[0].outcome in ("hit", "critical"), where
            if action.parts and rows[0].lands:
                assert rows[0].damage or rows[0].losses, where
            assert len(rows) >= max(
                action.is_harmful, *(sum(use.times for use in one) for one in action.routines[:1]), 0
            ), where
    assert attacks > 650
