"""What a watcher would do on its turn. Nothing here changes the encounter."""

from collections.abc import Callable

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.proposal import PROPOSAL_KINDS, Proposal, ProposalKind
from ambuscade.model.square import FEET_PER_SQUARE, HEADINGS, WIDEST_BODY, Facing, Square
from ambuscade.rules.detection.senses import ground_under, is_watcher
from ambuscade.rules.dice.checks import next_supplied
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.movement.routes import costs_for
from ambuscade.rules.movement.space import bars_the_way, occupied, require_ground, standing_on
from ambuscade.rules.movement.speeds import gait_of, speed_in_use
from ambuscade.rules.stealth.noise import can_be_roused, hearers_of_call

DIRECTIONS: tuple[Facing, ...] = ("north", "east", "south", "west")
_WIDEST_FEET = 2 * WIDEST_BODY * FEET_PER_SQUARE


def acting_watcher(encounter: Encounter) -> Creature | None:
    """The watcher whose turn it is, unless its proposal has lapsed."""
    turn, creature = encounter.turn, encounter.current
    if not encounter.in_stealth_initiative or not turn or not creature or turn.proposal_lapsed:
        return None
    return creature if is_watcher(encounter, creature) and not creature.is_dead else None


@cached(4)
def proposal(encounter: Encounter) -> Proposal | None:
    watcher = acting_watcher(encounter)
    return proposal_to(encounter, watcher, _usual(encounter, watcher)) if watcher else None


def alternatives(encounter: Encounter, watcher: Creature) -> list[ProposalKind]:
    """All that this watcher could do instead."""
    if is_incapacitated(encounter, watcher):
        return ["idle" if watcher.is_conscious else "sleep"]
    barred = {"sleep"} | (set() if watcher.watch.patrol else {"patrol"})
    if not encounter.setting.alarm or encounter.setting.alarm.rung or watcher.has("animal"):
        barred.add("alarm")
    return [kind for kind in PROPOSAL_KINDS if kind not in barred]


def _usual(encounter: Encounter, watcher: Creature) -> ProposalKind:
    if is_incapacitated(encounter, watcher):
        return "idle" if watcher.is_conscious else "sleep"
    match watcher.awareness:
        case "distracted":
            return "idle"
        case "cautious":
            return "investigate"
        case "alert":
            return "call" if any(map(can_be_roused, hearers_of_call(encounter, watcher))) else "search"
        case "aware":
            can_ring = "alarm" in alternatives(encounter, watcher) and _way_to_alarm(encounter, watcher) is not None
            return "alarm" if can_ring else "attack"
    return "patrol" if watcher.watch.patrol else "stand" if watcher.watch.post else "wander"


def proposal_to(encounter: Encounter, watcher: Creature, kind: ProposalKind) -> Proposal:
    speed = speed_in_use(encounter, watcher)
    match kind:
        case "patrol":
            return _patrol(encounter, watcher, speed)
        case "wander":
            return _wander(encounter, watcher, speed)
        case "investigate":
            path = _within(encounter, watcher, _way_to(encounter, watcher, watcher.watch.sound) or (), speed)
            return Proposal(kind, path, looks=True)
        case "search":
            return _search(encounter, watcher, speed)
        case "alarm":
            way = _way_to_alarm(encounter, watcher)
            path = _within(encounter, watcher, way or (), 2 * speed)
            rings = path == way
            return Proposal(kind, path, rings=rings)
    return Proposal(kind)


def _way_to(
    encounter: Encounter, watcher: Creature, goal: Square | None, start: Square | None = None
) -> tuple[Square, ...] | None:
    """Round any opponent if it can be; otherwise straight on, to stop in front of it."""
    ground, start = ground_under(encounter), start or watcher.at
    if not (ground and start and goal):
        return None
    gait = gait_of(encounter, watcher)
    direct = ground.path(start, goal, gait=gait)
    blocked = frozenset(at for at, one in occupied(encounter, watcher).items() if bars_the_way(one, watcher)) - {goal}
    if not direct or (gait.side == 1 and blocked.isdisjoint(direct)):
        return direct
    return ground.path(start, goal, blocked=blocked, gait=gait) or direct


def _within(encounter: Encounter, watcher: Creature, way: tuple[Square, ...], feet: int) -> tuple[Square, ...]:
    """As much of the way as these feet cover, short of any opponent, and ending on a free square."""
    if not way:
        return ()
    ground, free = require_ground(encounter), 0
    near = [one for one in encounter.living if one.at and ground.feet(one.at, way[0]) <= feet + _WIDEST_FEET]
    for steps, (square, cost) in enumerate(zip(way, costs_for(encounter, watcher, way), strict=True), 1):
        others = standing_on(ground, near, watcher, square)
        if cost > feet or any(bars_the_way(other, watcher) for other in others):
            break
        free = free if others else steps
    return way[:free]


def _search(encounter: Encounter, watcher: Creature, speed: int) -> Proposal:
    way = _way_to(encounter, watcher, watcher.watch.sound) or ()
    path = _within(encounter, watcher, way, speed)
    if way and speed and costs_for(encounter, watcher, way)[-1] > speed:
        dash = _within(encounter, watcher, way, 2 * speed)
        if len(dash) > len(path):
            return Proposal("search", dash)
    return Proposal("search", path, looks=True)


def _way_to_alarm(encounter: Encounter, watcher: Creature) -> tuple[Square, ...] | None:
    """The steps to a square from which it can ring: the alarm's own, or the next."""
    ground, bell = ground_under(encounter), encounter.setting.alarm.at if encounter.setting.alarm else None
    if not (ground and bell and watcher.at):
        return ()
    way = _way_to(encounter, watcher, bell)
    if way is None:
        return None
    return way if len(way) > 1 and way[-2] in occupied(encounter, watcher) else way[:-1]


def _patrol(encounter: Encounter, watcher: Creature, speed: int) -> Proposal:
    way, waypoints = patrol_way(watcher, speed, lambda here, there: _way_to(encounter, watcher, there, here))
    path = _within(encounter, watcher, way, speed)
    return Proposal("patrol", path, waypoints=waypoints[: len(path)])


def patrol_way(
    watcher: Creature, speed: int, way_between: Callable[[Square, Square], tuple[Square, ...] | None]
) -> tuple[tuple[Square, ...], tuple[int, ...]]:
    """At least a turn's steps, each with the waypoint that it is then heading for.

    Spare movement carries on past a waypoint, and one that cannot be reached is left out.
    """
    loop, here = watcher.watch.patrol, watcher.at
    if not here:
        return (), ()
    index = watcher.watch.waypoint
    if index is None:
        index = loop.index(here) if here in loop else 0
    way: list[Square] = []
    waypoints: list[int] = []
    idle_legs = 0
    while len(way) * FEET_PER_SQUARE < speed and idle_legs < len(loop):
        index %= len(loop)
        leg = way_between(way[-1] if way else here, loop[index]) or ()
        way += leg
        waypoints += [index + (square == loop[index]) for square in leg]
        idle_legs = 0 if leg else idle_legs + 1
        index += 1
    return tuple(way), tuple(waypoints)


def _wander(encounter: Encounter, watcher: Creature, speed: int) -> Proposal:
    ground, here = ground_under(encounter), watcher.at
    if not (ground and here and encounter.turn and encounter.map):
        return Proposal("wander")
    supplied = next_supplied(encounter, watcher, "direction")
    face = (supplied.total or supplied.faces[0]) if supplied else encounter.turn.direction
    direction = DIRECTIONS[face - 1]
    east, south = HEADINGS[direction]
    way: list[Square] = []
    ways = ground.ways(gait_of(encounter, watcher)._replace(secret_doors=False))
    while len(way) * FEET_PER_SQUARE < speed:
        there = Square(here.x + east, here.y + south)
        if (
            there not in ways.neighbours(here)
            or ground.doors_passed(watcher, here, there)
            or there in encounter.map.hazards
        ):
            break
        way.append(here := there)
    path = _within(encounter, watcher, tuple(way), speed)
    return Proposal("wander", path, direction=direction)
