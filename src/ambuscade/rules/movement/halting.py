"""A walk that is taken a step at a time, and ends at a locked door, a find, a trap or a zone that strikes."""

from collections.abc import Callable, Collection

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.square import Square
from ambuscade.rules.areas.zones import would_be_struck
from ambuscade.rules.movement.events import Halt
from ambuscade.rules.movement.routes import traps_known_to
from ambuscade.rules.movement.space import require_ground, require_placed, standing_on
from ambuscade.rules.movement.speeds import Mode, gait_of, mode_of, movement_left
from ambuscade.rules.movement.walking import barrier, walk
from ambuscade.rules.secrets.finding import notice_secrets
from ambuscade.rules.secrets.traps import spring, traps_under
from ambuscade.rules.step import Step


def advance(
    step: Step,
    creature: Creature,
    squares: tuple[Square, ...],
    *,
    mode: Mode | None = None,
    chosen: Collection[Square] = (),
    makes_contact: Callable[[Step], bool] | None = None,
) -> Halt | None:
    """Walks until something stops it, and gives what. It steps on a trap that it knows of only on a `chosen` square."""
    free = require_placed(step.now(creature))
    halt = Halt.FIND if notice_secrets(step, step.now(creature)) else None
    for square in squares:
        if halt:
            break
        halt = step_to(step, creature, square, mode=mode, is_chosen=square in chosen)
        if not halt and makes_contact and makes_contact(step):
            halt = Halt.CONTACT
        encounter, at = step.encounter, require_placed(step.now(creature))
        if not standing_on(require_ground(encounter), encounter.living, creature, at):
            free = at
    if halt:
        # It cannot stay on a square that it was only passing through.
        step.change(creature, at=free)
    return halt


def step_to(
    step: Step, creature: Creature, square: Square, *, mode: Mode | None = None, is_chosen: bool = False
) -> Halt | None:
    """One step, which may be onto an ally's square. Gives why the walk must end, whether or not the step was taken."""
    encounter, creature = step.encounter, step.now(creature)
    here, mode = require_placed(creature), mode or mode_of(encounter, creature)
    if halt := barrier(step, creature, here, square):
        return halt
    if (turn := encounter.turn) and turn.creature == creature.id and encounter.fixtures.zones:
        # A player's walk is planned without the difficult ground that the party has not seen.
        (feet,), _ = require_ground(encounter).costs(
            here, (square,), turn.diagonals, gait_of(encounter, creature, mode)
        )
        if feet > (movement_left(encounter, creature, mode=mode) or 0):
            return Halt.NO_MOVEMENT_LEFT
    traps = traps_under(encounter, creature, square) if is_chosen or mode != "fly" else []
    if not is_chosen and traps:
        if creature.side != PARTY:
            traps = []
        elif any(trap in traps for trap in traps_known_to(encounter, creature)):
            return Halt.TRAP_AHEAD
    is_struck = would_be_struck(encounter, creature, square)
    walk(step, creature, (square,), mode)
    for trap in traps:
        spring(step, trap)
    if traps:
        return Halt.TRAP_SPRUNG
    return Halt.FIND if notice_secrets(step, step.now(creature)) else Halt.ZONE if is_struck else None
