"""How a creature moves, and how far it still can."""

from typing import TYPE_CHECKING, Literal

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Turn
from ambuscade.model.square import side_of
from ambuscade.rules.effects.modifiers import has_special, speed_of
from ambuscade.rules.movement.dragging import is_burdened
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_single_action

if TYPE_CHECKING:
    from ambuscade.geometry.gait import Gait

Mode = Literal["walk", "fly", "swim", "climb"]

FREE_STEP = 5
"""The feet that a creature with a single action can move without spending it."""


def mode_of(encounter: Encounter, creature: Creature) -> Mode:
    """How it moves unless it is told otherwise. It flies if it is in the air, or if flying is no slower."""
    if not creature.effects and not creature.sheet.speeds:
        return "walk"
    if creature.is_under("swimming"):
        return "swim"
    if creature.is_under("climbing"):
        return "climb"
    flies = 0 if creature.is_under("prone") else speed_of(encounter, creature, "fly")
    if flies and (creature.height or flies >= speed_of(encounter, creature)):
        return "fly"
    return "climb" if creature.height and speed_of(encounter, creature, "climb") else "walk"


def speed_in_use(encounter: Encounter, creature: Creature, mode: Mode | None = None) -> int:
    """Anyone can swim or climb, on its walking speed."""
    return speed_of(encounter, creature, mode or mode_of(encounter, creature)) or speed_of(encounter, creature)


def gait_of(encounter: Encounter, creature: Creature, mode: Mode | None = None) -> "Gait":
    from ambuscade.geometry.gait import Gait

    mode, side = mode or mode_of(encounter, creature), side_of(creature.sheet.size)
    if side > 1 and creature.at:
        # One that was put where it cannot even squeeze must still be able to get out.
        side = min(side, require_ground(encounter).side_at(creature.at, side) + 1)
    is_at_home = mode != "walk" and speed_of(encounter, creature, mode) > 0
    return Gait(
        side,
        ignores_ground=is_at_home or has_special(encounter, creature, "ignores-difficult-ground"),
        laboured=is_burdened(encounter, creature) or (creature.is_under("prone") if mode == "walk" else not is_at_home),
        compounds=rules_of(encounter).movement.costs_compound,
        secret_doors=creature.side != PARTY,
    )


def movement_left(
    encounter: Encounter, creature: Creature, turn: Turn | None = None, mode: Mode | None = None
) -> int | None:
    """Feet left in this turn, or None before turns begin. A seat passes the turn that it was last shown."""
    turn = turn or encounter.turn
    if not turn:
        return None
    if turn.creature != creature.id:
        return speed_in_use(encounter, creature, mode) if has_readied_move(turn, creature) else 0
    return rules_of(encounter).economy.feet_left(encounter, creature, turn, speed_in_use(encounter, creature, mode))


def has_readied_move(turn: Turn | None, creature: Creature) -> bool:
    return turn is not None and turn.readied and turn.reacting == creature.id


def spend_movement(step: Step, creature: Creature, feet: int) -> None:
    turn = step.encounter.turn
    if not turn or turn.creature != creature.id:
        return
    is_more_than_a_step = turn.feet_moved <= FREE_STEP < turn.feet_moved + feet
    if is_more_than_a_step and not turn.dashes and has_single_action(step.encounter, creature):
        step.change_turn(actions=max(0, turn.actions - 1))
    step.change_turn(feet_moved=turn.feet_moved + feet)
