"""Holding an action back: readying it, or delaying the whole turn."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.order import Place
from ambuscade.model.records import replace
from ambuscade.rules.moves import SoloMove
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order, own_turn, require_able, require_action, spend_action
from ambuscade.rules.turns.actions import React
from ambuscade.rules.turns.events import Delays, Readies, StopsDelaying, Triggered
from ambuscade.rules.turns.order import move_beside, require_place
from ambuscade.rules.turns.rounds import start_next_turn


def _require_fight(encounter: Encounter) -> None:
    if not encounter.in_combat:
        raise OpenRefusal("The fight has not started, so it is too soon to ready or delay.")


class Ready(SoloMove):
    note: str = ""

    def check(self, encounter: Encounter) -> None:
        _require_fight(encounter)
        require_action(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature)
        step.change_part(self.creature, readied=self.note)
        step.emit(Readies(self.creature, self.note))


class TriggerReadied(SoloMove):
    """Sets off a readied action. Where counts do not shift, that spends the reaction."""

    def check(self, encounter: Encounter) -> None:
        creature = self.creature
        if encounter.part_of(creature).readied is None:
            raise OpenRefusal(f"{creature.name} has no readied action.")
        require_able(encounter, creature)
        if not rules_of(encounter).economy.counts_shift:
            React(creature).check(encounter)
        elif in_turn_order(encounter).creature != creature.id:
            _places(encounter, creature)

    def carry_out(self, step: Step) -> None:
        creature, turn = self.creature, in_turn_order(step.encounter)
        step.emit(Triggered(creature, step.encounter.part_of(creature).readied or ""))
        step.change_part(creature, readied=None)
        if not rules_of(step.encounter).economy.counts_shift:
            React(creature).carry_out(step)
        step.change_turn(reacting=creature.id, readied=True)
        if rules_of(step.encounter).economy.counts_shift and turn.creature != creature.id:
            _shift(step, *_places(step.encounter, creature), after=False)
            step.change_fight(acted=step.encounter.fight.acted | {str(creature.id)})


class Delay(SoloMove):
    def check(self, encounter: Encounter) -> None:
        _require_fight(encounter)
        if not rules_of(encounter).economy.counts_shift:
            raise OpenRefusal("Delaying is a Pathfinder rule. In 5e, ready an action instead.")
        turn = own_turn(encounter, self.creature)
        if turn.acted or turn.feet_moved:
            raise OpenRefusal(f"{self.creature.name} has already acted in this turn, so it is too late to delay.")

    def carry_out(self, step: Step) -> None:
        step.change_part(self.creature, delaying=True)
        step.emit(Delays(self.creature), "onlookers")
        start_next_turn(step)


class Resume(SoloMove):
    """It acts after the current creature, and after any that stopped delaying before it did."""

    def check(self, encounter: Encounter) -> None:
        if not encounter.part_of(self.creature).delaying:
            raise OpenRefusal(f"{self.creature.name} is not delaying.")
        require_able(encounter, self.creature)
        _places(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        encounter, creature = step.encounter, self.creature
        place, ahead = _places(encounter, creature)
        filled = [other for other in encounter.places.values() if other != place]
        for other in filled[filled.index(ahead) + 1 :]:
            if not encounter.part_of(encounter.creatures[other.creature]).resuming:
                break
            ahead = other
        _shift(step, place, ahead, after=True)
        step.change_part(creature, delaying=False, resuming=True)
        step.change_fight(acted=step.encounter.fight.acted - {place.key})
        step.emit(StopsDelaying(creature))


def _places(encounter: Encounter, creature: Creature) -> tuple[Place, Place]:
    """Its own place, and the one whose turn it is."""
    current = encounter.places.get(in_turn_order(encounter).key)
    if not current:
        raise Refusal("The current turn has no place in the order. Pass it first, with `next`.")
    return require_place(encounter, creature), current


def _shift(step: Step, place: Place, current: Place, *, after: bool) -> None:
    """Moves a place beside another for good. Effects counted in rounds stay with its old count."""
    marker = replace(place, creature=step.new_id(), squad=None, vacant=True)
    for bearer in step.encounter.creatures.values():
        effects = (
            replace(e, anchor=marker.key) if e.in_rounds and e.anchor == place.key else e for e in bearer.effects
        )
        step.change(bearer, effects=tuple(effects))
    encounter = step.encounter
    index = encounter.fight.order.index(place)
    acted = encounter.fight.acted | ({marker.key} if place.key in encounter.fight.acted else set())
    step.change_fight(order=(*encounter.fight.order[:index], marker, *encounter.fight.order[index:]), acted=acted)
    move_beside(step, place, current, after=after)
