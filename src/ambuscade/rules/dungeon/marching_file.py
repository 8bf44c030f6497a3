"""A party in single file. They pass through one another on the way, and each has a square of its own at the halt."""

from ambuscade.model.creature import Creature
from ambuscade.model.square import Square, side_of
from ambuscade.rules.movement.events import Halt, Halts
from ambuscade.rules.movement.halting import step_to
from ambuscade.rules.movement.routes import Planner
from ambuscade.rules.movement.space import require_ground, require_placed, standing_on
from ambuscade.rules.step import Step

ROOM_FEET = 30
"""How far one that must step aside looks for a free square."""
_TOLD_ALREADY = (Halt.FIND, Halt.TRAP_SPRUNG, Halt.LOCKED_DOOR)


class File:
    def __init__(self, step: Step, party: list[Creature]) -> None:
        self._step, self._party = step, party
        self._trail = {require_placed(party[0]): 0}
        """The leader's squares, numbered. They are the safe ground."""
        self._trodden = set(map(require_placed, party))
        self.cut_off: set[int] = set()
        """Those who have no way to follow."""

    @property
    def steps(self) -> int:
        return len(self._trail) - 1

    def step_on(self, square: Square | None, goal: Square) -> bool:
        """The leader steps to the square, if there is one, and the others after it. False if something halts them."""
        ahead, *followers = self._party
        if square:
            goes_on = self._walk(ahead, square, is_chosen=square == goal)
            if self._step.now(ahead).at == square:
                self._trail[square] = len(self._trail)
            if not goes_on:
                return False
        for follower in followers:
            there = self._next_step(self._step.now(follower), self._step.now(ahead))
            if there and not self._walk(follower, there):
                return False
            ahead = ahead if follower.id in self.cut_off else follower
        return True

    def make_room(self) -> bool:
        """Whoever shares a square with a bystander, or with one ahead of it, steps aside. Gives whether any did."""
        step, has_moved = self._step, False
        ground = require_ground(step.encounter)
        for rank, marcher in enumerate(map(step.now, self._party)):
            behind = {one.id for one in self._party[rank + 1 :]}
            others = step.encounter.living
            if any(one.id not in behind for one in standing_on(ground, others, marcher, require_placed(marcher))):
                free = (at for at in self._places_for(marcher) if not standing_on(ground, others, marcher, at))
                step.change(marcher, at=next(free, marcher.at))
                has_moved = True
        return has_moved

    def _places_for(self, marcher: Creature) -> list[Square]:
        """Nearest first. Ground that the party has trodden comes before any other, since it holds no surprise."""
        ground, here = require_ground(self._step.encounter), require_placed(marcher)
        traps = Planner(self._step.encounter, marcher, as_party=True).traps
        near = [here]
        for square in near:
            near += [at for at in ground.neighbours(square) if at not in near and ground.feet(here, at) <= ROOM_FEET]
        return sorted((at for at in near if at not in traps), key=lambda at: at not in self._trodden)

    def _walk(self, walker: Creature, square: Square, *, is_chosen: bool = False) -> bool:
        halt = step_to(self._step, walker, square, is_chosen=is_chosen)
        self._trodden.add(require_placed(self._step.now(walker)))
        if halt and halt not in _TOLD_ALREADY:
            self._step.emit(Halts(self._step.now(walker), halt), "onlookers")
        return not halt

    def _next_step(self, follower: Creature, ahead: Creature) -> Square | None:
        """It treads where the leader trod, if it is of a size to, and keeps behind the one ahead of it."""
        encounter, here, goal = self._step.encounter, require_placed(follower), require_placed(ahead)
        ground, trail = require_ground(encounter), self._trail
        if here in trail and goal in trail and side_of(follower.sheet.size) == 1:
            way = tuple(trail)[trail[here] + 1 : trail[goal] + 1]
        else:
            known = Planner(encounter, follower, as_party=True)
            found = known.ground.path(here, goal, blocked=known.blocked | known.traps - {goal}, gait=known.gait)
            (self.cut_off.add if found is None else self.cut_off.discard)(follower.id)
            way = found or ()
        return way[0] if way and not standing_on(ground, [ahead], follower, way[0]) else None
