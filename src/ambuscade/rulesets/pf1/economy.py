"""A Pathfinder turn: a standard, a move and a swift action, attacks of opportunity, and an immediate action."""

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.figures import SUNLIT, score_change
from ambuscade.rules.effects.modifiers import hindrances
from ambuscade.rules.movement.speeds import FREE_STEP
from ambuscade.rules.ruleset import Cost
from ambuscade.rules.turns.action_economy import has_single_action
from ambuscade.rulesets.dnd5e.economy import ActionAndBonus
from ambuscade.rulesets.pf1.armour import modifier_of
from ambuscade.rulesets.pf1.dying import is_disabled

_MORE_MOVES: dict[Cost, int] = {"charge": 1, "withdraw": 1, "run": 3}
"""The full-round actions that move, with how many times its speed they add."""


def _is_powerless(creature: Creature) -> bool:
    return creature.has("sunlight-powerlessness") and creature.is_under(SUNLIT)


class StandardAndSwift(ActionAndBonus):
    """Walking more than a 5-foot step is what spends the move action, so a turn need not say which it is taking."""

    has_immediate_actions = True
    has_move_actions = True
    counts_shift = True

    def fresh(self, encounter: Encounter, turn: Turn) -> Turn:
        """An immediate action since its last turn was this turn's swift action."""
        is_owed = encounter.part_of(encounter.creatures[turn.creature]).immediate_spent
        return replace(turn, bonus_actions=0) if is_owed else turn

    def pay(self, encounter: Encounter, creature: Creature, turn: Turn, cost: Cost) -> Turn | None:
        is_single = has_single_action(encounter, creature)
        has_its_move = not (is_single or turn.move_spent or turn.feet_moved > FREE_STEP)
        if cost == "move" and has_its_move:
            return replace(turn, move_spent=True)
        if cost == "bonus":
            return super().pay(encounter, creature, turn, cost)
        if not turn.actions or (cost != "move" and "move-only" in hindrances(encounter, creature)):
            return None
        is_strenuous = cost in ("action", "charge") and is_disabled(creature) and not creature.has("ferocity")
        paid = replace(turn, actions=turn.actions - 1, strained=turn.strained or is_strenuous)
        if cost in ("action", "move"):
            return paid
        if cost == "full-round":
            return replace(paid, move_spent=True) if has_its_move else None
        if turn.feet_moved or turn.move_spent or (is_single and cost == "run"):
            return None
        # With a single action, a charge or a withdrawal goes only as far as its speed.
        return replace(paid, dashes=_MORE_MOVES[cost], move_spent=is_single)

    def feet_left(self, encounter: Encounter, creature: Creature, turn: Turn, speed: int) -> int:
        if is_disabled(creature) and not (creature.has("ferocity") or creature.has("diehard")):
            speed //= 2
        if not (turn.move_spent or turn.dashes):
            return super().feet_left(encounter, creature, turn, speed)
        allowed = speed * (turn.dashes + (not turn.move_spent)) or min(speed, FREE_STEP)
        return max(0, allowed - turn.feet_moved)

    def why_barred(self, encounter: Encounter, creature: Creature, action: Action | None, cost: Cost) -> str:
        bearing = bearing_on(encounter, creature)
        if cost in ("charge", "run") and (giver := bearing.special.get("no-charging")):
            return giver.name
        if cost != "move" and "move-only" in bearing.hindrances and not (action and action.kind == "free"):
            return next(giver.name for giver in bearing.givers if giver.feature.hinders == "move-only")
        if not (action and (action.is_attack or action.makes)):
            return ""
        if _is_powerless(creature):
            return "powerless in sunlight"
        return next((label for label in ("pinned", "panicked") if creature.is_under(label)), "")

    def is_staggered(self, encounter: Encounter, creature: Creature) -> bool:
        """So is one that is on its feet with no hit points to spare."""
        is_spent = creature.hp == creature.health.nonlethal or is_disabled(creature) or _is_powerless(creature)
        return is_spent or super().is_staggered(encounter, creature)

    def reactions_a_round(self, encounter: Encounter, creature: Creature) -> int:
        if not creature.has("combat-reflexes"):
            return 1
        change = sum(term.amount for term in score_change(encounter, creature, "dex"))
        return 1 + max(0, modifier_of(creature.sheet.dex) + change)
