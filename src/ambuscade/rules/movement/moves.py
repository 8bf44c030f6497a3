"""Walking to a square, and standing up."""

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import FEET_PER_SQUARE, Square, side_of
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.dungeon.march import watch_for_contact
from ambuscade.rules.effects.durations import end_effects
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.dragging import drag_along
from ambuscade.rules.movement.events import Halt, Halts, ReachesTheGoal, StandsUp, Walks
from ambuscade.rules.movement.halting import advance
from ambuscade.rules.movement.opportunity import offer_attacks, provoked_by, threatening
from ambuscade.rules.movement.routes import Planner, Route
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.speeds import Mode, has_readied_move, mode_of, movement_left, speed_in_use, spend_movement
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.watcher_turn import walk_and_look
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able, require_action, require_turn, spend_action

MOST_WAYPOINTS = 30


class Walk(Move):
    """By way of `via`, and up or down to `height`. A seat's walk is `as_party`, so a refusal gives nothing away."""

    creature: Creature
    goal: Square
    via: tuple[Square, ...] = ()
    mode: Mode | None = None
    height: int | None = None
    as_party: bool = False

    def check(self, encounter: Encounter) -> None:
        creature = self.creature
        if len(self.via) > MOST_WAYPOINTS:
            raise OpenRefusal(f"A move has {MOST_WAYPOINTS} waypoints at most.")
        if self.as_party and encounter.is_exploring and not encounter.options.players_move:
            raise OpenRefusal("The GM has paused moving.")
        _require_mobile(encounter, creature)
        if not has_readied_move(encounter.turn, creature):
            _require_its_move(encounter, creature)
        if self.mode == "fly" and (creature.is_under("prone") or not speed_of(encounter, creature, "fly")):
            raise OpenRefusal(f"{creature.name} cannot fly{' while prone' * creature.is_under('prone')}.")
        planner = self._planner(encounter)
        feet = self._feet(planner, planner.route(self.goal, self.via))
        if not feet:
            raise OpenRefusal(
                f"{creature.name} is already {'at that height' if self.height is not None else f'on {self.goal}'}."
            )
        if (left := planner.feet_left) is not None and feet > left:
            raise OpenRefusal(f"{self.goal} is {feet} ft away, and {creature.name} has {left} ft of movement left.")

    def carry_out(self, step: Step) -> None:
        before, creature, planner = step.encounter, self.creature, self._planner(step.encounter)
        way, already = planner.route(self.goal, self.via), len(step.walked)
        halt = self._take_steps(step, way)
        taken = planner.costed(tuple(square for mover, square in step.walked[already:] if mover == creature.id))
        arrives = step.now(creature).at == self.goal and len(taken.squares) == len(way.squares)
        if arrives and self.height is not None:
            spend_movement(step, creature, self._feet(planner, way) - way.feet)
            step.change(creature, height=self.height)
        step.change_turn(proposal_lapsed=True)
        if has_readied_move(before.turn, creature):
            step.change_turn(reacting=None, readied=False)
        now, mode = step.now(creature), self._mode(before)
        if arrives:
            is_squeezed = planner.ground.side_at(self.goal, side := side_of(now.sheet.size)) < side
            manner = "crawl" if mode == "walk" and creature.is_under("prone") else mode
            step.emit(Walks(now, self._feet(planner, way), manner, is_squeezed))
        elif halt:
            step.emit(Halts(now, halt), "onlookers")
        if creature.at and taken.squares:
            drag_along(step, now, (creature.at, *taken.squares))
        offer_attacks(step, now, provoked_by(before, creature, taken, height=now.height))
        if arrives and self.goal == before.setting.goal and is_infiltrating(before, creature):
            step.emit(ReachesTheGoal(now), "onlookers")

    def _take_steps(self, step: Step, way: Route) -> Halt | None:
        """A watcher that the GM walks looks about it all the same."""
        if step.encounter.in_stealth_initiative and is_watcher(step.encounter, self.creature):
            _, has_seen = walk_and_look(step, self.creature, way.squares, stops=True)
            return Halt.CONTACT if has_seen else None
        encounter = step.encounter
        explores = self.creature.side == PARTY and encounter.is_exploring and groups_in(encounter)
        watch = watch_for_contact(encounter, self.creature) if explores else None
        mode, chosen = self._mode(encounter), {self.goal, *self.via}
        return advance(step, self.creature, way.squares, mode=mode, chosen=chosen, makes_contact=watch)

    def _mode(self, encounter: Encounter) -> Mode:
        mode = self.mode or mode_of(encounter, self.creature)
        if mode != "walk" or self.height in (None, self.creature.height):
            return mode
        return "fly" if speed_of(encounter, self.creature, "fly") and not self.creature.is_under("prone") else "climb"

    def _planner(self, encounter: Encounter) -> Planner:
        require_ground(encounter, self.goal)
        return Planner(encounter, self.creature, as_party=self.as_party, mode=self._mode(encounter))

    def _feet(self, planner: Planner, way: Route) -> int:
        """Rising or sinking on the way counts as a diagonal does."""
        rise = 0 if self.height is None else abs(self.height - self.creature.height) * (1 + planner.gait.laboured)
        return planner.ground.feet(Square(0, 0), Square(way.feet // FEET_PER_SQUARE, -(-rise // FEET_PER_SQUARE)))


class StandUp(SoloMove):
    def check(self, encounter: Encounter) -> None:
        creature = self.creature
        if not creature.is_under("prone"):
            raise OpenRefusal(f"{creature.name} is not prone.")
        require_able(encounter, creature)
        _require_its_move(encounter, creature)
        if not speed_in_use(encounter, creature):
            raise OpenRefusal(f"{creature.name} has no speed, and cannot stand up.")
        feet, left = self.feet(encounter), movement_left(encounter, creature)
        if left is not None and rules_of(encounter).economy.has_move_actions:
            require_action(encounter, creature, "move")
        elif left is not None and feet > left:
            raise OpenRefusal(f"Standing up costs {feet} ft, and {creature.name} has {left} ft of movement left.")

    def carry_out(self, step: Step) -> None:
        encounter, creature = step.encounter, self.creature
        if encounter.turn and rules_of(encounter).economy.has_move_actions:
            spend_action(step, creature, "move")
        spend_movement(step, creature, self.feet(encounter))
        end_effects(step, creature, lambda effect: "prone" in effect.names, "stood")
        step.emit(StandsUp(creature, self.feet(encounter) if encounter.turn else None), "onlookers")
        if rules_of(encounter).movement.provokes == "moving-in-reach":
            offer_attacks(step, creature, threatening(encounter, creature))

    def feet(self, encounter: Encounter) -> int:
        return 0 if rules_of(encounter).economy.has_move_actions else speed_in_use(encounter, self.creature) // 2


def _require_mobile(encounter: Encounter, creature: Creature) -> None:
    """Where moving is not an action, one that cannot act still moves while it has a speed."""
    is_an_action = rules_of(encounter).economy.has_move_actions
    if is_an_action or creature.reserve or loses_turn(encounter, creature) or not speed_in_use(encounter, creature):
        require_able(encounter, creature)


def _require_its_move(encounter: Encounter, creature: Creature) -> None:
    if not encounter.is_exploring:
        require_turn(encounter, creature)
