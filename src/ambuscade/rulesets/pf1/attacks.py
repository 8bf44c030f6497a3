"""Pathfinder's attacks and saves."""

from ambuscade.model.rolls import Roll
from ambuscade.rules.combat.d20 import D20Attacks


class PathfinderAttacks(D20Attacks):
    def passes(self, roll: Roll, dc: int) -> bool:
        return roll.natural == 20 or (roll.natural != 1 and roll.total >= dc)
