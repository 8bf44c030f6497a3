"""Exploring: the party walks as one, and halts at the moment of contact."""

from collections.abc import Callable
from math import ceil, floor

from ambuscade.model.battlemap import Segment
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Report
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.dungeon.clock import let_time_pass
from ambuscade.rules.dungeon.contact import Contact, contact_with, lines_from, report_new_contact, sees
from ambuscade.rules.dungeon.events import Marches
from ambuscade.rules.dungeon.roaming import roam, roamers
from ambuscade.rules.movement.events import Halts
from ambuscade.rules.movement.halting import advance
from ambuscade.rules.movement.routes import Planner, costs_for
from ambuscade.rules.movement.space import occupied, require_ground
from ambuscade.rules.movement.speeds import gait_of, speed_in_use
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.rules.step import Step


def marching_order(encounter: Encounter) -> list[Creature]:
    """Those of the party who can walk, in the order of its plan."""
    party = (one for one in encounter.sides.get(PARTY, ()) if one.at and not one.marks.away)
    return in_plan_order(encounter, [one for one in party if speed_in_use(encounter, one) >= FEET_PER_SQUARE])


class March(Move):
    """The first in the marching order makes for the square, and each of the others keeps behind the one before."""

    goal: Square

    def check(self, encounter: Encounter) -> None:
        if not encounter.is_exploring:
            raise Refusal("The party marches only while nobody is taking turns. Move each on its own turn.")
        require_ground(encounter, self.goal)
        if not (party := marching_order(encounter)):
            raise Refusal("Nobody of the party is on the map and able to walk. Place them first.")
        if party[0].at == self.goal:
            raise Refusal(f"{party[0].name}, who leads, is already on {self.goal}.")
        if not self.way(encounter):
            raise Refusal(f"The party has no way to {self.goal}.")

    def way(self, encounter: Encounter) -> tuple[Square, ...]:
        """The leader's steps. They go through a locked door only where there is no other way, and will stop at it."""
        leader = marching_order(encounter)[0]
        known = Planner(encounter, leader, as_party=True)
        blocked, locked = known.blocked - {self.goal}, encounter.fixtures.locked
        tries = (blocked | known.traps, locked), (blocked, locked), (frozenset[Square](), frozenset[Segment]())
        ways = (
            known.ground.path(known.start, self.goal, blocked=at, locked=doors, gait=known.gait) for at, doors in tries
        )
        return next(filter(None, ways), ())

    def carry_out(self, step: Step) -> None:
        party, way = marching_order(step.encounter), self.way(step.encounter)
        pace = min(speed_in_use(step.encounter, one) for one in party)
        trail = [party[0].at or self.goal]
        costs = (0, *costs_for(step.encounter, party[0], way))
        contact, said = contact_with(step.encounter, party), len(step.reports)
        feet = rounds = 0
        is_halted = False
        while not is_halted:
            walked, before = len(trail), step.encounter
            is_halted = not _step_together(step, party, trail, way[walked - 1] if walked <= len(way) else None)
            has_closed_up = step.encounter.creatures is before.creatures
            # Once the leader is there, the time that stragglers need counts too.
            feet += 0 if has_closed_up else costs[len(trail) - 1] - costs[walked - 1] or FEET_PER_SQUARE
            is_met, contact = _look_about(step, party, contact)
            while not (is_halted or is_met) and rounds < (ceil if has_closed_up else floor)(feet / pace):
                rounds += 1
                move_patrols(step, contact)
                is_met, contact = _look_about(step, party, contact)
            is_halted = is_halted or is_met or has_closed_up
        leader = step.now(party[0])
        step.reports.insert(said, Report(Marches(leader, costs[len(trail) - 1], leader.at == self.goal), "gm"))
        let_time_pass(step, ceil(feet / pace))


def _look_about(step: Step, party: list[Creature], before: Contact) -> tuple[bool, Contact]:
    now = contact_with(step.encounter, [step.now(one) for one in party])
    return report_new_contact(step, before, now), now


def _step_together(step: Step, party: list[Creature], trail: list[Square], square: Square | None) -> bool:
    """The leader steps to the square, if there is one, and the others after it. Gives whether nothing halted them."""
    if square:
        goes_on = _step_past(step, step.now(party[0]), square, party[1:])
        if step.now(party[0]).at == square:
            trail.append(square)
        if not goes_on:
            return False
    for rank in range(1, len(party)):
        follower, behind = step.now(party[rank]), party[rank + 1 :]
        there = _next_step(step.encounter, follower, trail, step.now(party[rank - 1]).at or trail[-1])
        other = occupied(step.encounter, follower).get(there) if there else None
        is_free = not other or any(other.id == one.id for one in behind)
        if there and is_free and not _step_past(step, follower, there, behind):
            return False
    return True


def _step_past(step: Step, walker: Creature, square: Square, behind: list[Creature]) -> bool:
    """One step. Whoever belongs behind the walker, and is in its way, changes places with it."""
    other = next((one for one in map(step.now, behind) if one.at == square), None)
    if other:
        step.change(other, at=None)
    if halt := advance(step, walker, (square,)):
        step.emit(Halts(step.now(walker), halt), "onlookers")
    if other:
        step.change(other, at=walker.at if step.now(walker).at == square else square)
    return not halt and step.now(walker).at == square


def _next_step(encounter: Encounter, follower: Creature, trail: list[Square], ahead: Square) -> Square | None:
    """It treads where the leader trod, which is the safe ground, and keeps behind the one ahead of it."""
    here = follower.at
    if here in trail and ahead in trail:
        index = trail.index(here) + 1
        return trail[index] if index < trail.index(ahead) else None
    way = require_ground(encounter).path(here, ahead, gait=gait_of(encounter, follower)) or () if here else ()
    return way[0] if len(way) > 1 else None


def move_patrols(step: Step, contact: Contact, *, is_quiet: bool = False) -> None:
    """One round's moves. Each stops where it first comes into the party's sight, or sees it."""
    encounter = step.encounter
    party = [one for one in encounter.sides.get(PARTY, ()) if one.at]
    lines = lines_from(encounter, party)

    def halts(mover: Creature) -> bool:
        if lines is None or not mover.at or not lines[mover.at.y, mover.at.x] or not mover.opposes(party[0]):
            return False
        is_sighted = not is_quiet and mover.id not in contact.in_sight
        is_sighted = is_sighted and any(sees(encounter, one, mover) for one in party)
        return is_sighted or any(sees(encounter, mover, one) for one in party)

    roam(step, roamers(encounter, (one for one in encounter.living if one.side != PARTY)), halts)


def watch_for_contact(encounter: Encounter, walker: Creature) -> Callable[[Step], bool]:
    """To be asked after each step, so that a player's own walk through a dungeon halts for all that a march does."""
    contact = contact_with(encounter, [walker])
    contact = contact._replace(in_sight=contact.in_sight | encounter.knowledge.seen)

    def makes_contact(step: Step) -> bool:
        nonlocal contact
        is_met, now = _look_about(step, [walker], contact)
        contact = now._replace(in_sight=now.in_sight | contact.in_sight)
        return is_met

    return makes_contact
