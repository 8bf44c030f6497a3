"""Springing a trap, and disarming it."""

from ambuscade.model.battlemap import Trap
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.square import Body, Square
from ambuscade.model.zone import Template
from ambuscade.rules.areas.aiming import caught_by
from ambuscade.rules.combat.results.rolling import strike
from ambuscade.rules.knowledge.party_sight import party_sight
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import Move
from ambuscade.rules.secrets.events import TrapSet, TrapSprung
from ambuscade.rules.step import Step


def traps_under(encounter: Encounter, creature: Creature, square: Square) -> list[Trap]:
    """Those still set that it would step on there."""
    ground = require_ground(encounter)
    if creature.height or not ground.map.traps:
        return []
    squares, spent = ground.body(creature, square).squares, encounter.fixtures.spent_traps
    return [trap for trap in ground.map.traps if not trap.squares.isdisjoint(squares) and trap.at not in spent]


def spring(step: Step, trap: Trap) -> None:
    """It strikes those on its squares, and those in its action's area. After that it is spent."""
    encounter, ground, fixtures = step.encounter, require_ground(step.encounter), step.encounter.fixtures
    on_foot = ((one, ground.body(one, one.at)) for one in encounter.living if one.at and not one.height)
    victims = {one.id: one for one, body in on_foot if not trap.squares.isdisjoint(body.squares)}
    if (area := trap.action.area) and area.shape not in ("cone", "line"):
        middle = sorted(trap.squares)[len(trap.squares) // 2]
        victims |= {one.id: one for one in caught_by(encounter, Template(area, Body(middle), middle))}
    sight = party_sight(encounter)
    is_seen = any(one.side == PARTY for one in victims.values()) or (
        sight is not None and any(sight[y, x] for x, y in trap.squares)
    )
    found = fixtures.found_traps | {trap.at} if is_seen else fixtures.found_traps
    step.set(fixtures=replace(fixtures, found_traps=found, spent_traps=fixtures.spent_traps | {trap.at}))
    step.emit(TrapSprung(trap, tuple(victims.values())), "onlookers" if is_seen else "gm")
    strike(step, trap.action, list(victims.values()))


class SetTrap(Move):
    """Disarms the trap on a square, or arms it again."""

    square: Square
    is_armed: bool

    def check(self, encounter: Encounter) -> None:
        if (self._trap(encounter).at not in encounter.fixtures.spent_traps) == self.is_armed:
            raise Refusal(f"The trap on {self.square} is already {'armed' if self.is_armed else 'harmless'}.")

    def carry_out(self, step: Step) -> None:
        trap, fixtures = self._trap(step.encounter), step.encounter.fixtures
        step.set(fixtures=replace(fixtures, spent_traps=fixtures.spent_traps ^ {trap.at}))
        is_known = trap.at in fixtures.found_traps and not self.is_armed
        step.emit(TrapSet(trap, self.is_armed), "onlookers" if is_known else "gm")

    def _trap(self, encounter: Encounter) -> Trap:
        for trap in require_ground(encounter, self.square).map.traps:
            if self.square in trap.squares:
                return trap
        raise Refusal(f"There is no trap on {self.square}.")
