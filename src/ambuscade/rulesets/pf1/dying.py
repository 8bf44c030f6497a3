"""Disabled at 0, dying below it, and dead at minus the Constitution score. Nonlethal damage is counted apart."""

from collections.abc import Iterable

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature, Health, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Terms
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import slug
from ambuscade.rules.effects.figures import Situation, score_change, tally
from ambuscade.rulesets.pf1.armour import modifier_of

STABILIZE_DC = 10
_ALONE = Encounter(rules="pf1")


def is_unliving(creature: Creature) -> bool:
    """It is destroyed at 0 hit points."""
    return not creature.sheet.con or creature.sheet.is_a("undead", "construct")


def regeneration_of(creature: Creature) -> Action | None:
    return next((one for one in creature.sheet.actions if one.heal and slug(one.name) == "regeneration"), None)


def has_mortal_wounds(creature: Creature) -> bool:
    if is_unliving(creature):
        return (creature.hp or 0) <= 0
    con = tally(_ALONE, creature, "score", creature.sheet.con, Situation("con")).total
    return (creature.hp or 0) <= -max(1, con)


def is_disabled(creature: Creature) -> bool:
    """On its feet, with no hit points."""
    return creature.hp is not None and creature.hp <= 0 and not creature.is_fallen


class NegativeHitPoints:
    stops_at_zero = False

    def hurt(self, creature: Creature, amount: int, *, critical: bool, knockout: bool) -> Health:
        """Nonlethal damage past its maximum hit points is lethal."""
        health = creature.health
        if knockout and is_unliving(creature):
            return health
        nonlethal = max(0, min(amount, (creature.max_hp or 0) - health.nonlethal)) if knockout else 0
        health = replace(health, nonlethal=health.nonlethal + nonlethal, wounds=health.wounds + amount - nonlethal)
        if nonlethal == amount and creature.is_fallen:
            return health
        return replace(health, life=self.life(replace(creature, health=health)))

    def life(self, creature: Creature) -> Life:
        """Whether one that regenerates has died is for `upkeep` to say."""
        hp, nonlethal = creature.hp or 0, creature.health.nonlethal
        if hp < 0 and regeneration_of(creature):
            return "knocked-out"
        if hp <= 0 and has_mortal_wounds(creature):
            return "dead"
        if hp < 0 and (nonlethal or not (creature.has("ferocity") or creature.has("diehard"))):
            return "dying"
        return "knocked-out" if nonlethal > max(0, hp) else "up"

    def states(self, creature: Creature) -> Iterable[str]:
        if is_disabled(creature):
            yield "staggered" if creature.has("ferocity") or creature.has("diehard") else "disabled"
        elif creature.hp == creature.health.nonlethal:
            yield "staggered"

    def prompt(self, creature: Creature) -> Prompt:
        return Prompt("stabilize", creature.id, STABILIZE_DC)

    def terms(self, encounter: Encounter, creature: Creature) -> Terms:
        changes = score_change(encounter, creature, "con")
        own = modifier_of(creature.sheet.con) + min(0, creature.hp or 0)
        return Terms(own + sum(term.amount for term in changes), reasons=changes)

    def passes(self, roll: Roll, dc: int) -> bool:
        return roll.natural == 20 or roll.total >= dc

    def after_roll(self, creature: Creature, roll: Roll, *, passed: bool) -> Health:
        if passed:
            return replace(creature.health, life="stable")
        return self.hurt(creature, 1, critical=False, knockout=False)

    def concentration_dc(self, amount: int) -> int | None:
        return None
