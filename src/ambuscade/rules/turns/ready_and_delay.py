"""Holding an action back: readying it, or delaying the whole turn."""

from dataclasses import replace

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.rules.combat.actions import react
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order, own_turn, require_able, spend_action
from ambuscade.rules.turns.order import move_beside, require_place
from ambuscade.rules.turns.rounds import start_next_turn


def _require_fight(encounter: Encounter) -> None:
    if encounter.phase != "combat":
        raise OpenRefusal("The fight has not started, so it is too soon to ready or delay.")


def ready(step: Step, creature: Creature, note: str) -> None:
    _require_fight(step.encounter)
    spend_action(step, creature)
    step.change(creature, readied=note)
    step.rule(f"{creature.name} readies an action{f': {note}' if note else ''}.")


def trigger(step: Step, creature: Creature) -> None:
    if creature.readied is None:
        raise OpenRefusal(f"{creature.name} has no readied action.")
    require_able(step.encounter, creature)
    turn = in_turn_order(step.encounter)
    step.change(creature, readied=None)
    step.rule(f"{creature.name}'s readied action is triggered{f': {creature.readied}' if creature.readied else ''}.")
    if not rules_of(step.encounter).counts_shift:
        react(step, creature)
        return
    step.change_turn(reacting=creature.id)
    if turn.creature != creature.id:
        _shift(step, creature, after=False)
        step.set(acted=step.encounter.acted | {str(creature.id)})


def delay(step: Step, creature: Creature) -> None:
    _require_fight(step.encounter)
    if not rules_of(step.encounter).counts_shift:
        raise OpenRefusal("Delaying is a Pathfinder rule. In 5e, ready an action instead.")
    turn = own_turn(step.encounter, creature)
    if turn.acted or turn.feet_moved:
        raise OpenRefusal(f"{creature.name} has already acted in this turn, so it is too late to delay.")
    step.change(creature, delaying=True)
    step.tell("{} delays.", creature)
    start_next_turn(step)


def resume(step: Step, creature: Creature) -> None:
    if not creature.delaying:
        raise OpenRefusal(f"{creature.name} is not delaying.")
    require_able(step.encounter, creature)
    in_turn_order(step.encounter)
    _shift(step, creature, after=True)
    step.change(creature, delaying=False, resuming=True)
    step.set(acted=step.encounter.acted - {str(creature.id)})
    step.rule(f"{creature.name} stops delaying, and acts next.")


def _shift(step: Step, creature: Creature, *, after: bool) -> None:
    """Moves a creature beside the current one for good. Effects counted in rounds stay with its old count."""
    place, current = (
        require_place(step.encounter, creature),
        step.encounter.places.get(in_turn_order(step.encounter).key),
    )
    if not current:
        raise Refusal("The current turn has no place in the order. Pass it first, with `next`.")
    marker = replace(place, creature=step.new_id(), squad=None, vacant=True)
    for bearer in step.encounter.creatures.values():
        effects = (
            replace(e, anchor=marker.key) if e.in_rounds and e.anchor == place.key else e for e in bearer.effects
        )
        step.change(bearer, effects=tuple(effects))
    encounter = step.encounter
    index = encounter.order.index(place)
    acted = encounter.acted | ({marker.key} if place.key in encounter.acted else set())
    step.set(order=(*encounter.order[:index], marker, *encounter.order[index:]), acted=acted)
    move_beside(step, place, current, after=after)
