"""Exploring: the party walks as one, and halts at the moment of contact."""

from collections.abc import Callable
from math import ceil

from ambuscade.model.battlemap import Segment
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Report
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.dungeon.clock import let_time_pass, require_nothing_to_apply
from ambuscade.rules.dungeon.contact import Contact, contact_with, report_new_contact
from ambuscade.rules.dungeon.events import LeftBehind, Marches
from ambuscade.rules.dungeon.marching_file import File
from ambuscade.rules.dungeon.patrols import move_patrols
from ambuscade.rules.effects.by_hand import clear_effect
from ambuscade.rules.movement.routes import Planner, costs_for
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.speeds import speed_in_use
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.rules.secrets.finding import notice_secrets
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
        require_nothing_to_apply(encounter)
        require_ground(encounter, self.goal)
        if not (party := marching_order(encounter)):
            raise Refusal("Nobody of the party is on the map and able to walk. Place them first.")
        if party[0].at == self.goal:
            raise Refusal(f"{party[0].name}, who leads, is already on {self.goal}.")
        if not (way := self.way(encounter)):
            raise Refusal(f"The party has no way to {self.goal}.")
        if way[0] != self.goal and way[0] in Planner(encounter, party[0], as_party=True).traps:
            raise Refusal(f"The trap on {way[0]} bars the way. Disarm it, march onto it, or place the party beyond it.")

    def way(self, encounter: Encounter) -> tuple[Square, ...]:
        """The leader's steps. They go through a locked door only where there is no other way, and will stop at it."""
        leader = marching_order(encounter)[0]
        known = Planner(encounter, leader, as_party=True)
        blocked, locked = known.blocked - {self.goal}, encounter.fixtures.locked
        traps = known.traps - {self.goal}
        tries = (blocked | traps, locked), (blocked, locked), (frozenset[Square](), frozenset[Segment]())
        ways = (
            known.ground.path(known.start, self.goal, blocked=at, locked=doors, gait=known.gait) for at, doors in tries
        )
        return next(filter(None, ways), ())

    def carry_out(self, step: Step) -> None:
        if prone := [one for one in marching_order(step.encounter) if one.is_under("prone")]:
            clear_effect(step, prone, "prone")
        party, way = marching_order(step.encounter), self.way(step.encounter)
        pace = min(speed_in_use(step.encounter, one) for one in party)
        file, costs = File(step, party), (0, *costs_for(step.encounter, party[0], way))
        contact, said = contact_with(step.encounter, party), len(step.reports)
        feet = rounds = 0
        is_halted = any([notice_secrets(step, one) for one in party])  # noqa: C419 (each of them looks)
        while not is_halted:
            walked, before = file.steps, step.encounter
            is_halted = not file.step_on(way[walked] if walked < len(way) else None, self.goal)
            has_closed_up = step.encounter.creatures is before.creatures
            # Once the leader is there, the time that stragglers need counts too.
            feet += 0 if has_closed_up else costs[file.steps] - costs[walked] or FEET_PER_SQUARE
            is_met, contact = _look_about(step, party, contact)
            while not (is_halted or is_met) and rounds < ceil(feet / pace):
                rounds += 1
                move_patrols(step, contact)
                is_met, contact = _look_about(step, party, contact)
            is_halted = is_halted or is_met or has_closed_up
        if file.make_room():
            _look_about(step, party, contact)
        leader = step.now(party[0])
        step.reports.insert(said, Report(Marches(leader, costs[file.steps], leader.at == self.goal), "gm"))
        if behind := _left_behind(step.encounter, party, file):
            step.emit(LeftBehind(behind))
        let_time_pass(step, rounds)


def _left_behind(encounter: Encounter, party: list[Creature], file: File) -> tuple[Creature, ...]:
    walking = {one.id for one in party} - file.cut_off
    return tuple(one for one in encounter.sides[PARTY] if one.at and not one.marks.away and one.id not in walking)


def _look_about(step: Step, party: list[Creature], before: Contact) -> tuple[bool, Contact]:
    now = contact_with(step.encounter, [step.now(one) for one in party])
    return report_new_contact(step, before, now), now


def watch_for_contact(encounter: Encounter, walker: Creature) -> Callable[[Step], bool]:
    """To be asked after each step, so that one character's walk through a dungeon halts for all that a march does."""
    contact = contact_with(encounter, [walker])
    contact = contact._replace(in_sight=contact.in_sight | encounter.knowledge.seen)

    def makes_contact(step: Step) -> bool:
        nonlocal contact
        is_met, now = _look_about(step, [walker], contact)
        contact = now._replace(in_sight=now.in_sight | contact.in_sight)
        return is_met

    return makes_contact
