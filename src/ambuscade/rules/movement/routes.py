"""Planning a walk, on all that there is or on what the party knows. Nothing here changes the encounter."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model.battlemap import Trap
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import LARGE, Body, Square
from ambuscade.rules.detection.senses import ground_as_known
from ambuscade.rules.movement.space import bars_the_way, require_ground, require_placed, standing_on
from ambuscade.rules.movement.speeds import Mode, gait_of, movement_left

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.masks import Mask


class Route(NamedTuple):
    """The steps of a walk, and the feet used up after each."""

    squares: tuple[Square, ...]
    costs: tuple[int, ...]

    @property
    def feet(self) -> int:
        return self.costs[-1] if self.costs else 0


def costed(encounter: Encounter, start: Square, squares: tuple[Square, ...], diagonals: int = 0) -> Route:
    """For a creature of one square, on foot. `costs_for` allows for how a creature moves."""
    return Route(squares, require_ground(encounter).costs(start, squares, diagonals)[0])


def costs_for(encounter: Encounter, creature: Creature, squares: tuple[Square, ...]) -> tuple[int, ...]:
    """The feet that it has used up after each of these steps, from where it stands, in a fresh turn."""
    return require_ground(encounter).costs(require_placed(creature), squares, 0, gait_of(encounter, creature))[0]


def traps_known_to(encounter: Encounter, creature: Creature, *, as_party: bool = False) -> list[Trap]:
    """Those that are still set. Creatures outside the party live here, and know them all."""
    fixtures, knows_all = encounter.fixtures, creature.side != PARTY and not as_party
    traps = encounter.map.traps if encounter.map else ()
    return [
        one for one in traps if one.at not in fixtures.spent_traps and (knows_all or one.at in fixtures.found_traps)
    ]


def _taken_by(ground: "Ground", creatures: list[Creature], own: Body) -> frozenset[Square]:
    """Those that it was put on top of do not hold it there."""
    small = {one.at for one in creatures if one.at and one.sheet.size not in LARGE}.difference(own.squares)
    large = (ground.body(one, one.at) for one in creatures if one.sheet.size in LARGE and one.at)
    return frozenset(small.union(*(body.squares for body in large if not own.overlaps(body))))


class Planner:
    """One creature's ways. `as_party` plans them from what the players know, and nothing else."""

    def __init__(
        self, encounter: Encounter, creature: Creature, *, as_party: bool = False, mode: Mode | None = None
    ) -> None:
        from ambuscade.geometry.masks import unpack

        self._encounter, self._creature, self._as_party = encounter, creature, as_party
        self.ground, self.start = require_ground(encounter), require_placed(creature)
        self.gait = gait_of(encounter, creature, mode)
        self._others: Sequence[Creature] = encounter.living
        self._explored, self._locked, turn = None, encounter.fixtures.locked, encounter.turn
        if as_party:
            known = encounter.knowledge
            self.ground, self.gait = ground_as_known(encounter, self.ground), self.gait._replace(secret_doors=False)
            self._others = [one for one in encounter.living if one.id in known.seen]
            self._explored = unpack(known.explored, self.ground.width, self.ground.height)
            self._locked, turn = known.locked_doors, known.turn
        self.feet_left = movement_left(encounter, creature, turn, mode)
        self.diagonals = turn.diagonals if turn and turn.creature == creature.id else 0
        body = self.ground.body(creature, self.start)
        self.blocked = _taken_by(self.ground, [one for one in self._others if bars_the_way(one, creature)], body)
        traps = [] if creature.height else traps_known_to(encounter, creature, as_party=as_party)
        self.traps = frozenset(square for trap in traps for square in trap.squares)

    def is_free(self, square: Square) -> bool:
        return not standing_on(self.ground, self._others, self._creature, square)

    def route(self, goal: Square, via: Sequence[Square] = (), avoiding: frozenset[Square] = frozenset()) -> Route:
        """The way to a square, however long. It goes round the traps that it knows of, if it can."""
        require_ground(self._encounter, goal, *via)
        if goal != self.start and (others := standing_on(self.ground, self._others, self._creature, goal)):
            name = self._encounter.knowledge.labels[others[0].id] if self._as_party else others[0].name
            is_on_it = others[0].at and goal in self.ground.body(others[0], others[0].at).squares
            raise OpenRefusal(
                f"{name} is standing on {goal}." if is_on_it else f"{name} leaves no room for it on {goal}."
            )
        squares: tuple[Square, ...] = ()
        for here, there in zip((self.start, *via), (*via, goal), strict=True):
            traps = self.traps.difference(self.ground.body(self._creature, there).squares)
            leg = self._path(here, there, avoiding | traps)
            if leg is None and traps:
                leg = self._path(here, there, avoiding)
            if leg is None:
                raise OpenRefusal(f"{self._creature.name} {'knows' if self._as_party else 'has'} no way to {there}.")
            squares += leg
        return self.costed(squares)

    def _path(self, start: Square, goal: Square, avoiding: frozenset[Square]) -> tuple[Square, ...] | None:
        blocked = self.blocked | avoiding
        return self.ground.path(
            start, goal, blocked=blocked, within=self._explored, locked=self._locked, gait=self.gait
        )

    def costed(self, squares: tuple[Square, ...]) -> Route:
        return Route(squares, self.ground.costs(self.start, squares, self.diagonals, self.gait)[0])

    def first_leg(self, way: Route) -> Route:
        """The walk to the farthest free square of a way that this turn's movement covers."""
        left = self.feet_left
        if left is None or way.feet <= left:
            return way
        stops = [square for square, cost in zip(*way, strict=True) if cost <= left and self.is_free(square)]
        return self.route(stops[-1]) if stops else Route((), ())

    def walkable(self) -> "Mask | None":
        if not self.feet_left:
            return None
        return self.ground.walkable(
            self.start,
            self.feet_left,
            self.diagonals,
            blocked=self.blocked,
            within=self._explored,
            locked=self._locked,
            gait=self.gait,
        )


def route(
    encounter: Encounter,
    creature: Creature,
    goal: Square,
    *,
    as_party: bool = False,
    avoiding: frozenset[Square] = frozenset(),
) -> Route:
    return Planner(encounter, creature, as_party=as_party).route(goal, avoiding=avoiding)


def first_leg(encounter: Encounter, creature: Creature, way: Route, *, as_party: bool = False) -> Route:
    return Planner(encounter, creature, as_party=as_party).first_leg(way)


def walkable(encounter: Encounter, creature: Creature, *, as_party: bool = False) -> "Mask | None":
    """The squares that it can still walk over in this turn, or None if it cannot move."""
    return Planner(encounter, creature, as_party=as_party).walkable() if creature.at else None
