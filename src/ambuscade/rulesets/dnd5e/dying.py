"""Hit points stop at 0. A monster dies there, and a character makes death saves."""

from collections.abc import Iterable
from dataclasses import dataclass

from ambuscade.model.creature import Creature, Health, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Terms
from ambuscade.model.rulings import Prompt
from ambuscade.rules.effects.figures import Situation, applying, terms_from

DEATH_SAVES = 3
DEATH_SAVE_DC = 10
CONCENTRATION_DC = 10


@dataclass(frozen=True)
class DeathSaves:
    knocked_out_hp: int = 0
    highest_concentration_dc: int | None = None
    stops_at_zero = True

    def hurt(self, creature: Creature, amount: int, *, critical: bool, knockout: bool) -> Health:
        health, most, had = creature.health, creature.max_hp or 0, creature.hp or 0
        if amount < had:
            return replace(health, wounds=health.wounds + amount)
        health = replace(health, wounds=most - (self.knocked_out_hp if knockout and had else 0))
        if knockout and (had or not creature.is_player):
            return replace(health, life="knocked-out")
        if not creature.is_player or amount - had >= most:
            return replace(health, life="dead")
        return replace(health, life="dying") if had else _failed(health, 2 if critical else 1)

    def life(self, creature: Creature) -> Life:
        return "up" if (creature.hp or 0) > 0 else "dying" if creature.is_player else "dead"

    def states(self, creature: Creature) -> Iterable[str]:
        return ()

    def prompt(self, creature: Creature) -> Prompt:
        return Prompt("death-save", creature.id, DEATH_SAVE_DC)

    def terms(self, encounter: Encounter, creature: Creature) -> Terms:
        return terms_from(
            encounter, 0, applying(encounter, creature, "save", Situation(facts=frozenset(["death-save"])))
        )

    def passes(self, roll: Roll, dc: int) -> bool:
        return _face_of(roll) == 20 or (_face_of(roll) != 1 and roll.total >= dc)

    def after_roll(self, creature: Creature, roll: Roll, *, passed: bool) -> Health:
        health = creature.health
        if _face_of(roll) == 20:
            return replace(health, wounds=max(0, health.wounds - 1), life="up")
        if not passed:
            return _failed(health, 2 if _face_of(roll) == 1 else 1)
        passes = health.saves_passed + 1
        return replace(health, saves_passed=passes, life="stable" if passes >= DEATH_SAVES else "dying")

    def concentration_dc(self, amount: int) -> int | None:
        dc = max(CONCENTRATION_DC, amount // 2)
        return min(dc, self.highest_concentration_dc or dc)


def _failed(health: Health, failures: int) -> Health:
    failed = min(DEATH_SAVES, health.saves_failed + failures)
    return replace(health, saves_failed=failed, life="dead" if failed == DEATH_SAVES else "dying")


def _face_of(roll: Roll) -> int | None:
    """A death save has no bonus of its own, so a total that was called out tells the face, unless a die was added."""
    return roll.natural or (None if roll.terms.bonus_dice else roll.total - roll.terms.modifier)
