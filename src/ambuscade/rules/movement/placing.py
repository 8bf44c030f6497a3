"""Putting a creature on the map."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square, side_of
from ambuscade.rules.movement.events import Overlaps, Placed, SquareTaken
from ambuscade.rules.movement.space import require_ground, standing_on
from ambuscade.rules.moves import Move, play
from ambuscade.rules.step import Step


class PutDown(Move):
    """Anywhere, at no cost. Creatures may overlap only if one of them is large."""

    creature: Creature
    square: Square

    def check(self, encounter: Encounter) -> None:
        require_ground(encounter, self.square)
        if (other := _rival_for(encounter, self.creature, self.square)) and not self.creature.reserve:
            raise Refusal(f"{other.name} is standing on {self.square}.")

    def carry_out(self, step: Step) -> None:
        creature, encounter = step.change(self.creature, at=self.square), step.encounter
        if encounter.turn and encounter.turn.creature == creature.id:
            step.change_turn(proposal_lapsed=True, walked=())
        step.emit(Placed(creature))
        others = standing_on(require_ground(encounter), encounter.living, creature, self.square)
        if others and not creature.reserve:
            step.emit(Overlaps(creature, tuple(others)))


def place(step: Step, creature: Creature, square: Square) -> None:
    play(step, PutDown(creature, square))


def _rival_for(encounter: Encounter, creature: Creature, square: Square) -> Creature | None:
    if side_of(creature.sheet.size) > 1:
        return None
    others = (one for one in encounter.living if one.id != creature.id and side_of(one.sheet.size) == 1)
    return next((one for one in others if one.at == square), None)


def come_back(step: Step, creature: Creature) -> None:
    """Out of reserve, to its old square if that is free."""
    creature = step.change(creature, reserve=False)
    if other := creature.at and _rival_for(step.encounter, creature, creature.at):
        step.change(creature, at=None)
        step.emit(SquareTaken(creature, other))


def overlapping(encounter: Encounter) -> list[Overlaps]:
    """Each large creature that shares a square, with those that it shares it with."""
    found, others = [], list(encounter.living)
    for creature in encounter.living:
        if creature.at and encounter.map and side_of(creature.sheet.size) > 1:
            others.remove(creature)
            if under := standing_on(require_ground(encounter), others, creature, creature.at):
                found.append(Overlaps(creature, tuple(under)))
    return found
