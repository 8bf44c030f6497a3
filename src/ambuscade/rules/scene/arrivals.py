"""Creatures that arrive and leave in the middle of play."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because
from ambuscade.model.fight import Participant
from ambuscade.model.records import replace
from ambuscade.model.words import listed
from ambuscade.rules.dungeon.groups import draw_in, groups_outside
from ambuscade.rules.effects.durations import end_concentration
from ambuscade.rules.movement.placing import come_back
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.latecomers import arrive
from ambuscade.rules.scene.events import GoIntoReserve, JoinTheScene, Leaves, Removed
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import own_turn
from ambuscade.rules.turns.order import vacate
from ambuscade.rules.turns.rounds import pass_turn


def join(step: Step, creatures: list[Creature]) -> None:
    """Out of reserve or, for a group that is outside the fight, into that."""
    coming = [creature for creature in creatures if creature.reserve]
    outside = groups_outside(step.encounter).keys() & {one.group for one in creatures if not one.reserve}
    for name in sorted(outside):
        draw_in(step, name, Because.GM)
    if outside and not coming:
        return
    if not coming:
        reserve = _names([one for one in step.encounter.creatures.values() if one.reserve])
        advice = f"In reserve: {reserve}." if reserve else "Nobody is in reserve; `add` brings in someone new."
        raise Refusal(f"{_names(creatures)}: already in the scene. {advice}")
    for creature in coming:
        come_back(step, creature)
    step.emit(JoinTheScene(tuple(coming)))
    arrive(step, coming)


def leave(step: Step, creatures: list[Creature]) -> None:
    going = [creature for creature in creatures if not creature.reserve]
    if not going:
        raise Refusal(f"{_names(creatures)}: already in reserve.")
    for creature in going:
        step.change(creature, reserve=True)
        step.emit(Leaves(creature), "players")
    participants = step.encounter.fight.participants
    spent = {
        one.id: Participant(reactions_spent=part.reactions_spent, legendary_spent=part.legendary_spent)
        for one in going
        if (part := participants.get(one.id))
    }
    step.change_fight(participants=participants | spent)
    step.emit(GoIntoReserve(tuple(going)))
    _take_out(step, going)


def remove(step: Step, creatures: list[Creature]) -> None:
    for creature in creatures:
        end_concentration(step, creature, "removed")
        step.change(creature, reserve=True)
    step.emit(Removed(tuple(creatures)))
    _take_out(step, creatures)
    encounter, gone = step.encounter, {creature.id for creature in creatures}
    step.set(
        creatures={
            identity: replace(one, owner=None) if one.owner in gone else one
            for identity, one in encounter.creatures.items()
            if identity not in gone
        },
        plan=tuple(identity for identity in encounter.plan if identity not in gone),
        supplied=tuple(roll for roll in encounter.supplied if roll.creature not in gone),
    )
    step.change_setting(unsighted=frozenset(pair for pair in encounter.setting.unsighted if gone.isdisjoint(pair)))
    step.change_fight(participants={one: part for one, part in encounter.fight.participants.items() if one not in gone})


def _take_out(step: Step, creatures: list[Creature]) -> None:
    """Taking out the current creature passes the turn on."""
    gone = {creature.id for creature in creatures}
    for creature in creatures:
        vacate(step, creature)
        step.withdraw(creature)
    step.set(detection=step.encounter.detection.without(lambda observer, target, _: observer in gone or target in gone))
    if step.encounter.turn and step.encounter.turn.creature in gone:
        pass_turn(step)


def _names(creatures: list[Creature]) -> str:
    return listed(creature.name for creature in creatures)


class Flee(Move):
    """It gets clean away, and goes into reserve."""

    creature: Creature

    def check(self, encounter: Encounter) -> None:
        own_turn(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        leave(step, [self.creature])
