"""A 5e turn: an action and a bonus action, and one reaction until the next."""

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.rules.effects.modifiers import hindrances
from ambuscade.rules.movement.speeds import FREE_STEP
from ambuscade.rules.ruleset import Cost
from ambuscade.rules.turns.action_economy import has_single_action


class ActionAndBonus:
    has_immediate_actions = False
    has_move_actions = False
    counts_shift = False

    def fresh(self, encounter: Encounter, turn: Turn) -> Turn:
        return turn

    def pay(self, encounter: Encounter, creature: Creature, turn: Turn, cost: Cost) -> Turn | None:
        if cost == "bonus":
            return replace(turn, bonus_actions=turn.bonus_actions - 1) if turn.bonus_actions else None
        return replace(turn, actions=turn.actions - 1) if turn.actions else None

    def feet_left(self, encounter: Encounter, creature: Creature, turn: Turn, speed: int) -> int:
        allowed = speed * (1 + turn.dashes)
        if not turn.actions and turn.feet_moved <= FREE_STEP and has_single_action(encounter, creature):
            allowed = min(allowed, FREE_STEP)
        return max(0, allowed - turn.feet_moved)

    def why_barred(self, encounter: Encounter, creature: Creature, action: Action | None, cost: Cost) -> str:
        return ""

    def is_staggered(self, encounter: Encounter, creature: Creature) -> bool:
        return not hindrances(encounter, creature).isdisjoint(("one-action", "move-only"))

    def reactions_a_round(self, encounter: Encounter, creature: Creature) -> int:
        return 1
