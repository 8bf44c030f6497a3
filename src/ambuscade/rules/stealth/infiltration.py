"""Stealth Initiative from the sneakers' side: starting it, the check at each turn's end, and distractions."""

from ambuscade.model.creature import NEUTRAL, TRACK, Creature, Sneak
from ambuscade.model.encounter import Encounter, Infiltration
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.square import Square
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.noticing import Bar, bar_for
from ambuscade.rules.detection.senses import exposure, hears_sound, is_watcher, within_reach_of_senses
from ambuscade.rules.dice.checks import roll_check, shown
from ambuscade.rules.effects.modifiers import FUMBLE_PENALTY, speed_of
from ambuscade.rules.movement.walking import as_far_as_it_goes, require_ground, route, walk
from ambuscade.rules.openings.fight import fill_pool, first_turn, require_no_fight, settle_takedowns
from ambuscade.rules.stealth.watcher_turn import hold_against
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order, own_turn, spend_action

LURE_FEET = 10


def infiltrate(step: Step, side: str) -> None:
    encounter = step.encounter
    require_no_fight(encounter)
    if encounter.phase == "stealth":
        raise Refusal("Stealth Initiative has already started.")
    if side == NEUTRAL or side not in encounter.sides:
        sides = listed((name for name in encounter.sides if name != NEUTRAL), "or")
        raise Refusal(f"Nobody of the side `{side}` can sneak here.{f' Try {sides}.' if sides else ''}")
    step.set(phase="stealth", round=1, infiltration=Infiltration(side))
    step.rule(f"Stealth Initiative begins. Sneaking: {listed(creature.name for creature in encounter.sides[side])}.")
    if noisy := [creature.name for creature in encounter.sides[side] if creature.has("noisy-armor")]:
        step.rule(f"Warning: noisy armour gives {listed(noisy)} disadvantage on every Stealth check.")
    for creature in encounter.present:
        step.withdraw(creature, "waive")
        step.change_watch(creature, located=frozenset())
    fill_pool(step, [])
    first_turn(step)


def most_exposed(
    encounter: Encounter, watcher: Creature, sneaker: Creature, path: tuple[Square, ...]
) -> tuple[Bar, Square | None]:
    """The highest bar along a walk, at the last square that has it. The start counts only if it did not move."""
    near = within_reach_of_senses(encounter, watcher, path[::-1])
    squares: tuple[Square | None, ...] = tuple(near) or path[-1:] or (sneaker.at,)
    bars = ((bar_for(encounter, watcher, sneaker, square), square) for square in squares)
    return max(bars, key=lambda pair: (pair[0].need, pair[0].found_at_once))


def end_sneakers_turn(step: Step, sneaker: Creature) -> None:
    """The free Stealth check."""
    settle_takedowns(step)
    turn, sneaker = in_turn_order(step.encounter), step.now(sneaker)
    if not sneaker.is_conscious:
        return
    total, still = sneaker.stealth, not turn.acted and not turn.path
    keeps = total is not None and still and step.encounter.options.still == "keep"
    if total is not None and keeps:
        step.rule(f"{sneaker.name} keeps still, and keeps Stealth {total}.")
    else:
        roll = roll_check(step, sneaker, "stealth")
        step.wait_for_dice()
        total = roll.total
        sneaker = step.change(sneaker, sneak=Sneak(total, "individual"))
        step.rule(f"{sneaker.name} rolls Stealth {shown(roll)}.")
    encounter = step.encounter
    for watcher in encounter.opponents_of(sneaker):
        bar, square = most_exposed(encounter, watcher, sneaker, turn.path)
        if bar.is_certain or not keeps:
            hold_against(step, watcher, sneaker, total, bar, square)


def distract(step: Step, sneaker: Creature, watcher: Creature, lure: Square | None, *, as_party: bool = False) -> None:
    encounter = step.encounter
    if not is_infiltrating(encounter, sneaker):
        raise OpenRefusal("Only a sneaker in Stealth Initiative can distract.")
    own_turn(encounter, sneaker)
    _require_distractible(encounter, sneaker, watcher)
    path = _lure_path(encounter, watcher, lure, as_party) if lure else ()
    spend_action(step, sneaker)
    deception, insight = roll_check(step, sneaker, "deception"), roll_check(step, watcher, "insight")
    contest = f"Deception {shown(deception)} against Insight {shown(insight)}"
    if deception.total <= insight.total:
        step.change(sneaker, fumbled=True)
        step.rule(f"{sneaker.name} has -{FUMBLE_PENALTY} on its next Stealth check: {contest}.")
        step.tell("{} fails to distract {}.", sneaker, watcher)
        return
    watch = watcher.watch
    calmer = TRACK[max(TRACK.index(watch.awareness) - 1, TRACK.index("distracted"))]
    awareness = "aware" if watch.located and watch.awareness == "aware" else calmer
    step.change_watch(
        watcher, awareness=awareness, diverted=True, snaps_back=watch.snaps_back or watch.awareness == "unaware"
    )
    step.tell("{} distracts {}.", sneaker, watcher)
    step.rule(f"{watcher.name} is {awareness}, with disadvantage on Perception until its next turn ends: {contest}.")
    if path := as_far_as_it_goes(step, watcher, path):
        walk(step, watcher, path)
        step.rule(f"{watcher.name} is lured to {path[-1]}.")


def _require_distractible(encounter: Encounter, sneaker: Creature, watcher: Creature) -> None:
    if sneaker.has("no-free-hand"):
        raise OpenRefusal(f"{sneaker.name} has no free hand to distract with.")
    if watcher.reserve or not is_watcher(encounter, watcher):
        raise Refusal(f"{watcher.name} is not a watcher in this scene.")
    if not watcher.is_conscious:
        raise Refusal(f"{watcher.name} is not awake, so it cannot be distracted.")
    if sneaker.id in watcher.watch.located:
        raise Refusal(f"{watcher.name} has located {sneaker.name}, and will not fall for it.")
    in_range = hears_sound(encounter, watcher, sneaker.at, encounter.options.shout_range)
    if not in_range and not exposure(encounter, watcher, sneaker).line:
        raise Refusal(f"{watcher.name} can neither see nor hear anything that {sneaker.name} does from there.")


def _lure_path(encounter: Encounter, watcher: Creature, lure: Square, as_party: bool) -> tuple[Square, ...]:
    """A player's lure is planned on what the party knows, so that a refusal gives nobody away."""
    hazards = require_ground(encounter, lure).map.hazards
    try:
        way = route(encounter, watcher, lure, as_party=as_party, avoiding=hazards - {lure})
    except OpenRefusal as refusal:
        # It has the GM's name for the watcher in it.
        raise Refusal(str(refusal)) from None
    if lure in hazards:
        raise Refusal(f"{watcher.name} will not be lured into a hazard.")
    if way.feet > LURE_FEET:
        raise Refusal(f"{watcher.name} would walk {way.feet} ft to {lure}, and a lure is good for {LURE_FEET} ft.")
    return way.squares if speed_of(encounter, watcher) else ()
