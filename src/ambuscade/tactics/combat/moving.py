"""A turn with nobody to strike: closing in, searching, keeping a post, or running away."""

from collections.abc import Sequence
from math import dist

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Why
from ambuscade.model.motives import ClosesIn, Motive, RunsForHelp, Seeks
from ambuscade.model.reach import ADJACENT
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.actions import Disengage, Dodge, Escape
from ambuscade.rules.combat.attack import types_of
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.dungeon.groups import groups_outside
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.opportunity import threatening
from ambuscade.rules.movement.routes import Planner
from ambuscade.rules.movement.space import require_ground, require_placed
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene.arrivals import Flee
from ambuscade.rules.stealth.noise import Shout, can_be_roused
from ambuscade.rules.stealth.sneaking import Search
from ambuscade.rules.turns.actions import Dash
from ambuscade.tactics.combat.striking import foreseen
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.tactics.combat.worth import Judge

CLOSING = 0.35
"""Of its stake: what a turn spent closing in is worth to one that fights hand to hand."""


def closing_in(judge: Judge) -> Tactic | None:
    scene, creature = judge.scene, judge.creature
    if is_legal(scene, escape := Escape(creature)):
        return Tactic(creature, (escape,), Motive.BREAKS_FREE, CLOSING * judge.stake, "Escape")
    if not (scene.map and creature.at):
        return None
    if judge.style == "guardian" and not (scene.part_of(creature).was_attacked or creature.health.wounds):
        return on_guard(judge, Motive.GUARDS)
    nearest = min(judge.foes, key=lambda foe: feet_between(scene, creature, foe) or 0)
    worth = judge.stake * CLOSING / (2 if judge.style in ("archer", "caster") else 1)
    if creature.height > nearest.height:
        for height in range(nearest.height, creature.height, FEET_PER_SQUARE):
            if is_legal(scene, sink := Walk(creature, creature.at, height=height)):
                return Tactic(creature, (sink,), ClosesIn(nearest), worth, targets=(nearest,))
    if creature.sheet.is_a("swarm") and is_legal(scene, onto := Walk(creature, require_placed(nearest))):
        return Tactic(creature, (onto,), ClosesIn(nearest), worth, targets=(nearest,))
    if (feet_between(scene, creature, nearest) or 0) <= ADJACENT:
        return None
    tactic = toward(judge, [require_placed(foe) for foe in judge.foes], ClosesIn(nearest))
    return tactic and tactic._replace(worth=worth)


def searching(judge: Judge) -> Tactic | None:
    """It goes to where it lost track of the nearest opponent, or else heard the fight, and looks about."""
    scene, creature = judge.scene, judge.creature
    traces: list[Square | None] = [*scene.part_of(creature).last_seen.values()]
    traces = traces or [creature.watch.sound]
    squares, here = [square for square in traces if square], creature.at
    square = min(squares, key=lambda one: dist(one, here)) if squares and here else None
    why, search = Seeks(square), Search(creature)
    if square and here and require_ground(scene).feet(here, square) > ADJACENT:
        walk = toward(judge, [square], why, dashes=False)
        if walk and walk.to and require_ground(scene).feet(walk.to, square) <= ADJACENT and is_legal(scene, search):
            return walk._replace(moves=(*walk.moves, search), action="Search")
        if dash := toward(judge, [square], why):
            return dash
    return Tactic(creature, (search,), why, action="Search") if is_legal(scene, search) else None


def on_guard(judge: Judge, why: Why) -> Tactic | None:
    dodge = Dodge(judge.creature)
    return Tactic(judge.creature, (dodge,), why, action="Dodge") if is_legal(judge.scene, dodge) else None


def toward(judge: Judge, goals: Sequence[Square], why: Why, *, dashes: bool = True) -> Tactic | None:
    """As far as it can get toward the nearest of the goals, with a Dash if that gets it farther."""
    creature, scene = judge.creature, judge.scene
    planner = Planner(scene, creature)
    approach = planner.ground.approach(goals, blocked=planner.blocked | planner.traps, gait=planner.gait)
    if approach.feet_from(planner.start) is None:
        approach = planner.ground.approach(goals, gait=planner.gait)
    openings: list[tuple[Move, ...]] = [(), *[(Dash(creature),)] * (dashes and is_legal(scene, Dash(creature)))]
    best = None
    for before in openings:
        then = foreseen(scene, *before)
        path = approach.path_from(planner.start, movement_left(then, creature) or 0)
        stop = next((at for at in reversed(path) if planner.is_free(at) and is_legal(then, Walk(creature, at))), None)
        if stop and not (best and best.to == stop):
            action = rules_of(scene).vocabulary.dash if before else None
            best = Tactic(
                creature, (*before, Walk(creature, stop)), why, action=action, path=planner.route(stop).squares
            )
    return best


def is_beaten(encounter: Encounter, creature: Creature) -> bool:
    """It is down to a quarter of its hit points, or to a half with half of its side fallen. The mindless never are."""
    if not encounter.options.morale or creature.side == PARTY:
        return False
    hp, most = creature.hp, creature.max_hp
    is_mindless = creature.sheet.intelligence < 2 or not types_of(creature).isdisjoint(("undead", "construct"))
    if hp is None or not most or is_mindless or "frightened" in bearing_on(encounter, creature).condition_immunities:
        return False
    side = [one for one in encounter.present if one.side == creature.side and not encounter.is_outside(one)]
    is_routed = 2 * sum(one.is_fallen for one in side) >= len(side) > 1
    return 4 * hp <= most or (is_routed and 2 * hp <= most)


def fleeing(judge: Judge) -> Tactic | None:
    """It runs to the nearest group that has not heard, and calls. With none, it runs until it is out of sight."""
    scene, creature = judge.scene, judge.creature
    outside = groups_outside(scene)
    unwarned = [one for members in outside.values() for one in members if can_be_roused(one)]
    if not (scene.map and creature.at):
        moves = (*[Shout(creature)] * bool(unwarned), Flee(creature))
        return Tactic(creature, moves, RunsForHelp(unwarned[0].group) if unwarned else Motive.FLEES, action="Flee")
    if placed := [one for one in unwarned if one.at]:
        help_ = min(placed, key=lambda one: feet_between(scene, creature, one) or 0)
        if run := toward(judge, [require_placed(help_)], RunsForHelp(help_.group)):
            return run._replace(moves=(*run.moves, Shout(creature)))
    if not any(exposure(scene, foe, creature).line for foe in judge.foes):
        return Tactic(creature, (Flee(creature),), Motive.FLEES, action="Flee")
    return _away_from_them(judge, creature.at)


def _away_from_them(judge: Judge, here: Square) -> Tactic | None:
    """One that is cornered has no such tactic, and fights on."""
    from ambuscade.tactics.combat.positions import Spots

    scene, creature = judge.scene, judge.creature
    first: Move = Disengage(creature) if threatening(scene, creature) else Dash(creature)
    before = (first,) if is_legal(scene, first) else ()
    then = foreseen(scene, *before)
    spots = Spots(Judge(then, then.creatures[creature.id]), here)
    way = spots.way_to(spots.farthest_from_foes())
    if not way or not way.squares:
        return None
    return Tactic(creature, (*before, Walk(creature, way.squares[-1])), Motive.FLEES, action="Flee", path=way.squares)
