"""Pathfinder's natural healing."""

from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.setting import RestKind
from ambuscade.rules.combat.hit_points import heal, life_by_hit_points, set_life
from ambuscade.rules.effects.durations import apply_effect, end_effects, lower_level
from ambuscade.rules.step import Step


class NaturalHealing:
    has_hit_dice = False
    least_from_a_hit_die = 0

    def recover(self, step: Step, creature: Creature, kind: RestKind) -> None:
        """Each hour heals a point of nonlethal damage for each level, and a night's sleep a hit point for each.

        A night also heals a point of damage to each ability, and ends fatigue.
        """
        level, hours = creature.sheet.level or 1, 8 if kind == "long" else 1
        creature = step.change_health(creature, nonlethal=max(0, creature.health.nonlethal - level * hours))
        if kind == "long" and creature.health.wounds:
            heal(step, creature, level)
        end_effects(step, creature, lambda one: "fatigued" in one.names and kind == "long", "rest")
        if end_effects(step, creature, lambda one: "exhausted" in one.names, "rest") and kind == "short":
            apply_effect(step, creature, ActiveEffect("fatigued"))
        for name in ABILITY_NAMES.values() if kind == "long" else ():
            lower_level(step, creature, f"{name.casefold()}-damage")
        if creature.health.life == "knocked-out":
            set_life(step, creature, life_by_hit_points(step.encounter, step.now(creature)))
