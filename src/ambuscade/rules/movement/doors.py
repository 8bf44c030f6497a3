"""Opening, closing and locking doors."""

from ambuscade.model.battlemap import Segment
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.rules.movement.events import DoorVerb, DoorWorked
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.walking import find_locked
from ambuscade.rules.moves import Move
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import own_turn, require_able


class WorkDoor(Move):
    """The door nearest to a square. A player's character (`by`) must be within reach of it."""

    square: Square
    verb: DoorVerb
    by: Creature | None = None

    def check(self, encounter: Encounter) -> None:
        if self.by:
            (require_able if encounter.is_exploring else own_turn)(encounter, self.by)
        door = self._door(encounter)
        if self.verb == "open" and not self.by and door in encounter.fixtures.locked:
            raise Refusal(f"The door at {self.square} is locked. Unlock it first.")

    def carry_out(self, step: Step) -> None:
        door, fixtures = self._door(step.encounter), step.encounter.fixtures
        if self.verb == "open" and door in fixtures.locked:
            find_locked(step, frozenset({door}))
            return
        opened = {"open": True, "close": False, "lock": False}.get(self.verb, door in fixtures.open)
        locked = {"lock": True, "unlock": False}.get(self.verb, door in fixtures.locked)
        step.set(
            fixtures=replace(
                fixtures,
                open=fixtures.open | {door} if opened else fixtures.open - {door},
                locked=fixtures.locked | {door} if locked else fixtures.locked - {door},
            )
        )
        step.emit(DoorWorked(self.square, self.verb, opened))

    def _door(self, encounter: Encounter) -> Segment:
        ground, by = require_ground(encounter, self.square).bare, self.by
        door = ground.nearest_door(self.square)
        if by:
            body = by.at and ground.body(by, by.at)
            if not body or ground.feet_apart(body, Body(self.square, height=by.height)) > FEET_PER_SQUARE:
                raise OpenRefusal(f"{by.name} must be next to the door.")
            hand = body.nearest(self.square)
            if door not in ground.doors_seen(ground.sight_from(hand) & (ground.feet_from(hand) <= FEET_PER_SQUARE)):
                door = None
        if not door:
            raise OpenRefusal(f"There is no door at {self.square}.")
        return door
