"""A Pathfinder turn: a standard and a swift action, attacks of opportunity, and an immediate action."""

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rulesets.dnd5e.economy import ActionAndBonus


class StandardAndSwift(ActionAndBonus):
    has_immediate_actions = True
    counts_shift = True

    def is_staggered(self, encounter: Encounter, creature: Creature) -> bool:
        """So is one that is on its feet with no hit points to spare."""
        return creature.hp == creature.health.nonlethal or super().is_staggered(encounter, creature)

    def reactions_a_round(self, creature: Creature) -> int:
        return 1 + max(0, ability_modifier(creature.sheet.dex)) if creature.has("combat-reflexes") else 1
