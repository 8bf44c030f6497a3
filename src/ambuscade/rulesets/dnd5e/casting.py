"""How many spells one creature may cast in one turn. Each edition's rule says why it may not cast another."""

from collections.abc import Sequence

from ambuscade.model.order import SpellInTurn
from ambuscade.rules.combat.events import SpellLimit


def after_a_bonus_spell(earlier: Sequence[SpellInTurn], spell: SpellInTurn) -> SpellLimit | None:
    """2014: beside a bonus action's spell, there is room only for a cantrip that takes an action."""
    for one in earlier:
        if any(first.is_bonus and not second.is_action_cantrip for first, second in ((one, spell), (spell, one))):
            return "bonus-spell"
    return None


def one_slot_a_turn(earlier: Sequence[SpellInTurn], spell: SpellInTurn) -> SpellLimit | None:
    """2024."""
    return "one-slot" if spell.takes_a_slot and any(one.takes_a_slot for one in earlier) else None
