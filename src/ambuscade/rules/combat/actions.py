"""What a creature does with its action or its reaction."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.sheet import Action
from ambuscade.rules.detection.hidden import has_advantage_against, is_hidden_from, is_infiltrating
from ambuscade.rules.detection.senses import exposure, is_near, is_watcher
from ambuscade.rules.effects.modifiers import has_talent, is_incapacitated
from ambuscade.rules.openings.surprise import is_too_surprised_for_legend
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import jolt
from ambuscade.rules.stealth.noise import call_out, noise_by
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import (
    has_single_action,
    has_turn,
    in_turn_order,
    own_turn,
    require_able,
    require_present,
    spend_action,
    why_no_reaction,
)

REACH = 5


def attack(step: Step, attacker: Creature, target: Creature) -> None:
    """Spends the action once, however many attacks follow. It rolls nothing."""
    encounter = step.encounter
    turn = in_turn_order(encounter)
    require_present(target)
    if target.id == attacker.id:
        raise OpenRefusal(f"{attacker.name} needs somebody else to attack.")
    if encounter.phase == "stealth" and not is_infiltrating(encounter, attacker):
        raise OpenRefusal("A watcher cannot attack until the fight has started. The GM begins it with `start`.")
    if turn.reacting == attacker.id and encounter.phase == "combat":
        require_able(encounter, attacker)
        step.change_turn(reacting=None)
    elif not own_turn(encounter, attacker).attacking:
        spend_action(step, attacker)
        step.change_turn(attacking=True)
    step.tell("{} attacks {}.", attacker, target)
    step.change_turn(last_target=target.id, last_damage=None)
    _remind(step, encounter, attacker, target)
    if encounter.phase == "combat":
        reveal(step, attacker, "it attacked")
    else:
        step.change(attacker, secret=False)
        step.change_turn(victims=(*turn.victims, target.id))
        noise_by(step, attacker, "speech", besides={target.id}, sound="a scuffle")


def _remind(step: Step, before: Encounter, attacker: Creature, target: Creature) -> None:
    if has_advantage_against(before, attacker, target):
        why = (
            f"{target.name} does not see it coming"
            if is_hidden_from(before, attacker, target)
            else f"{target.name} has not had a turn"
        )
        gain = "advantage" if rules_of(before).has_advantage else "the edge"
        step.rule(f"{attacker.name} has {gain} on this attack: {why}.")
        if attacker.is_player:
            step.show("{} has {} on that attack.", attacker, gain)
    if not exposure(before, attacker, target).line:
        step.rule(f"{attacker.name} has no line of sight to {target.name}.")
    if target.flat_footed:
        step.rule(f"{target.name} is flat-footed, and loses its Dexterity bonus to AC.")
    if target.surprise and has_talent(before, attacker, "critical-on-surprised"):
        step.rule(f"A hit is critical: {target.name} is surprised.")


def dash(step: Step, creature: Creature) -> None:
    if has_single_action(step.encounter, creature) and own_turn(step.encounter, creature).actions < 2:
        raise OpenRefusal(f"{creature.name} has a single standard or move action, which is too little for a dash.")
    spend_action(step, creature, bonus_first=creature.has("cunning-action"))
    step.change_turn(dashes=in_turn_order(step.encounter).dashes + 1)
    loud = is_infiltrating(step.encounter, creature)
    step.change(creature, dashed=loud)
    step.rule(f"{creature.name} dashes{', with disadvantage on its next Stealth check' if loud else ''}.")


def shake(step: Step, creature: Creature, sleeper: Creature) -> None:
    require_able(step.encounter, creature)
    require_present(sleeper)
    if not sleeper.asleep:
        raise Refusal(f"{sleeper.name} is not asleep.")
    if not is_near(step.encounter, creature, sleeper, REACH):
        raise Refusal(f"{creature.name} must be next to {sleeper.name} to shake it.")
    if step.encounter.phase != "exploring":
        spend_action(step, creature)
    step.tell("{} shakes {}.", creature, sleeper)
    jolt(step, sleeper, "it was shaken")


def cast(step: Step, caster: Creature, label: str, *, silent: bool, bonus: bool) -> None:
    """Out of turn it spends nothing, since the table knows best whether it was a reaction."""
    require_able(step.encounter, caster)
    if has_turn(step.encounter, caster):
        spend_action(step, caster, bonus_first=bonus, or_bonus=True)
    step.rule(f"{caster.name} casts {label or 'a spell'}{' in silence' if silent else ''}.")
    if caster.is_player:
        step.show("{} casts {}.", caster, label or "a spell")
    if not silent and caster.is_under("silenced"):
        step.rule(f"{caster.name} is silenced, and makes no sound: a spell that needs words fails.")
    if silent or caster.is_under("silenced"):
        return
    if step.encounter.phase == "combat" or rules_of(step.encounter).casting_reveals:
        reveal(step, caster, "it cast a spell aloud")
    noise_by(step, caster, "speech")


def grant_action(step: Step, creature: Creature) -> None:
    turn = own_turn(step.encounter, creature)
    step.change_turn(actions=turn.actions + 1, attacking=False)
    step.rule(f"{creature.name} has another action in this turn.")


def react(step: Step, creature: Creature, *, immediate: bool = False) -> None:
    in_turn_order(step.encounter)
    if immediate and not rules_of(step.encounter).flat_footed:
        raise OpenRefusal("Immediate actions are a Pathfinder rule.")
    if reason := why_no_reaction(step.encounter, creature, immediate=immediate):
        raise OpenRefusal(f"{creature.name} cannot react: it {reason}.")
    if immediate:
        step.change(creature, immediate_spent=True)
    else:
        step.change(creature, reactions_spent=creature.reactions_spent + 1)
    step.change_turn(reacting=creature.id)
    step.rule(f"{creature.name} uses its {'immediate action' if immediate else 'reaction'}.")


def shout(step: Step, creature: Creature) -> None:
    require_present(creature)
    if not creature.is_conscious:
        raise OpenRefusal(f"{creature.name} is unconscious, and cannot call out.")
    encounter = step.encounter
    if encounter.phase == "combat" or is_watcher(encounter, creature):
        call_out(step, creature)
    else:
        step.tell("{} calls out.", creature)
        noise_by(step, creature, "loud")
    if any(ally.surprise for ally in encounter.allies_of(creature)):
        step.rule("A warning cancels nobody's surprise.")


def legendary_left(encounter: Encounter, creature: Creature) -> int:
    """How many it may take when the current turn ends."""
    left = creature.sheet.legendary_actions - creature.legendary_spent
    return left if left > 0 and not _why_no_legend(encounter, creature) else 0


def _why_no_legend(encounter: Encounter, creature: Creature) -> str | None:
    if encounter.phase != "combat" or creature.reserve:
        return "it is not in a fight"
    if is_incapacitated(encounter, creature):
        return "it is incapacitated"
    if is_too_surprised_for_legend(encounter, creature):
        return "it is surprised"
    return "they come at the end of others' turns" if has_turn(encounter, creature) else None


def take_legendary(step: Step, creature: Creature, action: Action | None, cost: int) -> None:
    left = legendary_left(step.encounter, creature)
    if not creature.sheet.legendary_actions:
        raise Refusal(f"{creature.name} has no legendary actions. Give it some with `set`: `legendary_actions`.")
    if reason := _why_no_legend(step.encounter, creature):
        raise Refusal(f"{creature.name} can take no legendary action now: {reason}.")
    if left < cost:
        raise Refusal(f"That costs {cost}, and {creature.name} has {left} left until its own turn starts.")
    step.change(creature, legendary_spent=creature.legendary_spent + cost)
    step.change_turn(reacting=creature.id)
    step.rule(f"{creature.name} takes a legendary action{f', {action.name}' if action else ''}: {left - cost} left.")
