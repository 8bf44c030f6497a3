"""Creatures that come into a fight, or into Stealth Initiative, once it has begun."""

from ambuscade.model.creature import Creature
from ambuscade.model.fight import Participant
from ambuscade.rules.openings.surprise import announce, catch_flat_footed, finding_for, late_surprise, offer_rage
from ambuscade.rules.scene.events import Arrives
from ambuscade.rules.stealth.sneaking import hold_totals_against
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import join_late


def arrive(step: Step, creatures: list[Creature]) -> None:
    """Whether they are surprised is judged now."""
    if step.encounter.is_exploring or not creatures:
        return
    for creature in creatures:
        step.emit(Arrives(creature), "players")
    take_part(step, creatures)
    if step.encounter.in_combat:
        hold_totals_against(step, creatures)
        for creature in creatures:
            catch_flat_footed(step, creature)
        encounter = step.encounter
        findings = {one.id: finding_for(encounter, step.now(one), encounter.foes_of(one)) for one in creatures}
        announce(step, findings, late_surprise(encounter))
        for creature in creatures:
            offer_rage(step, step.now(creature))
    join_late(step, creatures)


def take_part(step: Step, creatures: list[Creature]) -> None:
    """One that has been in this fight before keeps what it had spent."""
    participants = step.encounter.fight.participants
    step.change_fight(participants={one.id: Participant() for one in creatures} | participants)
