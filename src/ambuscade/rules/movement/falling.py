"""A flier that can no longer keep itself up falls."""

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.results.rolling import strike
from ambuscade.rules.effects.figures import tally
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.events import Falls
from ambuscade.rules.step import Step

FEET_A_DIE = 10
MOST_DICE = 20


def let_fliers_fall(step: Step) -> None:
    """The damage waits in the result, where the GM can drop it. One that was only put on a ledge stays there."""
    for creature in [one for one in step.encounter.creatures.values() if one.height]:
        was = step.before.creatures.get(creature.id)
        if was and _is_held_up(step.before, was) and not _is_held_up(step.encounter, creature):
            step.emit(Falls(creature, creature.height), "onlookers")
            fallen, dice = step.change(creature, height=0), min(MOST_DICE, creature.height // FEET_A_DIE)
            if dice and not fallen.is_dead:
                effects = () if fallen.is_under("prone") else (Effect(name="prone"),)
                fall = Action(name="The fall", damage=f"{dice}d6 bludgeoning", effects=effects)
                strike(step, fall, [fallen])


def _is_held_up(encounter: Encounter, creature: Creature) -> bool:
    """By a spell, by its wings, or by hovering, which is taken of any flier that cannot be knocked prone."""
    if creature.is_dead:
        return False
    if not creature.sheet.speeds.get("fly"):
        return tally(encounter, creature, "fly", 0).total > 0
    hovers = "prone" in creature.sheet.condition_immunities
    return hovers or (speed_of(encounter, creature, "fly") > 0 and not creature.is_under("prone"))
