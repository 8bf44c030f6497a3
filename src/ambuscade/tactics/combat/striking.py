"""Making an idea into a tactic: where to stand, where to aim, and whether the rules allow it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.motives import Catches
from ambuscade.model.reach import ADJACENT, Reach
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.areas.aiming import aim, caught_by
from ambuscade.rules.areas.zones import would_be_struck
from ambuscade.rules.combat.actions import Disengage
from ambuscade.rules.combat.using.aims import is_affected
from ambuscade.rules.combat.using.moves import UseAction
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.opportunity import provoked_by
from ambuscade.rules.movement.routes import Route
from ambuscade.rules.movement.space import require_ground, require_placed
from ambuscade.rules.movement.speeds import spend_movement
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.step import NO_DICE, Step
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.tactics.combat.worth import Idea, Judge

if TYPE_CHECKING:
    from ambuscade.tactics.combat.positions import Spots

HAMPERED = 0.6
"""What is left of a shot at long range, or with an opponent at its elbow."""
PROVOKING = 0.4
"""Of its stake, for each opportunity attack that it gives."""
CHARGING = 0.93
"""What is left of a charge, for the AC that it costs."""
FRIENDLY_FIRE = 1.5
AIMS_TRIED = 5


def foreseen(scene: Encounter, *moves: Move) -> Encounter:
    """The scene after moves that roll nothing."""
    step = Step(scene, NO_DICE)
    for move in moves:
        move.carry_out(step)
    return step.encounter


def without_a_map(judge: Judge, idea: Idea) -> Tactic | None:
    move = idea.option.move(judge.creature, idea.targets)
    # Only in a surprise round is it sure to have ground to charge over.
    if (idea.option.is_charge and judge.scene.round != 0) or not is_legal(judge.scene, move):
        return None
    return Tactic(judge.creature, (move,), idea.why, idea.worth, idea.option.action.name, idea.targets)


def on_a_map(judge: Judge, spots: "Spots", idea: Idea, *, slips_away: bool) -> Tactic | None:
    """`slips_away` is for one that can Disengage and still act."""
    option = idea.option
    if option.area and idea.targets:
        return _with_an_area(judge, spots, idea, slips_away)
    if option.is_charge:
        return _charging(judge, idea)
    found = []
    for index in spots.best_for(option, idea.targets, slips_away=slips_away):
        if (way := spots.way_to(index)) is None:
            continue
        is_shot = not option.is_melee and option.steps[0].action.is_attack
        is_hampered = is_shot and (spots.feet_to(idea.targets[0])[index] > option.reach or spots.is_beside_a_foe(index))
        is_thrust = is_shot and option.steps[0].action.span.melee and spots.feet_to(idea.targets[0])[index] <= ADJACENT
        worth = idea.worth * (HAMPERED if is_hampered and not is_thrust else 1)
        if tactic := _after_walking(judge, way, idea._replace(worth=worth), None, slips_away):
            found.append(tactic)
            if tactic.worth == idea.worth:
                break
    return max(found, key=lambda one: one.worth, default=None)


def _charging(judge: Judge, idea: Idea) -> Tactic | None:
    scene, creature = judge.scene, judge.creature
    move = idea.option.move(creature, idea.targets)
    way = move.way_to_charge(scene, idea.option.steps) if isinstance(move, UseAction) else None
    if not isinstance(way, Route) or not is_legal(scene, move):
        return None
    if not require_ground(scene).map.hazards.isdisjoint(way.squares) or would_be_struck(
        scene, creature, way.squares[-1]
    ):
        return None
    worth = idea.worth * CHARGING - PROVOKING * judge.stake * len(provoked_by(scene, creature, way))
    return Tactic(creature, (move,), idea.why, worth, idea.option.action.name, idea.targets, way.squares)


def _after_walking(judge: Judge, way: Route, idea: Idea, square: Square | None, slips_away: bool) -> Tactic | None:
    scene, creature, worth = judge.scene, judge.creature, idea.worth
    moves: list[Move] = []
    if way.squares:
        provoked = provoked_by(scene, creature, way)
        moves = [*[Disengage(creature)] * bool(provoked and slips_away), Walk(creature, way.squares[-1])]
        worth -= 0 if slips_away else PROVOKING * judge.stake * len(provoked)
        step = Step(foreseen(scene, *moves[:-1]), NO_DICE)
        spend_movement(step, creature, way.feet)
        creature = step.change(creature, at=way.squares[-1])
        scene = step.encounter
    targets = () if square else tuple(scene.creatures[one.id] for one in idea.targets)
    use = idea.option.move(creature, targets, square)
    if not is_legal(scene, use):
        return None
    name = idea.option.action.name
    return Tactic(judge.creature, (*moves, use), idea.why, worth, name, idea.targets, way.squares, square)


def _with_an_area(judge: Judge, spots: "Spots", idea: Idea, slips_away: bool) -> Tactic | None:
    """It tries a few places to stand and a few squares to aim at, and takes the pair that does most harm."""
    scene, creature, option = judge.scene, judge.creature, idea.option
    action = option.steps[0].action
    span, size = action.span, action.span.area.size if action.span.area else 0
    near = sorted(idea.targets, key=lambda foe: spots.feet_to(foe)[0])
    near = [foe for foe in near if spots.feet_to(foe).min() <= (span.farthest or 0) + size][:AIMS_TRIED]
    stands = [0]
    for foe in near[: 1 if span.farthest else 2]:
        stands += spots.best_for(option, [foe], slips_away=slips_away, reach=0 if span.farthest else size // 3 + 5)[:1]
    found = []
    for index in dict.fromkeys(stands):
        if (way := spots.way_to(index)) is None:
            continue
        there = replace(creature, at=spots.square(index))
        others = [there if one.id == creature.id else one for one in scene.living]
        for square in _squares_to_aim_at(scene, there, span, near):
            template = aim(scene, there, span, square)
            caught = [one for one in caught_by(scene, template, there, others) if is_affected(action, there, one)]
            foes = tuple(one for one in caught if one.opposes(creature) and not one.is_fallen)
            friends = [one for one in caught if not one.opposes(creature) and judge.harm(option, one)]
            worth = sum(judge.harm(option, one) for one in foes) * judge.usual_appeal - judge.cost(option)
            worth -= FRIENDLY_FIRE * sum(judge.harm(option, one) * (1 + 3 * one.is_fallen) for one in friends)
            worth -= 0.001 * way.feet
            why = Catches(action.name, len(foes), len(friends))
            found.append((Idea(worth, option, foes, why), way, square, template))
    for best, way, square, template in sorted(found, key=lambda one: -one[0].worth)[:AIMS_TRIED]:
        if best.worth > 0 and (tactic := _after_walking(judge, way, best, square, slips_away)):
            return tactic._replace(area=template)
    return None


def _squares_to_aim_at(scene: Encounter, source: Creature, span: Reach, foes: Sequence[Creature]) -> list[Square]:
    """Each opponent, the middle of them all and, for an area that is thrown, just beyond each, to spare allies."""
    ground, here, area = require_ground(scene), require_placed(source), span.area
    squares = [require_placed(foe) for foe in foes]
    if not area or not squares:
        return []
    if area.shape == "emanation" or (area.shape in ("sphere", "cylinder") and not span.farthest):
        return [here]
    middle = Square(*(round(sum(axis) / len(squares)) for axis in zip(*squares, strict=True)))
    push = area.size // FEET_PER_SQUARE // (2 if area.shape == "cube" else 1) - 1
    beyond = [
        Square(x + push * ((x > here.x) - (x < here.x)), y + push * ((y > here.y) - (y < here.y)))
        for x, y in (squares[:2] if span.farthest and push > 0 else ())
    ]
    own = () if span.farthest else ground.body(source, here).squares
    return [
        square
        for square in dict.fromkeys((middle, *squares, *beyond))
        if ground.map.holds(square) and square not in own
        if not span.farthest or (ground.feet(here, square) <= span.farthest and ground.sees(here, square))
    ]
