"""Walking on a map, and its doors."""

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model.battlemap import Fixtures, Segment
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.order import Stretch, Turn
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, HEADINGS, Square
from ambuscade.rules.detection.senses import ground_under, is_watcher
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_single_action, own_turn, require_able

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.masks import Mask

FREE_STEP = 5
"""The feet that a creature with a single action can move without spending it."""
_FACINGS = {heading: facing for facing, heading in HEADINGS.items()}


class Route(NamedTuple):
    """The steps of a walk, and the feet used up after each."""

    squares: tuple[Square, ...]
    costs: tuple[int, ...]

    @property
    def feet(self) -> int:
        return self.costs[-1] if self.costs else 0


def require_ground(encounter: Encounter, *squares: Square) -> "Ground":
    ground = ground_under(encounter)
    if not ground or not encounter.map:
        raise OpenRefusal("This encounter has no map.")
    for square in squares:
        if not encounter.map.holds(square):
            last = Square(encounter.map.width - 1, encounter.map.height - 1)
            raise OpenRefusal(f"{square} is off the map, which runs from A1 to {last}.")
    return ground


def costed(encounter: Encounter, start: Square, squares: tuple[Square, ...], diagonals: int = 0) -> Route:
    alternating = rules_of(encounter).alternating_diagonals
    costs, feet = [], 0
    for here, there in zip((start, *squares), squares, strict=False):
        diagonal = here.x != there.x and here.y != there.y
        feet += FEET_PER_SQUARE * (2 if alternating and diagonal and diagonals % 2 else 1)
        diagonals += diagonal
        costs.append(feet)
    return Route(squares, tuple(costs))


def occupied(encounter: Encounter, mover: Creature) -> dict[Square, Creature]:
    return {other.at: other for other in encounter.living if other.at and other.id != mover.id}


def bars_the_way(other: Creature, mover: Creature) -> bool:
    return other.opposes(mover) and not other.is_fallen


def movement_left(encounter: Encounter, creature: Creature, turn: Turn | None = None) -> int | None:
    """Feet left in this turn, or None before turns begin. A seat passes the turn that it was last shown."""
    turn = turn or encounter.turn
    if not turn:
        return None
    if turn.creature != creature.id:
        return 0
    speed = speed_of(encounter, creature) * (1 + turn.dashes)
    if has_single_action(encounter, creature) and not turn.actions and turn.feet_moved <= FREE_STEP:
        speed = min(speed, FREE_STEP)
    return max(0, speed - turn.feet_moved)


class _Obstacles(NamedTuple):
    """What a walk is planned round: all that there is, or only what the players know."""

    others: dict[Square, Creature]
    blocked: frozenset[Square]
    explored: "Mask | None"
    locked: frozenset[Segment]
    turn: Turn | None

    def diagonals_of(self, creature: Creature) -> int:
        return self.turn.diagonals if self.turn and self.turn.creature == creature.id else 0


def _obstacles(encounter: Encounter, creature: Creature, as_party: bool) -> _Obstacles:
    from ambuscade.geometry.masks import unpack

    ground, knowledge = require_ground(encounter), encounter.knowledge
    others = {at: one for at, one in occupied(encounter, creature).items() if not as_party or one.id in knowledge.seen}
    blocked = frozenset(at for at, other in others.items() if bars_the_way(other, creature))
    if not as_party:
        return _Obstacles(others, blocked, None, encounter.fixtures.locked, encounter.turn)
    explored = unpack(knowledge.explored, ground.width, ground.height)
    return _Obstacles(others, blocked, explored, knowledge.locked_doors, knowledge.turn)


def route(
    encounter: Encounter,
    creature: Creature,
    goal: Square,
    *,
    as_party: bool = False,
    avoiding: frozenset[Square] = frozenset(),
) -> Route:
    """The way to a square, however long. `as_party` plans it from what the players know, and nothing else."""
    ground = require_ground(encounter, goal)
    if not creature.at:
        raise OpenRefusal(f"{creature.name} is not on the map yet. The GM can place it.")
    known = _obstacles(encounter, creature, as_party)
    if other := known.others.get(goal):
        raise OpenRefusal(f"{encounter.knowledge.labels[other.id] if as_party else other.name} is standing on {goal}.")
    blocked = known.blocked | avoiding
    squares = ground.path(creature.at, goal, blocked=blocked, within=known.explored, locked=known.locked)
    if squares is None:
        raise OpenRefusal(f"{creature.name} {'knows' if as_party else 'has'} no way to {goal}.")
    return costed(encounter, creature.at, squares, known.diagonals_of(creature))


def first_leg(encounter: Encounter, creature: Creature, way: Route, *, as_party: bool = False) -> Route:
    """The walk to the farthest free square of a way that this turn's movement covers."""
    known = _obstacles(encounter, creature, as_party)
    left = movement_left(encounter, creature, known.turn)
    if left is None or way.feet <= left:
        return way
    stops = [square for square, cost in zip(*way, strict=True) if cost <= left and square not in known.others]
    return route(encounter, creature, stops[-1], as_party=as_party) if stops else Route((), ())


def walkable(encounter: Encounter, creature: Creature, *, as_party: bool = False) -> "Mask | None":
    """The squares that it can still walk over in this turn, or None if it cannot move."""
    known = _obstacles(encounter, creature, as_party)
    left = movement_left(encounter, creature, known.turn)
    if not left or not creature.at:
        return None
    return require_ground(encounter).walkable(
        creature.at,
        left,
        known.diagonals_of(creature),
        blocked=known.blocked,
        within=known.explored,
        locked=known.locked,
    )


def plan_move(encounter: Encounter, creature: Creature, goal: Square, *, as_party: bool) -> Route:
    """The way to a square, if the creature may go there now."""
    require_able(encounter, creature)
    if not encounter.is_exploring:
        own_turn(encounter, creature)
    planned = route(encounter, creature, goal, as_party=as_party)
    left = movement_left(encounter, creature)
    if not planned.squares:
        raise OpenRefusal(f"{creature.name} is already on {goal}.")
    if left is not None and planned.feet > left:
        raise OpenRefusal(f"{goal} is {planned.feet} ft away, and {creature.name} has {left} ft of movement left.")
    return planned


def as_far_as_it_goes(step: Step, creature: Creature, squares: tuple[Square, ...]) -> tuple[Square, ...]:
    """A walk that was planned on the party's knowledge may meet a locked door, or somebody unseen."""
    encounter = step.encounter
    if not squares:
        return ()
    ground, others = require_ground(encounter), occupied(encounter, creature)
    steps: list[Square] = []
    for here, there in zip((creature.at or squares[0], *squares), squares, strict=False):
        if locked := encounter.fixtures.locked.intersection(ground.doors_between(here, there)):
            _find_locked(step, locked)
            break
        if there in others and bars_the_way(others[there], creature):
            break
        steps.append(there)
    while steps and steps[-1] in others:
        steps.pop()
    return tuple(steps)


def _find_locked(step: Step, doors: frozenset[Segment]) -> None:
    knowledge = step.encounter.knowledge
    step.set(knowledge=replace(knowledge, locked_doors=knowledge.locked_doors | doors))
    step.tell("The door is locked.")


def with_doors_opened(encounter: Encounter, way: tuple[Square, ...]) -> Encounter:
    """As it would be after a walk over these squares, the start among them, had opened its doors."""
    ground, fixtures = require_ground(encounter), encounter.fixtures
    doors = {door for here, there in pairwise(way) for door in ground.doors_between(here, there)} - fixtures.open
    return replace(encounter, fixtures=replace(fixtures, open=fixtures.open | doors)) if doors else encounter


def walk(step: Step, creature: Creature, squares: tuple[Square, ...]) -> None:
    """Takes these steps, opening the doors on the way."""
    encounter, start = step.encounter, step.now(creature).at
    if not squares or not start:
        return
    step.encounter = with_doors_opened(encounter, (start, *squares))
    steps = list(pairwise((start, *squares)))
    here, there = steps[-1]
    turns_about = creature.facing or is_watcher(encounter, creature)
    step.change(creature, at=there, facing=_FACINGS[there.x - here.x, there.y - here.y] if turns_about else None)
    step.walked += [(creature.id, square) for square in squares]
    if (turn := encounter.turn) and turn.creature == creature.id:
        feet = turn.feet_moved + costed(encounter, start, squares, turn.diagonals).feet
        if has_single_action(encounter, creature) and turn.feet_moved <= FREE_STEP < feet:
            step.change_turn(actions=max(0, turn.actions - 1))
        step.change_turn(
            walked=_walked_on(turn.walked, encounter, start, squares),
            feet_moved=feet,
            diagonals=turn.diagonals + sum(a.x != b.x and a.y != b.y for a, b in steps),
        )


def _walked_on(
    walked: tuple[Stretch, ...], before: Encounter, start: Square, squares: tuple[Square, ...]
) -> tuple[Stretch, ...]:
    """The turn's walk with these steps too. A new stretch begins wherever a door or the light has changed."""
    ground, fixtures, light = require_ground(before), before.fixtures, before.setting.light
    legs: list[tuple[Fixtures, list[Square]]] = []
    for here, there in pairwise((start, *squares)):
        if (doors := ground.doors_between(here, there)) and not fixtures.open.issuperset(doors):
            fixtures = replace(fixtures, open=fixtures.open.union(doors))
        if not legs or legs[-1][0] is not fixtures:
            legs.append((fixtures, []))
        legs[-1][1].append(there)
    stretches = [Stretch(tuple(steps), fixtures, light) for fixtures, steps in legs]
    if walked and (walked[-1].fixtures, walked[-1].light) == (stretches[0].fixtures, light):
        return *walked[:-1], replace(stretches[0], squares=walked[-1].squares + stretches[0].squares), *stretches[1:]
    return *walked, *stretches


def place(step: Step, creature: Creature, square: Square) -> None:
    require_ground(step.encounter, square)
    if (other := occupied(step.encounter, creature).get(square)) and not creature.reserve:
        raise Refusal(f"{other.name} is standing on {square}.")
    step.change(creature, at=square)
    if step.encounter.turn and step.encounter.turn.creature == creature.id:
        step.change_turn(proposal_lapsed=True, walked=())
    step.rule(f"{creature.name} is placed on {square}.")


def come_back(step: Step, creature: Creature) -> None:
    """Out of reserve, to its old square if that is free."""
    creature = step.change(creature, reserve=False)
    if other := creature.at and occupied(step.encounter, creature).get(creature.at):
        step.change(creature, at=None)
        step.rule(f"{other.name} is standing on {creature.at}, so {creature.name} needs to be placed.")


def work_door(step: Step, square: Square, verb: str, by: Creature | None = None) -> None:
    """Opens, closes, locks or unlocks the nearest door. A player's character (`by`) must be within reach of it."""
    encounter, fixtures = step.encounter, step.encounter.fixtures
    ground = require_ground(encounter, square)
    if by and (not by.at or ground.feet(by.at, square) > FEET_PER_SQUARE):
        raise OpenRefusal(f"{by.name} must be next to the door.")
    door = ground.nearest_door(square)
    if not door or (by and by.at and not _within_reach(ground, by.at, door)):
        raise OpenRefusal(f"There is no door at {square}.")
    if verb == "open" and door in fixtures.locked:
        if not by:
            raise Refusal(f"The door at {square} is locked. Unlock it first.")
        _find_locked(step, frozenset({door}))
        return
    opened = {"open": True, "close": False, "lock": False}.get(verb, door in fixtures.open)
    locked = {"lock": True, "unlock": False}.get(verb, door in fixtures.locked)
    step.set(
        fixtures=replace(
            fixtures,
            open=fixtures.open | {door} if opened else fixtures.open - {door},
            locked=fixtures.locked | {door} if locked else fixtures.locked - {door},
        )
    )
    state = "open" if opened else "locked" if locked else "closed" if verb == "close" else "closed and unlocked"
    step.rule(f"The door at {square} is {state}.")


def _within_reach(ground: "Ground", square: Square, door: Segment) -> bool:
    seen = ground.sight_from(square) & (ground.feet_from(square) <= FEET_PER_SQUARE)
    return door in ground.doors_seen(seen)
