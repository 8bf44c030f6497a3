"""Ending a fight, or Stealth Initiative."""

from ambuscade.model.creature import PARTY
from ambuscade.model.detection import Detection
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because
from ambuscade.model.fight import Fight, Infiltration
from ambuscade.model.records import replace
from ambuscade.rules.combat.hit_points import prompt_dying
from ambuscade.rules.detection.hidden import is_hidden_from, settle_pairs
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dungeon.groups import forget_who_was_drawn_in
from ambuscade.rules.effects.durations import end_effects
from ambuscade.rules.movement.placing import come_back
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.events import InfiltrationResumes, StillRunning, TurnsEnd
from ambuscade.rules.openings.fight import begin_turns, fill_pool, first_turn
from ambuscade.rules.stealth.awareness import end_diversion, rouse, wake
from ambuscade.rules.step import Step


class EndFight(Move):
    """A fight that broke out of Stealth Initiative may give way to it again."""

    def check(self, encounter: Encounter) -> None:
        if encounter.is_exploring:
            raise Refusal("There is no fight to end.")

    def carry_out(self, step: Step) -> None:
        encounter, infiltration = step.encounter, step.encounter.infiltration
        fought = encounter.in_combat
        if fought:
            forget_who_was_drawn_in(step)
            _remember_the_fight(step)
            _wake_the_party(step)
        for creature in encounter.creatures.values():
            if creature.stealth is None or (fought and not (creature.group and encounter.is_outside(creature))):
                step.change(creature, sneak=None)
            step.change_marks(creature, signalled=False)
            step.withdraw(creature, "hide", "rage")
            end_diversion(step, creature)
            end_effects(step, creature, lambda e: e.anchor is not None and not e.in_rounds, "turns-ended")
        step.set(fight=Fight())
        step.emit(TurnsEnd(fought))
        for identity in infiltration.stood_down if infiltration else ():
            if identity in encounter.creatures:
                come_back(step, encounter.creatures[identity])
        if infiltration and fought and _is_still_watched(step.encounter, infiltration.side):
            _resume(step, infiltration)
        else:
            _go_back_to_exploring(step)


def _remember_the_fight(step: Step) -> None:
    """A watcher that took a turn, or was attacked, is aware of the opponents that were not hidden from it."""
    encounter = step.encounter
    for watcher in encounter.combatants:
        part = encounter.part_of(watcher)
        keeps_watch = (encounter.infiltration or watcher.group) and is_watcher(encounter, watcher)
        if keeps_watch and (part.has_had_turn or part.was_attacked) and watcher.is_conscious:
            step.change_watch(watcher, sound=watcher.watch.sound if encounter.infiltration else None)
            rouse(step, watcher, "aware", None, Because.FOUGHT)
            for opponent in encounter.opponents_of(watcher):
                if not is_hidden_from(encounter, opponent, watcher):
                    settle_pairs(step, [watcher.id], opponent, noticed=True)


def _wake_the_party(step: Step) -> None:
    """Those who slept through a patrol's visit are not left lying in the dungeon."""
    if any(one.group for one in step.encounter.creatures.values()):
        for member in step.encounter.sides.get(PARTY, ()):
            if member.asleep == "natural" and not member.is_fallen:
                wake(step, member, "alert", None, Because.ALL_CLEAR)


def _is_still_watched(encounter: Encounter, side: str) -> bool:
    standing = [creature for creature in encounter.present if not creature.is_fallen]
    return any(one.side == side for one in standing) and any(
        is_watcher(encounter, one) and one.awareness != "aware" for one in standing
    )


def _resume(step: Step, infiltration: Infiltration) -> None:
    encounter = step.encounter
    aware = {one.id for one in encounter.living if one.awareness == "aware"}
    located = encounter.detection.without(lambda observer, _, noticed: not (noticed and observer in aware))
    step.set(infiltration=replace(infiltration, stood_down=()), detection=located)
    begin_turns(step, "stealth", infiltration.round + 1)
    step.emit(InfiltrationResumes())
    present = step.encounter.fight.participants
    fill_pool(step, [place for place in infiltration.order if place.creature in present and place.count is not None])
    first_turn(step)


def _go_back_to_exploring(step: Step) -> None:
    step.set(infiltration=None, detection=Detection())
    for creature in step.encounter.living:
        if creature.is_player:
            prompt_dying(step, creature)
    if running := tuple((one, effect) for one in step.encounter.living for effect in one.effects if effect.in_rounds):
        step.emit(StillRunning(running))
