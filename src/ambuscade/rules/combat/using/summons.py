"""Creatures that a spell brings, and that leave with it."""

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.entry import Bestiary
from ambuscade.model.square import Square
from ambuscade.model.words import folded
from ambuscade.rules.areas.distance import body_of
from ambuscade.rules.combat.events import LeftToTheGM, Summoned
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.effects.durations import for_rounds, set_effects
from ambuscade.rules.openings.latecomers import arrive
from ambuscade.rules.scene.arrivals import remove
from ambuscade.rules.scene.new_creatures import with_entry
from ambuscade.rules.step import Step

SUMMONED = "summoned"
"""The effect that holds a creature here. When it ends, the creature leaves."""
_SEARCHED = 200


def summon(step: Step, caster: Creature, action: Action, aim: Aim, bestiary: Bestiary, rounds: int | None) -> None:
    summons = action.summons
    assert summons
    name = next(one for one in summons.creatures if folded(one).startswith(folded(aim.choice)))
    if not bestiary.find(name, step.encounter.rules):
        step.emit(LeftToTheGM(caster, action.name, action.summary or name))
        return
    owner, before = step.encounter.creatures.get(caster.owner or caster.id, caster), step.encounter.creatures
    fields = {"base": name, "owner": owner.name, "count": max(1, roll_dice(step, None, summons.count).total)}
    step.encounter = with_entry(step.encounter, fields, bestiary)
    newcomers = [one for one in step.encounter.creatures.values() if one.id not in before]
    hold = ActiveEffect(SUMMONED, source=caster.id, concentration=action.concentration, origin=action.name)
    if rounds := summons.rounds or rounds:
        hold = for_rounds(step.encounter, hold, caster, rounds)
    for creature in newcomers:
        step.change(creature, summoned_by=action.name, at=_room_near(step, creature, aim.square or caster.at))
        step.change_marks(creature, own_initiative=summons.own_initiative)
        set_effects(step, creature, (hold,))
    newcomers = [step.now(one) for one in newcomers]
    step.emit(Summoned(caster, tuple(newcomers)))
    # They are not at the table until this is done, so nobody can be asked for their initiative.
    asks, step.asks_players = step.asks_players, False
    arrive(step, newcomers)
    step.asks_players = asks


def _room_near(step: Step, creature: Creature, start: Square | None) -> Square | None:
    encounter, ground = step.encounter, ground_under(step.encounter)
    if not (ground and start):
        return None
    taken = {square for one in encounter.living if (body := body_of(encounter, one)) for square in body.squares}
    found = [start]
    for square in found:
        if taken.isdisjoint(ground.body(creature, square).squares):
            return square
        found += [one for one in ground.neighbours(square) if one not in found][: _SEARCHED - len(found)]
    return None


def dismiss_summons(step: Step) -> None:
    if gone := [one for one in step.encounter.creatures.values() if one.summoned_by and not one.is_under(SUMMONED)]:
        remove(step, gone)
