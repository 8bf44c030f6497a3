"""A watcher's turn in Stealth Initiative: walking, looking, and carrying out its proposal."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.proposal import Proposal
from ambuscade.model.square import Square
from ambuscade.rules.detection.hidden import is_infiltrating, standing_total
from ambuscade.rules.detection.noticing import need_against, stealth_dc
from ambuscade.rules.detection.senses import exposure, is_watcher, may_be_in_plain_view, seen_as
from ambuscade.rules.dice.checks import roll_check, take_supplied, total_under
from ambuscade.rules.movement.space import occupied, require_ground
from ambuscade.rules.movement.walking import walk
from ambuscade.rules.stealth.awareness import is_at_least, locate, rouse, step_toward_aware
from ambuscade.rules.stealth.events import (
    CarriesOut,
    ComesIntoView,
    FailedStealth,
    InPlainView,
    LooksAround,
    RolledPerception,
    SeesBody,
    StopsShort,
)
from ambuscade.rules.stealth.exposure import hold_against
from ambuscade.rules.stealth.noise import call_out, ring_alarm
from ambuscade.rules.step import Step


def sneakers_in(encounter: Encounter) -> list[Creature]:
    return [creature for creature in encounter.living if is_infiltrating(encounter, creature)]


def carry_out(step: Step, watcher: Creature, proposal: Proposal) -> None:
    """Everything but starting the fight, which is for whoever passes the turn."""
    if proposal.path or not proposal.looks:
        step.emit(CarriesOut(watcher, proposal))
    if proposal.kind in ("call", "alarm", "attack"):
        call_out(step, watcher)
    if proposal.kind == "wander":
        take_supplied(step, watcher, "direction")
    steps, halted = walk_and_look(step, watcher, proposal.path, stops=proposal.kind != "alarm")
    if steps < len(proposal.path):
        step.emit(StopsShort(step.now(watcher)))
    if proposal.waypoints and steps:
        step.change_watch(watcher, waypoint=proposal.waypoints[steps - 1])
    if proposal.looks and not halted:
        look_around(step, step.now(watcher))
    if proposal.rings:
        ring_alarm(step, watcher)


def walk_and_look(step: Step, watcher: Creature, path: tuple[Square, ...], *, stops: bool) -> tuple[int, bool]:
    """Gives the steps taken, and whether something that came into view ended the walk."""
    if not path:
        return 0, False
    sneakers, bodies = _may_come_into_view(step.encounter, watcher, path), bodies_in(step.encounter)
    if not sneakers and not bodies:
        walk(step, watcher, path)
        return len(path), False
    taken = occupied(step.encounter, watcher)
    dcs = {one.id: stealth_dc(step.encounter, watcher, one) for one in sneakers}
    halted = False
    for steps, square in enumerate(path, 1):
        walk(step, watcher, (square,))
        watcher = step.now(watcher)
        checks = not (halted and stops)
        halted |= see_bodies(step, watcher, bodies)
        for sneaker in sneakers:
            before, dc = dcs[sneaker.id], stealth_dc(step.encounter, watcher, sneaker)
            dcs[sneaker.id] = dc
            newly = (dc.plain_view and not before.plain_view) or dc.found_at_once
            if newly and checks and not step.encounter.detection.of(watcher.id, sneaker.id):
                step.emit(ComesIntoView(watcher, sneaker))
                hold_against(step, watcher, sneaker, standing_total(sneaker), dc, sneaker.at)
                halted = True
        if halted and stops and square not in taken:
            return steps, True
    return len(path), halted


def _may_come_into_view(encounter: Encounter, watcher: Creature, path: tuple[Square, ...]) -> list[Creature]:
    """On most walks nobody can, and then there is no need to look from each square."""
    ground = require_ground(encounter)
    steps = zip((watcher.at or path[0], *path), path, strict=False)
    opens_a_door = any(
        door not in encounter.fixtures.open for a, b in steps for door in ground.doors_passed(watcher, a, b)
    )
    return [
        one
        for one in sneakers_in(encounter)
        if opens_a_door or any(may_be_in_plain_view(ground, watcher, at, one, one.at) for at in path)
    ]


def look_around(step: Step, watcher: Creature) -> None:
    """One Perception roll, held against each sneaker's standing total. It moves the watcher one step at most."""
    encounter = step.encounter
    dcs = [(one, dc) for one in sneakers_in(encounter) if (dc := stealth_dc(encounter, watcher, one)).can_notice]
    # Among equals, the reasons given are those for the sneaker that it is likeliest to notice.
    clumsiest_first = sorted(dcs, key=lambda pair: standing_total(pair[0]))
    best = max((dc.terms for _, dc in clumsiest_first), key=lambda terms: terms.edge, default=None)
    roll = roll_check(step, watcher, "perception", best, two_dice=any(dc.terms.edge for _, dc in dcs))
    step.wait_for_dice()
    found = [
        (sneaker, dc)
        for sneaker, dc in sorted(dcs, key=lambda pair: (not pair[1].found_at_once, standing_total(pair[0])))
        if dc.is_certain or standing_total(sneaker) < need_against(encounter, total_under(roll, dc.terms))
    ]
    step.emit(LooksAround(watcher, roll, bool(found), bool(dcs)))
    for index, (sneaker, dc) in enumerate(found):
        perception = RolledPerception(total_under(roll, dc.terms))
        why = InPlainView(sneaker) if dc.is_certain else FailedStealth(sneaker, standing_total(sneaker), perception)
        # The roll that makes it aware finds everyone that it beat.
        if dc.found_at_once or step.now(watcher).awareness == "aware":
            locate(step, watcher, sneaker, sneaker.at, why)
        elif index == 0:
            step_toward_aware(step, watcher, sneaker, sneaker.at, why)


def bodies_in(encounter: Encounter) -> list[Creature]:
    return [creature for creature in encounter.present if creature.is_fallen and creature.at]


def see_bodies(step: Step, watcher: Creature, bodies: list[Creature]) -> bool:
    """Finding one of its own side down rouses a watcher. Gives whether it was calmer than alert before."""
    encounter = step.encounter
    if not watcher.at or not watcher.is_conscious or not is_watcher(encounter, watcher):
        return False
    startled = False
    for body in bodies:
        if body.side != watcher.side or body.id in watcher.watch.bodies_seen:
            continue
        if seen_as(watcher, exposure(encounter, watcher, body)) != "dark":
            startled |= not is_at_least(watcher, "alert")
            watcher = step.change_watch(watcher, bodies_seen=watcher.watch.bodies_seen | {body.id})
            rouse(step, watcher, "alert", body.at, SeesBody(body))
    return startled
