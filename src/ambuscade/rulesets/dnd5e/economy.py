"""A 5e turn: an action and a bonus action, and one reaction until the next."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.rules.effects.modifiers import hindrances
from ambuscade.rules.ruleset import Cost


class ActionAndBonus:
    has_immediate_actions = False
    counts_shift = False

    def fresh(self, turn: Turn) -> Turn:
        return turn

    def pay(self, encounter: Encounter, creature: Creature, turn: Turn, cost: Cost) -> Turn | None:
        if cost == "bonus":
            return replace(turn, bonus_actions=turn.bonus_actions - 1) if turn.bonus_actions else None
        return replace(turn, actions=turn.actions - 1) if turn.actions else None

    def is_staggered(self, encounter: Encounter, creature: Creature) -> bool:
        return "one-action" in hindrances(encounter, creature)

    def reactions_a_round(self, creature: Creature) -> int:
        return 1
