"""Creatures that arrive and leave in the middle of play."""

from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.words import listed
from ambuscade.rules.effects.durations import end_concentration
from ambuscade.rules.movement.walking import come_back
from ambuscade.rules.openings.fight import FRESH, catch_flat_footed, offer_rage
from ambuscade.rules.openings.surprise import announce, finding_for, late_surprise
from ambuscade.rules.stealth.sneaking import hold_totals_against
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import join_late
from ambuscade.rules.turns.order import vacate
from ambuscade.rules.turns.rounds import pass_turn


def arrive(step: Step, creatures: list[Creature]) -> None:
    """Newcomers to the scene. In turn order they are late joiners."""
    if step.encounter.phase == "exploring" or not creatures:
        return
    for creature in creatures:
        step.show("{} arrives.", creature)
    if step.encounter.phase == "combat":
        hold_totals_against(step, creatures)
        for creature in creatures:
            catch_flat_footed(step, creature)
        encounter = step.encounter
        findings = {one.id: finding_for(encounter, step.now(one), encounter.opponents_of(one)) for one in creatures}
        announce(step, findings, late_surprise(encounter))
        for creature in creatures:
            offer_rage(step, step.now(creature))
    join_late(step, creatures)


def join(step: Step, creatures: list[Creature]) -> None:
    coming = [creature for creature in creatures if creature.reserve]
    if not coming:
        reserve = _names([one for one in step.encounter.creatures.values() if one.reserve])
        advice = f"In reserve: {reserve}." if reserve else "Nobody is in reserve; `add` brings in someone new."
        raise Refusal(f"{_names(creatures)}: already in the scene. {advice}")
    for creature in coming:
        come_back(step, creature)
    step.rule(f"Joining the scene: {_names(coming)}.")
    arrive(step, coming)


def leave(step: Step, creatures: list[Creature]) -> None:
    going = [creature for creature in creatures if not creature.reserve]
    if not going:
        raise Refusal(f"{_names(creatures)}: already in reserve.")
    for creature in going:
        spent = {"reactions_spent": creature.reactions_spent, "legendary_spent": creature.legendary_spent}
        step.change(creature, **(FRESH | spent), reserve=True)
        step.show("{} leaves.", creature)
    step.rule(f"Leaving, and now in reserve: {_names(going)}.")
    _take_out(step, going)


def remove(step: Step, creatures: list[Creature]) -> None:
    for creature in creatures:
        end_concentration(step, creature, "it was removed")
        step.change(creature, reserve=True)
    step.rule(f"Removed: {_names(creatures)}.")
    _take_out(step, creatures)
    encounter, gone = step.encounter, {creature.id for creature in creatures}
    step.set(
        creatures={identity: one for identity, one in encounter.creatures.items() if identity not in gone},
        plan=tuple(identity for identity in encounter.plan if identity not in gone),
        supplied=tuple(roll for roll in encounter.supplied if roll.creature not in gone),
        unsighted=frozenset(pair for pair in encounter.unsighted if gone.isdisjoint(pair)),
    )


def _take_out(step: Step, creatures: list[Creature]) -> None:
    """Taking out the current creature passes the turn on."""
    gone = {creature.id for creature in creatures}
    for creature in creatures:
        vacate(step, creature)
        step.withdraw(creature)
    for other in step.encounter.creatures.values():
        if other.hidden_from or other.watch.located:
            step.change(other, hidden_from=other.hidden_from - gone)
            step.change_watch(other, located=other.watch.located - gone)
    if step.encounter.turn and step.encounter.turn.creature in gone:
        pass_turn(step)


def _names(creatures: list[Creature]) -> str:
    return listed(creature.name for creature in creatures)
