"""Noises, calls and alarms, and whom they wake."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square
from ambuscade.rules.detection.senses import hears_sound, is_deaf, is_watcher
from ambuscade.rules.stealth.awareness import is_at_least, rouse, wake
from ambuscade.rules.step import Step

Loudness = Literal["whisper", "speech", "loud"]
LOUDNESSES: tuple[Loudness, ...] = ("whisper", "speech", "loud")
WHISPER_FEET = 10
WAKES_TO_SPEECH = 15
WAKES_TO_WHISPER = 20
_NAMES = {"whisper": "a whisper", "speech": "a voice", "loud": "a loud noise"}


def make_noise(
    step: Step,
    loudness: Loudness,
    source: Square | None,
    *,
    feet: int | None = None,
    besides: Collection[int] = (),
    sound: str = "",
) -> None:
    """`feet` is the listeners' distance where no map gives one. Without it they are just within earshot."""
    encounter = step.encounter
    options = encounter.options
    carries = {"whisper": WHISPER_FEET, "speech": options.earshot, "loud": options.shout_range}[loudness]
    feet = options.earshot if feet is None else feet
    why = f"it hears {sound or _NAMES[loudness]}"
    for listener in encounter.living:
        if listener.id in besides or listener.away or not hears_sound(encounter, listener, source, carries, feet):
            continue
        if _sleeps_naturally(listener):
            near = hears_sound(encounter, listener, source, WHISPER_FEET, feet)
            if _wakes_to(encounter, listener, loudness, near):
                wake(step, listener, "cautious", source, why)
        elif encounter.phase != "combat" and is_watcher(encounter, listener):
            rouse(step, listener, "cautious", source, why)


def noise_by(
    step: Step,
    maker: Creature,
    loudness: Loudness,
    *,
    feet: int | None = None,
    besides: Collection[int] = (),
    sound: str = "",
) -> None:
    if maker.is_under("silenced"):
        step.rule(f"{maker.name} is silenced, and makes no sound.")
    else:
        make_noise(step, loudness, maker.at, feet=feet, besides={maker.id, *besides}, sound=sound)


def _sleeps_naturally(creature: Creature) -> bool:
    return creature.asleep == "natural" and not creature.is_fallen


def _wakes_to(encounter: Encounter, sleeper: Creature, loudness: Loudness, near: bool) -> bool:
    passive = sleeper.sheet.passive_perception
    if loudness == "loud" or (near and passive >= WAKES_TO_WHISPER):
        return True
    return loudness == "speech" and encounter.quiet and passive >= WAKES_TO_SPEECH


def can_be_roused(ally: Creature) -> bool:
    return _sleeps_naturally(ally) or (ally.is_conscious and not is_at_least(ally, "alert"))


def hearers_of_call(encounter: Encounter, caller: Creature) -> list[Creature]:
    if caller.is_under("silenced"):
        return []
    reach = encounter.options.shout_range
    return [ally for ally in encounter.allies_of(caller) if hears_sound(encounter, ally, caller.at, reach)]


def call_out(step: Step, caller: Creature) -> None:
    """Makes the allies that hear it alert, never aware. It cancels nobody's surprise."""
    if caller.is_under("silenced"):
        step.rule(f"{caller.name} tries to call out, but is silenced.")
        return
    step.tell("{} calls out.", caller)
    _alert(step, hearers_of_call(step.encounter, caller), caller, f"{caller.name} called")


def ring_alarm(step: Step, ringer: Creature) -> None:
    alarm = step.encounter.alarm
    if not alarm:
        raise Refusal("This scene has no alarm.")
    step.set(alarm=replace(alarm, rung=True))
    step.rule(f"{ringer.name} reaches the alarm.")
    step.tell("The alarm rings!")
    _alert(step, [ally for ally in step.encounter.allies_of(ringer) if not is_deaf(ally)], ringer, "the alarm rang")


def _alert(step: Step, allies: list[Creature], source: Creature, why: str) -> None:
    source = step.now(source)
    sound = source.watch.sound or source.at
    for ally in (source, *allies):
        if _sleeps_naturally(ally):
            wake(step, ally, "alert", sound, why)
        elif step.encounter.phase == "combat":
            continue
        elif ally is not source and can_be_roused(ally):
            rouse(step, ally, "alert", sound, why)
        else:
            # All of them calm down together, or each would rouse the other again for ever.
            step.change_watch(ally, disturbed=True)
