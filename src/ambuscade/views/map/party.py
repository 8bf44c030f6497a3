"""The map as the party knows it, built up from its `Knowledge` and from what it sees now."""

from collections.abc import Iterator
from typing import TypedDict

from ambuscade.geometry.lamplight import BRIGHT, DIM
from ambuscade.geometry.masks import pack
from ambuscade.model.battlemap import Light
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import Square
from ambuscade.model.words import quoted
from ambuscade.rules.detection.senses import heading_of, light_levels
from ambuscade.rules.knowledge.party_sight import party_sight, public_badges
from ambuscade.rules.movement.walking import first_leg, movement_left, require_ground, route, walkable
from ambuscade.views.map.drawing import ExploredPlan, plan_of
from ambuscade.views.remembering import Latest, once, rules_in_force


class KnownToken(TypedDict):
    id: str
    """Its label. A number would betray those in between."""
    name: str
    side: str
    at: Square
    heading: tuple[int, int] | None
    lantern: int
    states: tuple[str, ...]


class PartyMap(TypedDict):
    drawing: str
    light: Light
    sight: str
    dim: str
    bright: str
    doors: str
    """For each of the drawing's doors, as it was last seen: o if open, l if found locked, else c."""
    doused: list[int]
    """The drawing's lamps that are not seen to be burning."""
    alarm: Square | None
    goal: Square | None
    tokens: list[KnownToken]
    turn: str | None
    walkable: str
    """Where the character whose turn it is can still go, as far as the party knows."""


class KnownWalk(TypedDict):
    squares: tuple[Square, ...]
    reach: int
    """How many of the squares the movement that is left covers."""
    words: str
    line: str | None


def explored_plan(encounter: Encounter) -> ExploredPlan:
    ground = require_ground(encounter)
    return plan_of(ground.map).as_explored(ground, encounter.knowledge.explored)


_TOKENS = Latest[KnownToken]()


@once
def party_map(encounter: Encounter) -> PartyMap:
    """The same for every seat and the shared screen."""
    knowledge, plan, ground = encounter.knowledge, explored_plan(encounter), require_ground(encounter)
    sight = party_sight(encounter)
    assert sight is not None
    levels = light_levels(encounter, ground) * sight
    alarm, goal = encounter.setting.alarm.at if encounter.setting.alarm else None, encounter.setting.goal
    states = (
        "o" if one in knowledge.open_doors else "l" if one in knowledge.locked_doors else "c" for one in plan.doors
    )
    mover = encounter.creatures.get(knowledge.turn.creature) if knowledge.turn else None
    in_range = walkable(encounter, mover, as_party=True) if mover and mover.is_player else None
    return PartyMap(
        drawing=plan.key,
        light=encounter.setting.light,
        sight=pack(sight),
        dim=pack(levels >= DIM),
        bright=pack(levels >= BRIGHT),
        doors="".join(states),
        doused=[
            number
            for number, lamp in enumerate(plan.lamps)
            if lamp in encounter.fixtures.doused
            or not sight[min(int(lamp.y), ground.height - 1), min(int(lamp.x), ground.width - 1)]
        ],
        alarm=alarm if alarm and plan.holds(*alarm) else None,
        goal=goal if goal and plan.holds(*goal) else None,
        tokens=list(_tokens(encounter)),
        turn=knowledge.labels.get(knowledge.turn.creature) if knowledge.turn else None,
        walkable="" if in_range is None else pack(in_range),
    )


def _tokens(encounter: Encounter) -> Iterator[KnownToken]:
    known, rules = encounter.knowledge, rules_in_force(encounter)
    for identity, label in known.labels.items():
        if identity in known.seen and (creature := encounter.creatures[identity]).at:
            basis = creature, encounter.part_of(creature), label, known.held_badges.get(identity), rules
            yield _TOKENS.get(identity, basis, _token, encounter, label, creature, creature.at)


def _token(encounter: Encounter, label: str, creature: Creature, at: Square) -> KnownToken:
    held = encounter.knowledge.held_badges.get(creature.id)
    return KnownToken(
        id=label,
        name=label,
        side=PARTY if creature.side == PARTY else "foes",
        at=at,
        heading=heading_of(encounter, creature) if creature.is_conscious else None,
        lantern=creature.lantern,
        states=public_badges(encounter, creature) if held is None else held,
    )


def known_walk(encounter: Encounter, walker: Creature, goal: Square) -> KnownWalk:
    """A player's preview of a move. It is planned on explored ground, and says nothing of who might be watching."""
    try:
        way = route(encounter, walker, goal, as_party=True)
    except OpenRefusal as refusal:
        return KnownWalk(squares=(), reach=0, words=str(refusal), line=None)
    shown = encounter.knowledge.turn
    if not encounter.is_exploring and not (shown and shown.creature == walker.id):
        return KnownWalk(squares=way.squares, reach=0, words=f"{way.feet} ft. It is not your turn.", line=None)
    leg, left = first_leg(encounter, walker, way, as_party=True), movement_left(encounter, walker, shown)
    words = f"{way.feet} ft" if left is None else f"{way.feet} of {left} ft"
    return KnownWalk(
        squares=leg.squares + way.squares[len(leg.squares) :],
        reach=len(leg.squares),
        words=words if leg == way else f"{way.feet} ft, and you have {left} left",
        line=f"move {quoted(walker.name)} {leg.squares[-1]}" if leg.squares else None,
    )
