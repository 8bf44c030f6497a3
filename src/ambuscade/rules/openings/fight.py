"""Starting a 5e fight in the ordinary way, what every start shares, and ending a fight."""

from collections.abc import Collection
from dataclasses import replace

from ambuscade.model.creature import Creature, SurpriseKind
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.order import Place, Tier
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import listed
from ambuscade.rules.combat.hit_points import prompt_dying
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import exposure, hears_sound, is_watcher
from ambuscade.rules.effects.durations import end_effects
from ambuscade.rules.effects.modifiers import has_talent, is_immune
from ambuscade.rules.movement.walking import come_back
from ambuscade.rules.openings.surprise import Finding, announce, findings_at_start, is_warned, loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import end_diversion, locate, wake
from ambuscade.rules.stealth.sneaking import hiding_as_it_stands
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import admit_waiting, enter_new, roll_places
from ambuscade.rules.turns.rounds import start_next_turn

FRESH: dict[str, object] = {
    "surprise": None,
    "flat_footed": False,
    "has_had_turn": False,
    "reactions_spent": 0,
    "immediate_spent": False,
    "legendary_spent": 0,
    "readied": None,
    "delaying": False,
    "resuming": False,
    "fumbled": False,
    "dashed": False,
    "hidden_from": frozenset(),
}
"""What a creature carries neither into a fight nor out of it."""


def require_no_fight(encounter: Encounter) -> None:
    if encounter.phase == "combat":
        raise Refusal("The fight has already started. End it first, with `end`.")
    if not encounter.living:
        raise Refusal("Nobody is in the scene. Add some creatures first.")


def start_fight(step: Step) -> None:
    require_no_fight(step.encounter)
    kept = leave_stealth(step)
    open_fight(step, findings_at_start(step.encounter), rules_of(step.encounter).surprise)
    kept = [place for place in kept if step.encounter.creatures[place.creature].surprise != "initiative"]
    fill_pool(step, kept)
    first_turn(step)


def leave_stealth(step: Step, joining: Collection[int] = ()) -> list[Place]:
    """If a fight breaks out of Stealth Initiative, the far watchers stand down. Gives the places that are kept."""
    infiltration = step.encounter.infiltration
    if not infiltration:
        return []
    settle_takedowns(step)
    admit_waiting(step)
    encounter = step.encounter
    far = [one for one in encounter.living if one.id not in joining and _is_far_from_it_all(encounter, one)]
    for watcher in far:
        step.change(watcher, reserve=True)
    if far:
        step.rule(f"Too far off to know of the fight, and in reserve: {listed(one.name for one in far)}.")
    order = tuple(encounter.places.values())
    stood_down = tuple(watcher.id for watcher in far)
    step.set(infiltration=replace(infiltration, order=order, round=encounter.round or 1, stood_down=stood_down))
    kept = [place for place in order if place.creature not in stood_down and place.count is not None]
    return kept if encounter.options.keep_initiative else []


def settle_takedowns(step: Step) -> None:
    """A victim that is still conscious when the attacker's turn ends knows who struck it."""
    turn, attacker = step.encounter.turn, step.encounter.current
    for identity in turn.victims if turn else ():
        victim = step.encounter.creatures.get(identity)
        if attacker and victim and victim.is_conscious and victim.opposes(attacker):
            locate(step, victim, attacker, attacker.at, "it was attacked, and is still standing")


def _is_far_from_it_all(encounter: Encounter, watcher: Creature) -> bool:
    if not watcher.at or not is_watcher(encounter, watcher):
        return False
    return not any(
        exposure(encounter, watcher, sneaker).line
        or hears_sound(encounter, replace(watcher, effects=()), sneaker.at, encounter.options.shout_range)
        for sneaker in encounter.living
        if is_infiltrating(encounter, sneaker)
    )


def open_fight(
    step: Step, findings: dict[int, Finding], kind: SurpriseKind, hiding: dict[int, frozenset[int]] | None = None
) -> None:
    """Fixes who is hidden from whom, and who is surprised."""
    before = step.encounter
    hiding = hiding_as_it_stands(before) | (hiding or {})
    for creature in before.present:
        step.change(creature, **(FRESH | {"hidden_from": hiding.get(creature.id, frozenset())}), ruled_surprised=None)
        catch_flat_footed(step, creature)
        step.withdraw(creature, "waive", "hide")
    step.set(phase="combat", round=1, order=(), waiting=(), acted=frozenset(), turn=None)
    announce(step, findings, kind)
    for creature in step.encounter.living:
        if creature.asleep == "natural" and is_warned(before, creature):
            wake(step, creature, "alert", None, "a weapon of warning is near")
        offer_rage(step, creature)


def catch_flat_footed(step: Step, creature: Creature) -> None:
    if rules_of(step.encounter).flat_footed and not is_immune(step.encounter, creature, "flat-footed"):
        step.change(creature, flat_footed=True)


def offer_rage(step: Step, creature: Creature) -> None:
    if loses_turn(creature) and creature.is_conscious and has_talent(step.encounter, creature, "rage-when-surprised"):
        step.ask(Prompt("rage", creature.id))
        step.rule(f"{creature.name} can act all the same, if it rages. Does it?")


def fill_pool(step: Step, kept: list[Place], ready: Collection[Place] = ()) -> None:
    """Puts the kept places at the end of the order as they were, and rolls for everyone without a place `ready`."""
    step.set(order=(*step.encounter.order, *(replace(place, tier=Tier.POOL) for place in kept)))
    placed = [*step.encounter.places.values(), *ready]
    seated = {place.creature for place in placed}
    rolled = roll_places(step, [one for one in step.encounter.living if one.id not in seated])
    enter_new(step, placed + rolled)


def first_turn(step: Step) -> None:
    step.wait_for_dice()
    step.rule("The surprise round." if step.encounter.round == 0 else f"Round {step.encounter.round}.")
    start_next_turn(step)


def end_turn_order(step: Step) -> None:
    """Ends the fight or Stealth Initiative. A fight that broke out of Stealth Initiative may give way to it again."""
    encounter, infiltration = step.encounter, step.encounter.infiltration
    if encounter.phase == "exploring":
        raise Refusal("There is no fight to end.")
    fought = encounter.phase == "combat"
    for creature in encounter.creatures.values():
        sneak = None if fought or (creature.sneak and creature.sneak.revealed) else creature.sneak
        step.change(creature, **FRESH, sneak=sneak, signalled=False)
        step.withdraw(creature, "hide", "rage")
        end_diversion(step, creature)
        end_effects(step, creature, lambda e: e.anchor is not None and not e.in_rounds, "turns have ended")
    step.set(phase="exploring", round=None, order=(), waiting=(), acted=frozenset(), turn=None, ambush=None)
    step.rule("The fight is over." if fought else "Stealth Initiative is over.")
    for identity in infiltration.stood_down if infiltration else ():
        if identity in encounter.creatures:
            come_back(step, encounter.creatures[identity])
    if infiltration and fought and _is_still_watched(step.encounter, infiltration.side):
        present = {creature.id for creature in step.encounter.present}
        step.set(phase="stealth", round=infiltration.round + 1, infiltration=replace(infiltration, stood_down=()))
        step.rule("Stealth Initiative resumes: not every watcher knows what happened.")
        fill_pool(step, [p for p in infiltration.order if p.creature in present and p.count is not None])
        first_turn(step)
    else:
        step.set(infiltration=None)
        for creature in step.encounter.living:
            if creature.is_player:
                prompt_dying(step, creature)
        if running := [f"{one.name}'s {e.label}" for one in step.encounter.living for e in one.effects if e.in_rounds]:
            step.rule(f"With rounds still to run: {listed(running)}.")


def _is_still_watched(encounter: Encounter, side: str) -> bool:
    standing = [creature for creature in encounter.present if not creature.is_fallen]
    return any(one.side == side for one in standing) and any(
        is_watcher(encounter, one) and one.awareness != "aware" for one in standing
    )
