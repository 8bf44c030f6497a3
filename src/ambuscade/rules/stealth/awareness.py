"""A watcher's place on the track, and what moves it."""

from ambuscade.model.creature import TRACK, Awareness, Creature
from ambuscade.model.events import Why
from ambuscade.model.rulings import Prompt
from ambuscade.model.square import Square
from ambuscade.rules.detection.hidden import forget_located, settle_pairs
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.stealth.events import (
    BecomesWarier,
    CalmsDown,
    DistractionPasses,
    Locates,
    MayWake,
    StaysAsWary,
    Wakes,
)
from ambuscade.rules.step import Step


def is_at_least(watcher: Creature, awareness: Awareness) -> bool:
    return TRACK.index(watcher.awareness) >= TRACK.index(awareness)


def step_toward_aware(step: Step, watcher: Creature, sneaker: Creature, square: Square | None, why: Why) -> None:
    """A failed check. The watcher locates the sneaker that takes it to aware, and any that fails after that."""
    watcher = step.change_watch(watcher, sound=square, disturbed=True)
    watch = watcher.watch
    if watch.awareness != "aware" and watch.stepped and step.encounter.options.steps_per_round == "one":
        step.emit(StaysAsWary(watcher, why))
    elif is_at_least(watcher, "alert"):
        locate(step, watcher, sneaker, square, why)
    else:
        watcher = step.change_watch(watcher, awareness=TRACK[TRACK.index(watch.awareness) + 1], stepped=True)
        step.emit(BecomesWarier(watcher, why))


def locate(step: Step, watcher: Creature, sneaker: Creature, square: Square | None, why: Why) -> None:
    knew = step.now(watcher).watch.awareness == "aware" and step.encounter.detection.of(watcher.id, sneaker.id)
    step.change_watch(watcher, awareness="aware", sound=square, stepped=True, disturbed=True)
    if not knew:
        settle_pairs(step, [watcher.id], sneaker, noticed=True)
        step.emit(Locates(watcher, sneaker, why))


def rouse(step: Step, watcher: Creature, awareness: Awareness, sound: Square | None, why: Why) -> None:
    """Makes a waking watcher at least this wary."""
    watcher = step.now(watcher)
    if not watcher.is_conscious:
        return
    step.change_watch(watcher, sound=sound or watcher.watch.sound, disturbed=True)
    if not is_at_least(watcher, awareness):
        step.emit(BecomesWarier(step.change_watch(watcher, awareness=awareness), why))


def wake(step: Step, sleeper: Creature, awareness: Awareness, sound: Square | None, why: Why) -> None:
    sleeper = step.change(sleeper, asleep=None)
    step.withdraw(sleeper, "wake")
    step.emit(Wakes(step.change_watch(sleeper, awareness=awareness, sound=sound, disturbed=True), why))


def jolt(step: Step, creature: Creature, why: Why) -> None:
    """Damage or a shaking: it wakes a natural sleeper, and the GM says whether it wakes any other."""
    creature = step.now(creature)
    if creature.is_fallen:
        return
    if creature.asleep == "natural":
        wake(step, creature, "alert", creature.at, why)
    elif creature.asleep:
        step.ask(Prompt("wake", creature.id))
        step.emit(MayWake(creature))
    elif step.encounter.in_stealth_initiative and is_watcher(step.encounter, creature):
        rouse(step, creature, "alert", None, why)


def end_diversion(step: Step, watcher: Creature) -> None:
    watch = step.now(watcher).watch
    if not watch.diverted:
        return
    step.change_watch(watcher, diverted=False, snaps_back=False)
    if watch.snaps_back and watch.awareness == "distracted":
        step.change_watch(watcher, awareness="unaware")
        step.emit(DistractionPasses(watcher))


def end_watch_round(step: Step) -> None:
    """After enough quiet rounds, a watcher takes one step back toward unaware."""
    calm_after = step.encounter.options.calm_after
    for watcher in step.encounter.living:
        watch = watcher.watch
        wary = is_at_least(watcher, "cautious")
        if not (wary or watch.stepped or watch.disturbed):
            continue
        quiet = 0 if watch.disturbed or not wary else watch.quiet_rounds + 1
        step.change_watch(watcher, stepped=False, disturbed=False, quiet_rounds=quiet)
        if calm_after != "never" and quiet >= calm_after:
            calmer = TRACK[TRACK.index(watch.awareness) - 1]
            sound = None if calmer == "unaware" else watch.sound
            forget_located(step, watcher)
            step.emit(CalmsDown(step.change_watch(watcher, awareness=calmer, sound=sound, quiet_rounds=0), quiet))
