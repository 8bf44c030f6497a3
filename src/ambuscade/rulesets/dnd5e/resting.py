"""5e's rests."""

from dataclasses import dataclass

from ambuscade.model.creature import Creature
from ambuscade.model.resources import Spent
from ambuscade.model.setting import RestKind
from ambuscade.rules.combat.hit_points import heal
from ambuscade.rules.combat.using.uses import after_short_rest
from ambuscade.rules.dungeon.resting import hit_dice_of
from ambuscade.rules.effects.bearing import sheet_actions
from ambuscade.rules.effects.durations import lower_level
from ambuscade.rules.step import Step


@dataclass(frozen=True)
class ShortAndLongRests:
    """A long rest gives back that share of a character's hit dice, and at least one."""

    hit_dice_regained: float
    least_from_a_hit_die: int
    has_hit_dice = True

    def recover(self, step: Step, creature: Creature, kind: RestKind) -> None:
        if kind == "short":
            actions = sheet_actions(step.encounter, creature)
            step.change(creature, spent=after_short_rest(creature.sheet, actions, creature.spent))
            return
        step.change(creature, spent=Spent())
        lower_level(step, creature, "exhaustion")
        regained = max(1, int(len(hit_dice_of(creature.sheet)) * self.hit_dice_regained))
        spent = max(0, creature.health.hit_dice_spent - regained)
        creature = step.change_health(creature, hit_dice_spent=spent, temp_hp=0, max_hp_lost=0)
        if creature.health.wounds:
            heal(step, creature, creature.health.wounds)
