"""What a creature may still do: its turn, its actions and its reactions."""

from typing import Literal

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.openings.surprise import loses_reactions, loses_turn
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.step import Step

TurnLeft = Literal["full", "partial", "none"]


def has_turn(encounter: Encounter, creature: Creature) -> bool:
    turn = encounter.turn
    return turn is not None and turn.creature == creature.id and not turn.key.endswith(":lair")


def has_single_action(encounter: Encounter, creature: Creature) -> bool:
    """Whether this turn of its has one standard or move action, and not both."""
    return encounter.round == 0 or rules_of(encounter).economy.is_staggered(encounter, creature)


def can_act(encounter: Encounter, creature: Creature) -> TurnLeft:
    """What it can do in the first turn of its own that has not ended yet."""
    if creature.reserve or is_incapacitated(encounter, creature) or loses_turn(encounter, creature):
        return "none"
    key = str(creature.id)
    in_this_round = has_turn(encounter, creature) or (key in encounter.places and key not in encounter.fight.acted)
    is_staggered = rules_of(encounter).economy.is_staggered(encounter, creature)
    return "partial" if (encounter.round == 0 and in_this_round) or is_staggered else "full"


def reactions_a_round(encounter: Encounter, creature: Creature) -> int:
    return rules_of(encounter).economy.reactions_a_round(encounter, creature)


def why_no_reaction(encounter: Encounter, creature: Creature, *, immediate: bool = False) -> str | None:
    part = encounter.part_of(creature)
    if creature.reserve:
        return "is not in the scene"
    if is_incapacitated(encounter, creature):
        return "is incapacitated"
    if loses_reactions(encounter, creature):
        return "is surprised"
    if part.flat_footed and (immediate or not creature.has("combat-reflexes")):
        return "is flat-footed"
    if immediate:
        is_swift_spent = encounter.turn and has_turn(encounter, creature) and not encounter.turn.bonus_actions
        return "has used its swift or immediate action" if part.immediate_spent or is_swift_spent else None
    if creature.effects and (barred := bearing_on(encounter, creature).special.get("no-reactions")):
        return f"is under {barred.name}" if not barred.name.endswith(("ed", "ing")) else f"is {barred.name}"
    return "has used its reaction" if part.reactions_spent >= reactions_a_round(encounter, creature) else None


def can_react(encounter: Encounter, creature: Creature) -> bool:
    return why_no_reaction(encounter, creature) is None


def in_turn_order(encounter: Encounter) -> Turn:
    if not encounter.turn:
        raise OpenRefusal(
            "Nobody is taking turns yet. Start the fight first."
            if encounter.is_exploring
            else "Nobody is left to take a turn. Add someone, or end the fight."
        )
    return encounter.turn


def own_turn(encounter: Encounter, creature: Creature) -> Turn:
    """The creature's turn, if it is being taken now and the creature can use it."""
    turn = require_turn(encounter, creature)
    require_able(encounter, creature)
    return turn


def require_turn(encounter: Encounter, creature: Creature) -> Turn:
    turn = in_turn_order(encounter)
    if not has_turn(encounter, creature):
        raise OpenRefusal(f"It is not {creature.name}'s turn.")
    return turn


def require_able(encounter: Encounter, creature: Creature) -> None:
    require_present(creature)
    if is_incapacitated(encounter, creature):
        raise OpenRefusal(f"{creature.name} is {'dead' if creature.is_dead else 'incapacitated'}, and cannot act.")
    if loses_turn(encounter, creature):
        raise OpenRefusal(f"{creature.name} is surprised, and cannot act in this turn.")


def require_fit(encounter: Encounter, creature: Creature, action: Action | None, cost: Cost) -> None:
    if creature.effects and (cause := rules_of(encounter).economy.why_barred(encounter, creature, action, cost)):
        raise OpenRefusal(f"{creature.name} is {cause}, and cannot do that.")


def require_present(creature: Creature) -> None:
    if creature.reserve:
        raise OpenRefusal(f"{creature.name} is in reserve, and must join the scene first.")


def require_action(encounter: Encounter, creature: Creature, *costs: Cost) -> Turn:
    """Its turn, with the first of these costs that it can pay paid. With none given, it is the action."""
    turn, economy = own_turn(encounter, creature), rules_of(encounter).economy
    require_fit(encounter, creature, None, costs[0] if costs else "action")
    for cost in costs or ("action",):
        if paid := economy.pay(encounter, creature, turn, cost):
            return paid
    if turn.actions:
        raise OpenRefusal(f"That takes a whole turn, and {creature.name} has less than that left.")
    raise OpenRefusal(f"{creature.name} has no action left in this turn. The GM can grant one with `extra`.")


def spend_action(step: Step, creature: Creature, *costs: Cost) -> None:
    step.change_fight(turn=replace(require_action(step.encounter, creature, *costs), acted=True))


def spend_reaction(step: Step, creature: Creature, *, immediate: bool) -> None:
    """In its own turn, an immediate action is its swift action."""
    turn = step.encounter.turn
    if not immediate:
        step.change_part(creature, reactions_spent=step.encounter.part_of(creature).reactions_spent + 1)
    elif turn and turn.bonus_actions and has_turn(step.encounter, creature):
        step.change_turn(bonus_actions=turn.bonus_actions - 1)
    else:
        step.change_part(creature, immediate_spent=True)
