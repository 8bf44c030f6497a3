"""The map as the party knows it, built up from its `Knowledge` and from what it sees now."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import TypedDict

from ambuscade import wording
from ambuscade.commands import line_of
from ambuscade.geometry.lamplight import BRIGHT, DIM
from ambuscade.geometry.masks import pack
from ambuscade.model import limits
from ambuscade.model.battlemap import Light
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.fight import Participant
from ambuscade.model.square import Square
from ambuscade.rules.detection.senses import light_levels
from ambuscade.rules.knowledge.known_scene import known_scene
from ambuscade.rules.knowledge.party_sight import badges_shown, party_sight, player_of
from ambuscade.rules.movement.doors import WorkDoor
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.opportunity import provoked_by
from ambuscade.rules.movement.routes import Planner, walkable
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import why_not
from ambuscade.views.alone import alone_in, empty_scene
from ambuscade.views.map.drawing import ExploredPlan, as_explored, plan_of
from ambuscade.views.map.features import ShownTrap, ShownZone, traps_on, zones_on
from ambuscade.views.map.tokens import Token, percent_left, token_of, width_of
from ambuscade.views.player.shared import HealthWord, players_view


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
    zones: list[ShownZone]
    traps: list[ShownTrap]
    tokens: list[Token]
    turn: str | None
    walkable: str
    """Where the character whose turn it is can still go, as far as the party knows."""


class KnownWalk(TypedDict):
    squares: tuple[Square, ...]
    reach: int
    """How many of the squares the movement that is left covers."""
    words: str
    provoked: list[tuple[str, Square]]
    """The foes in sight whose opportunity attacks it may provoke, and where."""
    line: str | None


def explored_plan(encounter: Encounter) -> ExploredPlan:
    ground = require_ground(encounter)
    return as_explored(plan_of(ground.map), ground, encounter.knowledge.explored)


# A stranger's bar says no more than the word beside its name.
_ROUGHLY: dict[HealthWord, int] = {"unhurt": 100, "hurt": 75, "bloodied": 50, "near death": 25, "down": 0}


@cached(2)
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
    in_range = walkable(encounter, mover, as_party=True) if mover and player_of(encounter, mover) else None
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
        zones=zones_on(encounter, plan.squares),
        traps=traps_on(encounter, found_only=True),
        tokens=list(_tokens(encounter)),
        turn=knowledge.labels.get(knowledge.turn.creature) if knowledge.turn else None,
        walkable="" if in_range is None else pack(in_range),
    )


def creatures_shown(encounter: Encounter) -> list[Creature]:
    """Those that have a token on the party's map, in the order first seen."""
    known = encounter.knowledge
    seen = (encounter.creatures[identity] for identity in known.labels if identity in known.seen)
    return [creature for creature in seen if creature.at]


def _tokens(encounter: Encounter) -> Iterator[Token]:
    view, badges = players_view(encounter), badges_shown(encounter)
    words = {row.name: row.health for row in (*view.rows, *view.others)}
    scene, ground, parts = empty_scene(encounter), require_ground(encounter), encounter.fight.participants
    for one in creatures_shown(encounter):
        label = encounter.knowledge.labels[one.id]
        yield _token(scene, one, parts.get(one.id), label, badges[one.id], words.get(label), width_of(ground, one))


@cached(4 * limits.CREATURES)
def _token(
    scene: Encounter,
    creature: Creature,
    part: Participant | None,
    label: str,
    badges: tuple[str, ...],
    word: HealthWord | None,
    width: int,
) -> Token:
    health = percent_left(creature) if creature.is_player else _ROUGHLY[word or "unhurt"]
    side = PARTY if creature.side == PARTY else "foes"
    return token_of(alone_in(scene, creature, part), creature, label, label, side, badges, health, width)


def known_walk(encounter: Encounter, walker: Creature, goal: Square) -> KnownWalk:
    """A player's preview of a move. It is planned on explored ground, and says nothing of who might be watching."""
    try:
        planner = Planner(encounter, walker, as_party=True)
        way = planner.route(goal)
    except OpenRefusal as refusal:
        return KnownWalk(squares=(), reach=0, words=str(refusal), provoked=[], line=None)
    leg, left, known = planner.first_leg(way), planner.feet_left, known_scene(encounter)
    mover = known.creatures[walker.id]
    move = Walk(mover, leg.squares[-1] if leg.squares else goal, as_party=True)
    if refusal_there := why_not(known, move):
        words = f"{way.feet} ft. {wording.refusal_words(refusal_there)}"
        return KnownWalk(squares=way.squares, reach=0, words=words, provoked=[], line=None)
    words = f"{way.feet} ft" if left is None else f"{way.feet} of {left} ft"
    return KnownWalk(
        squares=leg.squares + way.squares[len(leg.squares) :],
        reach=len(leg.squares),
        words=words if leg == way else f"{way.feet} ft, and you have {left} left",
        provoked=[(one.opponent.name, one.at) for one in provoked_by(known, mover, leg)],
        line=line_of(move),
    )


def door_line(encounter: Encounter, worker: Creature, number: int) -> str | None:
    """The command that works one of the party's doors from its nearer side, if the character can do so now."""
    known, doors = known_scene(encounter), explored_plan(encounter).doors
    if not (worker.at and 0 <= number < len(doors)):
        return None
    x1, y1, x2, y2 = door = doors[number]
    across = 0.4 / dist(door[:2], door[2:])
    sides = (
        Square(int((x1 + x2) / 2 + way * (y2 - y1)), int((y1 + y2) / 2 - way * (x2 - x1))) for way in (across, -across)
    )
    near = min(sides, key=partial(dist, worker.at))
    move = WorkDoor(near, "close" if door in encounter.knowledge.open_doors else "open", known.creatures[worker.id])
    return None if why_not(known, move) else line_of(move)
