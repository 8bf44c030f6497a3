"""What using an action takes out of a turn, and what stands in its way. The GM is only warned, and a seat refused."""

from collections.abc import Iterator, Sequence

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Reason
from ambuscade.model.order import Turn
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.square import Square
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.areas.distance import feet_between, feet_to_strike
from ambuscade.rules.combat import events
from ambuscade.rules.combat.using.aims import Aim, Strike
from ambuscade.rules.combat.using.repertoire import attacks_in_an_action, first_attack_made
from ambuscade.rules.detection.senses import can_see, ground_under
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.movement.opportunity import MOVING
from ambuscade.rules.openings.surprise import is_too_surprised_for_legend
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn, spend_reaction, why_no_reaction

SHORT_TELEPORT = 120
_COSTS: dict[str, Cost] = {"bonus": "bonus", "move": "move", "full-round": "full-round"}
LEGENDARY = "a legendary action"
"""As what a creature has used in this turn."""


def legendary_left(encounter: Encounter, creature: Creature) -> int:
    """How many it may take when the current turn ends."""
    left = creature.sheet.legendary_actions - encounter.part_of(creature).legendary_spent
    return left if left > 0 and not why_no_legend(encounter, creature) else 0


def why_no_legend(encounter: Encounter, creature: Creature) -> str | None:
    if not encounter.in_combat or creature.reserve:
        return "it is not in a fight"
    if is_incapacitated(encounter, creature):
        return "it is incapacitated"
    if is_too_surprised_for_legend(encounter, creature):
        return "it is surprised"
    return "they come at the end of others' turns" if has_turn(encounter, creature) else None


def spend_legendary(step: Step, creature: Creature, name: str, cost: int) -> None:
    most = creature.sheet.legendary_actions
    spent = min(most, step.encounter.part_of(creature).legendary_spent + cost)
    step.change_part(creature, legendary_spent=spent)
    if turn := step.encounter.turn:
        step.change_turn(used=turn.used | {(creature.id, LEGENDARY)})
    step.emit(events.LegendaryTaken(creature, name, most - spent))


def opportunity_of(encounter: Encounter, creature: Creature, action: Action, aim: Aim) -> Prompt | None:
    """The opportunity attack that this one is, if it was offered one against that target."""
    if not action.is_attack or has_turn(encounter, creature) or action.kind == "legendary":
        return None
    targets = [target.id for target in aim.targets]
    offered = (one for one in encounter.prompts if one.kind == "opportunity" and one.creature == creature.id)
    return next((prompt for prompt in offered if prompt.target in targets), None)


def _is_single_attack(action: Action, is_spell: bool) -> bool:
    return action.kind == "action" and not is_spell and (action.is_attack or "maneuver" in action.tags)


def _paid(encounter: Encounter, creature: Creature, turn: Turn, action: Action, is_spell: bool) -> Turn | None:
    """Its own turn once the action is paid for. Several attacks may come out of one action."""
    is_attack = _is_single_attack(action, is_spell)
    if is_attack and turn.attacking and turn.attacks < attacks_in_an_action(encounter, creature):
        return replace(turn, attacks=turn.attacks + 1)
    cost = "move" if first_attack_made(encounter, creature, action) else cost_of(action)
    paid = rules_of(encounter).economy.pay(encounter, creature, turn, cost)
    if paid and is_attack:
        return replace(paid, acted=True, attacking=True, attacks=1, used=turn.used | {(creature.id, action.name)})
    return paid and replace(paid, acted=True)


def cost_of(action: Action) -> Cost:
    return "charge" if "charge" in action.tags else _COSTS.get(action.kind, "action")


def _is_immediate(encounter: Encounter, action: Action) -> bool:
    return action.kind == "reaction" and rules_of(encounter).economy.has_immediate_actions


def why_unpaid(encounter: Encounter, creature: Creature, action: Action, aim: Aim, *, is_spell: bool) -> Reason | None:
    turn = encounter.turn
    if not turn or action.kind in ("trait", "lair"):
        return None
    if action.kind == "legendary":
        return (
            None
            if legendary_left(encounter, creature) >= action.cost
            else events.NothingToPayWith(creature, "legendary")
        )
    if turn.reacting == creature.id and (action.kind == "reaction" or not has_turn(encounter, creature)):
        # One attack, or one readied action.
        return events.NothingToPayWith(creature, "full-round") if action.kind == "full-round" else None
    if action.kind == "reaction" or opportunity_of(encounter, creature, action, aim):
        is_spent = why_no_reaction(encounter, creature, immediate=_is_immediate(encounter, action))
        return events.NothingToPayWith(creature, "reaction") if is_spent else None
    if not has_turn(encounter, creature):
        return events.NothingToPayWith(creature, "turn")
    if action.kind == "free" or _paid(encounter, creature, turn, action, is_spell):
        return None
    if action.kind == "bonus":
        return events.NothingToPayWith(creature, "bonus", rules_of(encounter).vocabulary.bonus_action)
    return events.NothingToPayWith(creature, "full-round" if turn.actions else "action")


def pay(step: Step, creature: Creature, action: Action, aim: Aim, *, is_spell: bool) -> None:
    """As much as it has."""
    encounter, turn = step.encounter, step.encounter.turn
    if not turn or action.kind in ("trait", "lair", "free"):
        return
    opportunity = opportunity_of(encounter, creature, action, aim)
    if opportunity:
        step.withdraw(creature, "opportunity")
        if not opportunity.label:
            step.change_turn(used=turn.used | {(creature.id, MOVING)})
    if action.kind == "legendary":
        spend_legendary(step, creature, action.name, action.cost)
    elif turn.reacting == creature.id and (action.kind == "reaction" or not has_turn(encounter, creature)):
        step.change_turn(reacting=None)
    elif action.kind == "reaction" or opportunity:
        spend_reaction(step, creature, immediate=_is_immediate(encounter, action))
    elif has_turn(encounter, creature) and (paid := _paid(encounter, creature, turn, action, is_spell)):
        step.change_fight(turn=paid)


def _is_walled_off(encounter: Encounter, creature: Creature, action: Action, square: Square) -> bool:
    """A long teleport needs no clear path."""
    ground = ground_under(encounter)
    if not (ground and creature.at) or action.teleport > SHORT_TELEPORT:
        return False
    return not any(ground.bare.sees(own, square) for own in ground.body(creature, creature.at).squares)


def _must_see(spell: Action) -> bool:
    """A harmful spell that picks its target at a distance, with no attack roll."""
    return spell.is_harmful and not (spell.is_attack or spell.area) and spell.span.range is not None


def is_too_close(weapon: Action, feet: int) -> bool:
    """A reach weapon cannot strike within half its reach."""
    return "reach-weapon" in weapon.tags and feet <= max(ADJACENT, (weapon.span.melee or 0) // 2)


def why_out_of_reach(encounter: Encounter, creature: Creature, strikes: Sequence[Strike], aim: Aim) -> Iterator[Reason]:
    """Only those that were named are looked at, so that nothing here tells of a creature that is hidden."""
    named = {target.id for target in aim.targets}
    for strike in strikes:
        action, span = strike.action, strike.action.span
        reach = action.teleport or span.farthest
        if aim.square and reach and (feet := feet_between(encounter, creature, aim.square) or 0) > reach:
            yield events.OutOfReach(creature, None, action.name, feet, reach)
        elif aim.square and reach and not action.unlocks and _is_walled_off(encounter, creature, action, aim.square):
            yield events.BehindTotalCover(None)
        if strike.is_one_of_several and span.area:
            continue
        targets = {target.id: target for target in strike.targets if target.id in named}
        most = action.targets or (action.rays if action.is_attack and not span.area else None)
        if most and len([target for target in strike.targets if target.id in named]) > most:
            yield events.TooManyTargets(action.name, most)
        reach = (span.farthest or 0) + span.area.size if span.area else span.farthest
        for target in targets.values():
            away = (feet_to_strike if reach == span.melee else feet_between)(encounter, creature, target)
            if reach and away and away > reach:
                yield events.OutOfReach(creature, target, action.name, away, reach)
            elif away is not None and is_too_close(action, away):
                yield events.TooClose(target, action.name)
            elif encounter.map and not span.area and cover_between(encounter, creature, target, ()).degree == "total":
                yield events.BehindTotalCover(target)
            elif strike.is_spell and _must_see(action) and target.id != creature.id:
                yield from () if can_see(encounter, creature, target) else (events.CannotSee(creature, target),)
            if action.is_harmful and any(
                "charmed" in one.names and one.source == target.id for one in creature.effects
            ):
                yield events.CharmedBy(creature, target)
