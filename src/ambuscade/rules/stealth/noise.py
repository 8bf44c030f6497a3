"""Noises, calls and alarms, and whom they wake."""

from collections.abc import Collection, Iterable
from typing import Self

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.events import Because, Why
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.detection.senses import hears_sound, is_deaf, is_near, is_watcher
from ambuscade.rules.effects.durations import end_on
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.stealth.awareness import is_at_least, jolt, rouse, wake
from ambuscade.rules.stealth.events import (
    AlarmRings,
    CalledBy,
    Calls,
    Hears,
    Loudness,
    ReachesAlarm,
    Shakes,
    Silenced,
    Sound,
    WarningIsTooLate,
)
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able, require_action, require_present, spend_action

LOUDNESSES: tuple[Loudness, ...] = ("whisper", "speech", "loud")
WHISPER_FEET = 10
WAKES_TO_SPEECH = 15
WAKES_TO_WHISPER = 20


def make_noise(
    step: Step,
    loudness: Loudness,
    source: Square | None,
    *,
    feet: int | None = None,
    besides: Collection[int] = (),
    sound: Sound | None = None,
) -> None:
    """`feet` is the listeners' distance where no map gives one. Without it they are just within earshot."""
    encounter = step.encounter
    options = encounter.options
    carries = {"whisper": WHISPER_FEET, "speech": options.earshot, "loud": options.shout_range}[loudness]
    feet = options.earshot if feet is None else feet
    why = Hears(sound or loudness)
    for listener in encounter.living:
        if listener.id in besides or listener.marks.away or not hears_sound(encounter, listener, source, carries, feet):
            continue
        if _sleeps_naturally(listener):
            near = hears_sound(encounter, listener, source, WHISPER_FEET, feet)
            if _wakes_to(encounter, listener, loudness, near):
                wake(step, listener, "cautious", source, why)
        elif (not encounter.in_combat or encounter.is_outside(listener)) and is_watcher(encounter, listener):
            rouse(step, listener, "cautious", source, why)


def noise_by(
    step: Step,
    maker: Creature,
    loudness: Loudness,
    *,
    feet: int | None = None,
    besides: Collection[int] = (),
    sound: Sound | None = None,
) -> None:
    if maker.is_under("silenced"):
        step.emit(Silenced(maker))
    elif maker.at or not step.encounter.map:
        make_noise(step, loudness, maker.at, feet=feet, besides={maker.id, *besides}, sound=sound)


def _sleeps_naturally(creature: Creature) -> bool:
    return creature.asleep == "natural" and not creature.is_fallen


def _wakes_to(encounter: Encounter, sleeper: Creature, loudness: Loudness, near: bool) -> bool:
    passive = sleeper.sheet.passive_perception
    if loudness == "loud" or (near and passive >= WAKES_TO_WHISPER):
        return True
    return loudness == "speech" and encounter.setting.quiet and passive >= WAKES_TO_SPEECH


def can_be_roused(ally: Creature) -> bool:
    return _sleeps_naturally(ally) or (ally.is_conscious and not is_at_least(ally, "alert"))


def hearers_of_call(encounter: Encounter, caller: Creature) -> list[Creature]:
    if caller.is_under("silenced") or (encounter.map and not caller.at):
        return []
    reach = encounter.options.shout_range
    return [ally for ally in encounter.allies_of(caller) if hears_sound(encounter, ally, caller.at, reach)]


def call_out(step: Step, caller: Creature) -> None:
    """Makes the allies that hear it alert, never aware. It cancels nobody's surprise."""
    if caller.is_under("silenced"):
        step.emit(Silenced(caller, was_calling=True))
        return
    step.emit(Calls(caller), "onlookers")
    _alert(step, hearers_of_call(step.encounter, caller), caller, CalledBy(caller))


def ring_alarm(step: Step, ringer: Creature) -> None:
    alarm = step.encounter.setting.alarm
    if not alarm:
        raise Refusal("This scene has no alarm.")
    step.change_setting(alarm=replace(alarm, rung=True))
    step.emit(ReachesAlarm(ringer))
    step.emit(AlarmRings(), "onlookers")
    _alert(step, [ally for ally in step.encounter.allies_of(ringer) if not is_deaf(ally)], ringer, Because.ALARM)


def _alert(step: Step, allies: list[Creature], source: Creature, why: Why) -> None:
    source = step.now(source)
    sound = source.at if step.encounter.in_combat else source.watch.sound or source.at
    for ally in (source, *allies):
        if _sleeps_naturally(ally):
            wake(step, ally, "alert", sound, why)
        elif step.encounter.in_combat and not step.encounter.is_outside(ally):
            continue
        elif ally is not source and can_be_roused(ally):
            rouse(step, ally, "alert", sound, why)
        else:
            # All of them calm down together, or each would rouse the other again for ever.
            step.change_watch(ally, disturbed=True)


class Shout(SoloMove):
    def check(self, encounter: Encounter) -> None:
        require_present(self.creature)
        if not self.creature.is_conscious:
            raise OpenRefusal(f"{self.creature.name} is unconscious, and cannot call out.")

    def carry_out(self, step: Step) -> None:
        encounter, creature = step.encounter, self.creature
        if encounter.in_combat or is_watcher(encounter, creature):
            call_out(step, creature)
        else:
            step.emit(Calls(creature), "onlookers")
            noise_by(step, creature, "loud")
        if any(encounter.part_of(ally).surprise for ally in encounter.allies_of(creature)):
            step.emit(WarningIsTooLate())


def _can_be_woken(creature: Creature) -> bool:
    return bool(creature.asleep) or any(one.rule and "shake" in one.rule.ends_on for one in creature.effects)


class Shake(Move):
    creature: Creature
    sleeper: Creature

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls(creature, one) for one in encounter.living if _can_be_woken(one))

    def check(self, encounter: Encounter) -> None:
        require_able(encounter, self.creature)
        require_present(self.sleeper)
        if not _can_be_woken(self.sleeper):
            raise Refusal(f"{self.sleeper.name} is not asleep.")
        if not is_near(encounter, self.creature, self.sleeper, FEET_PER_SQUARE):
            raise Refusal(f"{self.creature.name} must be next to {self.sleeper.name} to shake it.")
        if not encounter.is_exploring:
            require_action(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        if not step.encounter.is_exploring:
            spend_action(step, self.creature)
        step.emit(Shakes(self.creature, self.sleeper), "onlookers")
        end_on(step, self.sleeper, "shake")
        jolt(step, self.sleeper, Because.SHAKEN)
