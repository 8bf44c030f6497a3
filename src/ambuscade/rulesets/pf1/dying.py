"""Disabled at 0, dying below it, and dead at minus the Constitution score. Nonlethal damage is counted apart."""

from collections.abc import Iterable

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import Creature, Health, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Terms
from ambuscade.model.rulings import Prompt

STABILIZE_DC = 10


class NegativeHitPoints:
    stops_at_zero = False

    def hurt(self, creature: Creature, amount: int, *, critical: bool, knockout: bool) -> Health:
        """Nonlethal damage past its maximum hit points is lethal."""
        health = creature.health
        nonlethal = max(0, min(amount, (creature.max_hp or 0) - health.nonlethal)) if knockout else 0
        health = replace(health, nonlethal=health.nonlethal + nonlethal, wounds=health.wounds + amount - nonlethal)
        if nonlethal == amount and creature.is_fallen:
            return health
        return replace(health, life=self.life(replace(creature, health=health)))

    def life(self, creature: Creature) -> Life:
        hp = creature.hp or 0
        if hp < 0:
            return "dead" if hp <= -creature.sheet.con else "dying"
        return "knocked-out" if creature.health.nonlethal > hp else "up"

    def states(self, creature: Creature) -> Iterable[str]:
        if creature.hp == creature.health.nonlethal:
            yield "staggered" if creature.health.nonlethal else "disabled"

    def prompt(self, creature: Creature) -> Prompt:
        return Prompt("stabilize", creature.id, STABILIZE_DC)

    def terms(self, encounter: Encounter, creature: Creature) -> Terms:
        return Terms(ability_modifier(creature.sheet.con) + min(0, creature.hp or 0))

    def passes(self, roll: Roll, dc: int) -> bool:
        return roll.natural == 20 or roll.total >= dc

    def after_roll(self, creature: Creature, roll: Roll, *, passed: bool) -> Health:
        if passed:
            return replace(creature.health, life="stable")
        return self.hurt(creature, 1, critical=False, knockout=False)

    def concentration_dc(self, amount: int) -> int | None:
        return None
