"""Whose opportunity attacks a move provokes. The move stands, and each attack is judged from where it was provoked."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.rules.areas.distance import striking_feet
from ambuscade.rules.combat.attack import reach_of
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.detection.senses import can_see
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rules.movement.dragging import dragged_by
from ambuscade.rules.movement.events import Provokes
from ambuscade.rules.movement.routes import Route
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.speeds import FREE_STEP
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import can_react

_LONGEST_REACH = 40
MOVING = "an attack on the mover"
"""As what an opponent has used in this turn. However far a creature walks, that is one opportunity."""


class Provoked(NamedTuple):
    opponent: Creature
    at: Square


def provoked_by(
    encounter: Encounter,
    mover: Creature,
    way: Route,
    *,
    height: int | None = None,
    among: Iterable[Creature] | None = None,
) -> list[Provoked]:
    """For a walk from where the mover stands, and then to that `height`. A seat's preview gives whom it is `among`."""
    turn, in_reach_too = encounter.turn, rules_of(encounter).movement.provokes == "moving-in-reach"
    if not (encounter.in_combat and turn and mover.at) or has_special(encounter, mover, "provokes-nothing"):
        return []
    moved = turn.feet_moved if turn.creature == mover.id else 0
    if in_reach_too and moved + way.feet <= FREE_STEP:
        return []
    ground = require_ground(encounter)
    bodies = [ground.body(mover, square) for square in (mover.at, *way.squares)]
    if height not in (None, mover.height):
        bodies.append(bodies[-1]._replace(height=height or 0))
    if not moved and has_special(encounter, mover, "withdraws"):
        del bodies[0]
    provoked = _provoked(encounter, mover, bodies, in_reach_too, among) if bodies else []
    dragged = dragged_by(encounter, mover) if provoked else []
    return [one for one in provoked if (one.opponent.id, MOVING) not in turn.used and one.opponent not in dragged]


def threatening(encounter: Encounter, creature: Creature) -> list[Provoked]:
    """Those that it would provoke by dropping its guard where it stands."""
    if not (encounter.in_combat and encounter.map and creature.at):
        return []
    body = require_ground(encounter).body(creature, creature.at)
    return _provoked(encounter, creature, [body, body], True, None)


def _provoked(
    encounter: Encounter, mover: Creature, bodies: Sequence[Body], in_reach_too: bool, among: Iterable[Creature] | None
) -> list[Provoked]:
    ground, found = require_ground(encounter), []
    farthest = _LONGEST_REACH + FEET_PER_SQUARE * len(bodies)
    for opponent in encounter.living if among is None else among:
        if not (opponent.at and opponent.opposes(mover) and opponent.id in encounter.fight.participants):
            continue
        theirs = ground.body(opponent, opponent.at)
        if ground.feet_apart(theirs, bodies[0]) > farthest:
            continue
        reach = reach_of(opponent)
        steps = pairwise((body, striking_feet(ground, theirs, body) <= reach) for body in bodies)
        leaving = [body for (body, was_in), (_, is_in) in steps if was_in and (in_reach_too or not is_in)]
        if leaving and can_react(encounter, opponent) and not is_hidden_from(encounter, mover, opponent):
            seen = (body.at for body in leaving if can_see(encounter, opponent, replace(mover, at=body.at)))
            if at := next(seen, None):
                found.append(Provoked(opponent, at))
    return found


def offer_attacks(
    step: Step, mover: Creature, provoked: Iterable[tuple[Creature, Square | None]], action: str = ""
) -> None:
    """`action` names what provokes them, if that is more than moving. The `mover` is as it was when it provoked."""
    offered = {(one.creature, one.target) for one in step.encounter.prompts if one.kind == "opportunity"}
    was_prone = mover.is_under("prone") and not step.now(mover).is_under("prone")
    for opponent, at in provoked:
        if (opponent.id, mover.id) not in offered:
            step.ask(Prompt("opportunity", opponent.id, label=action, target=mover.id, at=at, was_prone=was_prone))
            step.emit(Provokes(mover, opponent, at, action))


def drop_stale_offers(step: Step) -> None:
    """An opportunity lasts for the turn in which it was given, and its opponent can still react."""
    encounter = step.encounter

    def stands(prompt: Prompt) -> bool:
        mover, opponent = encounter.creatures.get(prompt.target or 0), encounter.creatures.get(prompt.creature)
        is_fresh = prompt not in step.before.prompts and mover is encounter.current
        is_same_turn = encounter.turn is not None and _turn_in(encounter) == _turn_in(step.before)
        return bool(mover and opponent and (is_fresh or is_same_turn) and can_react(encounter, opponent))

    kept = tuple(prompt for prompt in encounter.prompts if prompt.kind != "opportunity" or stands(prompt))
    if len(kept) < len(encounter.prompts):
        step.set(prompts=kept)


def _turn_in(encounter: Encounter) -> object:
    return encounter.round, encounter.turn and encounter.turn.key
