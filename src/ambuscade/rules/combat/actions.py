"""What a creature does with its action or its reaction."""

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.events import Because
from ambuscade.rules.detection.hidden import has_advantage_against, is_hidden_from, is_infiltrating
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.effects.modifiers import has_talent, is_incapacitated
from ambuscade.rules.openings.surprise import is_too_surprised_for_legend
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.stealth.exposure import give_away_by_attack, settle_plain_view
from ambuscade.rules.stealth.noise import noise_by
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import (
    has_turn,
    in_turn_order,
    own_turn,
    require_able,
    require_present,
    spend_action,
)


def attack(step: Step, attacker: Creature, target: Creature) -> None:
    """Spends the action once, however many attacks follow. It rolls nothing."""
    settle_plain_view(step)
    encounter = step.encounter
    turn = in_turn_order(encounter)
    require_present(target)
    if target.id == attacker.id:
        raise OpenRefusal(f"{attacker.name} needs somebody else to attack.")
    if encounter.in_stealth_initiative and not is_infiltrating(encounter, attacker):
        raise OpenRefusal("A watcher cannot attack until the fight has started. The GM begins it with `start`.")
    if turn.reacting == attacker.id and encounter.in_combat:
        require_able(encounter, attacker)
        step.change_turn(reacting=None)
    elif not own_turn(encounter, attacker).attacking:
        spend_action(step, attacker)
        step.change_turn(attacking=True)
    step.tell("{} attacks {}.", attacker, target)
    step.change_turn(last_target=target.id, last_damage=None)
    _remind(step, encounter, attacker, target)
    give_away_by_attack(step, attacker, target)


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
    if before.part_of(target).flat_footed:
        step.rule(f"{target.name} is flat-footed, and loses its Dexterity bonus to AC.")
    if before.part_of(target).surprise and has_talent(before, attacker, "critical-on-surprised"):
        step.rule(f"A hit is critical: {target.name} is surprised.")


def cast(step: Step, caster: Creature, label: str, *, silent: bool, bonus: bool) -> None:
    """Out of turn it spends nothing, since the table knows best whether it was a reaction."""
    require_able(step.encounter, caster)
    if has_turn(step.encounter, caster):
        costs: tuple[Cost, ...] = ("bonus", "action") if bonus else ("action", "bonus")
        spend_action(step, caster, *costs)
    step.rule(f"{caster.name} casts {label or 'a spell'}{' in silence' if silent else ''}.")
    if caster.is_player:
        step.show("{} casts {}.", caster, label or "a spell")
    if not silent and caster.is_under("silenced"):
        step.rule(f"{caster.name} is silenced, and makes no sound: a spell that needs words fails.")
    if silent or caster.is_under("silenced"):
        return
    if step.encounter.in_combat or rules_of(step.encounter).hiding.is_ended_by_casting:
        reveal(step, caster, Because.CAST_ALOUD)
    noise_by(step, caster, "speech")


def legendary_left(encounter: Encounter, creature: Creature) -> int:
    """How many it may take when the current turn ends."""
    left = creature.sheet.legendary_actions - encounter.part_of(creature).legendary_spent
    return left if left > 0 and not _why_no_legend(encounter, creature) else 0


def _why_no_legend(encounter: Encounter, creature: Creature) -> str | None:
    if not encounter.in_combat or creature.reserve:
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
    step.change_part(creature, legendary_spent=step.encounter.part_of(creature).legendary_spent + cost)
    step.change_turn(reacting=creature.id)
    step.rule(f"{creature.name} takes a legendary action{f', {action.name}' if action else ''}: {left - cost} left.")
