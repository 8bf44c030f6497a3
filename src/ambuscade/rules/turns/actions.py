"""Dashing, reacting, and an action that the GM grants."""

from collections.abc import Iterable
from typing import Self

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.effects.durations import apply_effect, until_turn
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import (
    has_single_action,
    in_turn_order,
    own_turn,
    require_action,
    spend_action,
    spend_reaction,
    why_no_reaction,
)
from ambuscade.rules.turns.events import Dashes, GainsAnAction, Reacts


class Dash(SoloMove):
    @property
    def costs(self) -> tuple[Cost, ...]:
        return ("bonus", "action") if self.creature.has("cunning-action") else ("action",)

    def check(self, encounter: Encounter) -> None:
        creature = self.creature
        if has_single_action(encounter, creature) and own_turn(encounter, creature).actions < 2:
            raise OpenRefusal(f"{creature.name} has a single standard or move action, which is too little for a dash.")
        require_action(encounter, creature, *self.costs)

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature, *self.costs)
        step.change_turn(dashes=in_turn_order(step.encounter).dashes + 1)
        is_loud = is_infiltrating(step.encounter, self.creature)
        step.change_part(self.creature, dashed=is_loud)
        step.emit(Dashes(self.creature, is_loud))


class Run(SoloMove):
    """Four times its speed, off guard."""

    def check(self, encounter: Encounter) -> None:
        if not rules_of(encounter).economy.has_move_actions:
            raise OpenRefusal(f"{rules_of(encounter).name} has no run. Dash instead.")
        require_action(encounter, self.creature, "run")

    def carry_out(self, step: Step) -> None:
        spend_action(step, self.creature, "run")
        apply_effect(step, self.creature, until_turn(ActiveEffect("running"), self.creature, "start"))


class ExtraAction(Move):
    creature: Creature

    def check(self, encounter: Encounter) -> None:
        own_turn(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        step.change_turn(actions=in_turn_order(step.encounter).actions + 1, attacking=False)
        step.emit(GainsAnAction(self.creature))


class React(Move):
    creature: Creature
    immediate: bool = False

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return cls(creature), cls(creature, immediate=True)

    def check(self, encounter: Encounter) -> None:
        in_turn_order(encounter)
        if self.immediate and not rules_of(encounter).economy.has_immediate_actions:
            raise OpenRefusal("Immediate actions are a Pathfinder rule.")
        if reason := why_no_reaction(encounter, self.creature, immediate=self.immediate):
            raise OpenRefusal(f"{self.creature.name} cannot react: it {reason}.")

    def carry_out(self, step: Step) -> None:
        creature = self.creature
        spend_reaction(step, creature, immediate=self.immediate)
        step.change_turn(reacting=creature.id, readied=False)
        step.emit(Reacts(creature, self.immediate))
