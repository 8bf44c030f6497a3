"""Rolls that were made at the table, and typed in."""

from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.rolls import Supplied
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.step import Step

MOST_FACES = 3
KEPT_EACH = 20
TOTALS = range(-100, 201)


def supply(step: Step, roll: Supplied, *, by_gm: bool) -> None:
    """Kept first in, first out. In a preview, the GM's roll takes the place of the one that is shown."""
    encounter, pending = step.encounter, step.encounter.pending
    _require_possible(roll)
    queue = list(encounter.supplied)
    same = [index for index, kept in enumerate(queue) if (kept.creature, kept.check) == (roll.creature, roll.check)]
    asked = pending and any((one.creature, one.check) == (roll.creature, roll.check) for one in pending.wanted)
    if same and by_gm and pending and pending.preview and not asked:
        queue[same[0]] = roll
    elif len(same) >= KEPT_EACH:
        raise OpenRefusal(f"{KEPT_EACH} rolls of that kind are already kept, which is the limit.")
    elif len(queue) >= limits.SUPPLIED_ROLLS:
        raise Refusal(f"{limits.SUPPLIED_ROLLS:,} rolls are already kept. Drop them with `forget`.")
    else:
        queue.append(roll)
    step.set(supplied=tuple(queue))
    if not pending:
        name = encounter.creatures[roll.creature].name
        step.rule(f"Kept for {name}'s next {check_name(encounter, roll.check)}: {described(roll)}.")


def described(roll: Supplied) -> str:
    return f"a total of {roll.total}" if roll.total is not None else f"rolled {' and '.join(map(str, roll.faces))}"


def _require_possible(roll: Supplied) -> None:
    sides = 4 if roll.check == "direction" else 20
    bare = roll.check in ("direction", "tiebreak") and roll.total is not None
    for face in [roll.total or 0] if bare else roll.faces:
        if not 1 <= face <= sides:
            advice = "" if bare else " For a total with its modifiers, use `total`."
            raise OpenRefusal(f"A d{sides} cannot show {face}.{advice}")
    if len(roll.faces) > MOST_FACES:
        raise OpenRefusal("Give one face, or two for advantage or disadvantage.")
    if roll.total is not None and roll.total not in TOTALS:
        raise OpenRefusal(f"A total runs from {TOTALS[0]} to {TOTALS[-1]}.")


def roll_for(step: Step, creatures: list[Creature]) -> None:
    """Rolls what these creatures are asked for, while the table waits on for the others."""
    pending, rollers = step.encounter.pending, {creature.id for creature in creatures}
    asked = [wanted for wanted in (pending.wanted if pending else ()) if wanted.creature in rollers]
    if not asked:
        raise OpenRefusal(f"No roll is asked of {creatures[0].name}.")
    for wanted in asked:
        faces = tuple(step.dice.randint(1, wanted.terms.sides) for _ in range(2 if wanted.terms.edge else 1))
        supply(step, Supplied(wanted.creature, wanted.check, faces=faces), by_gm=False)


def forget(step: Step, creatures: list[Creature]) -> None:
    owners = {creature.id for creature in creatures}
    kept = tuple(roll for roll in step.encounter.supplied if roll.creature not in owners)
    if len(kept) == len(step.encounter.supplied):
        raise Refusal("No such roll is kept.")
    step.set(supplied=kept)
    step.rule("The rolls that were kept are forgotten.")
