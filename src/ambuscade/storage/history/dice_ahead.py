"""The dice that players type before they are needed. They are no steps, so undo and redo leave them be."""

from dataclasses import dataclass, replace

from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Supplied

Rolls = tuple[Supplied, ...]


@dataclass(frozen=True)
class DiceAhead:
    supplied: Rolls = ()
    entered: Rolls = ()
    """The players' own list of them, which does not show that a secret check has used one."""


def dice_in(encounter: Encounter) -> DiceAhead:
    return DiceAhead(encounter.supplied, encounter.knowledge.entered)


def with_dice(encounter: Encounter, dice: DiceAhead) -> Encounter:
    if dice == dice_in(encounter):
        return encounter
    return replace(encounter, supplied=dice.supplied, knowledge=replace(encounter.knowledge, entered=dice.entered))


def with_more_dice(encounter: Encounter, more: DiceAhead) -> Encounter:
    def added(rolls: Rolls, others: Rolls) -> Rolls:
        return (*rolls, *(roll for roll in others if roll.creature in encounter.creatures))

    dice = dice_in(encounter)
    return with_dice(encounter, DiceAhead(added(dice.supplied, more.supplied), added(dice.entered, more.entered)))


def only_dice_differ(before: Encounter, after: Encounter) -> bool:
    return dice_in(after) != dice_in(before) and with_dice(after, dice_in(before)) == before


def split(dice: DiceAhead, saved: DiceAhead) -> tuple[DiceAhead, DiceAhead]:
    """Those of the dice that were saved with a step, and those that have come since."""
    supplied, entered = _split(dice.supplied, saved.supplied), _split(dice.entered, saved.entered)
    return DiceAhead(supplied[0], entered[0]), DiceAhead(supplied[1], entered[1])


def _split(rolls: Rolls, saved: Rolls) -> tuple[Rolls, Rolls]:
    later = list(rolls)
    earlier = tuple(later.pop(later.index(roll)) for roll in saved if roll in later)
    return earlier, tuple(later)
