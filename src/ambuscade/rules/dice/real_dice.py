"""Rolls that were made at the table, and typed in."""

from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula, throw
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.rolls import Check, Supplied
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dice.events import RollKept, RollsForgotten
from ambuscade.rules.step import Step

MOST_FACES = 3
KEPT_EACH = 20
TOTALS = range(-100, 201)
_BARE_DICE: dict[Check, int] = {"direction": 4, "tiebreak": 20, "recharge": 6, "miss-chance": 100}
"""Those that have no modifier, by their sides."""


def is_waited_for(encounter: Encounter, roll: Supplied) -> bool:
    wanted = encounter.pending.wanted if encounter.pending else ()
    return any((one.creature, one.check) == (roll.creature, roll.check) for one in wanted)


def supply(step: Step, roll: Supplied, *, by_gm: bool) -> None:
    """Kept first in, first out. In a preview, the GM's roll takes the place of the one that is shown."""
    encounter, pending = step.encounter, step.encounter.pending
    require_possible(roll)
    queue = list(encounter.supplied)
    same = [index for index, kept in enumerate(queue) if (kept.creature, kept.check) == (roll.creature, roll.check)]
    if same and by_gm and pending and pending.preview and not is_waited_for(encounter, roll):
        queue[same[0]] = roll
    elif len(same) >= KEPT_EACH and not is_waited_for(encounter, roll):
        raise OpenRefusal(f"{KEPT_EACH} rolls of that kind are already kept, which is the limit.")
    elif len(queue) >= limits.SUPPLIED_ROLLS:
        raise Refusal(f"{limits.SUPPLIED_ROLLS:,} rolls are already kept. Drop them with `forget`.")
    else:
        queue.append(roll)
    step.set(supplied=tuple(queue))
    if not pending:
        step.emit(RollKept(encounter.creatures[roll.creature], roll, check_name(encounter, roll.check)))


def require_possible(roll: Supplied) -> None:
    if roll.check == "damage":
        if len(roll.faces) > limits.DICE or not all(1 <= face <= limits.DIE_SIDES for face in roll.faces):
            raise OpenRefusal(f"Give {limits.DICE} faces at most, each from 1 to {limits.DIE_SIDES}.")
        if not 0 <= (roll.total or 0) <= limits.NUMBER:
            raise OpenRefusal(f"Damage and healing run from 0 to {limits.NUMBER:,}.")
        return
    sides, bare = _BARE_DICE.get(roll.check, 20), roll.check in _BARE_DICE and roll.total is not None
    for face in [roll.total or 0] if bare else roll.faces:
        if not 1 <= face <= sides:
            advice = "" if roll.check in _BARE_DICE else " For a total with its modifiers, use `total`."
            raise OpenRefusal(f"A d{sides} cannot show {face}.{advice}")
    if len(roll.faces) > MOST_FACES:
        raise OpenRefusal("Give one face, or two for advantage or disadvantage.")
    if roll.total is not None and roll.total not in TOTALS:
        raise OpenRefusal(f"A total runs from {TOTALS[0]} to {TOTALS[-1]}.")


def roll_for(step: Step, creatures: list[Creature]) -> None:
    """Rolls what these creatures, and those that they own, are asked for. The table waits on for the others."""
    encounter, rollers = step.encounter, {creature.id for creature in creatures}
    rollers |= {one.id for one in encounter.creatures.values() if one.owner in rollers}
    asked = [wanted for wanted in (encounter.pending.wanted if encounter.pending else ()) if wanted.creature in rollers]
    if not asked:
        raise OpenRefusal(f"No roll is asked of {creatures[0].name}.")
    for wanted in asked:
        terms = wanted.terms
        faces = throw(step.dice, formula(terms.dice or f"{2 if terms.edge else 1}d{terms.sides}")).faces
        supply(step, Supplied(wanted.creature, wanted.check, faces=faces), by_gm=False)


def forget(step: Step, creatures: list[Creature], check: Check | None = None) -> None:
    owners, supplied = {creature.id for creature in creatures}, step.encounter.supplied
    kept = tuple(roll for roll in supplied if roll.creature not in owners or check not in (None, roll.check))
    if len(kept) == len(supplied):
        raise Refusal("No such roll is kept.")
    step.set(supplied=kept)
    step.emit(RollsForgotten())
