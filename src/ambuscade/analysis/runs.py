"""One infiltration, played through the engine from where it stands to its end."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import Literal, NamedTuple

from ambuscade.model.creature import TRACK, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Infiltration
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.detection.hidden import standing_total
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.moves import play
from ambuscade.rules.scene.consequences import settle
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.rules.stealth.proposals import proposal
from ambuscade.rules.stealth.watcher_turn import sneakers_in
from ambuscade.rules.step import Step
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.tactics.sneakers import Care, Sneakers

Ending = Literal["goal", "alarm", "time"]
_CALM = TRACK.index("unaware")


class Brief(NamedTuple):
    """What is rehearsed."""

    side: str
    goal: Square | None
    style: Care
    rounds: int
    seed: int


class Slip(NamedTuple):
    watcher: str
    sneaker: str | None
    """None where it was not a sneaker that it noticed, but a body or a call."""
    square: Square | None


class Run(NamedTuple):
    ending: Ending
    round: int
    """The round that is being played when the rehearsal begins is 1."""
    slip: Slip | None
    """What first stirred the watchers since they were last all calm."""


def play_runs(encounter: Encounter, brief: Brief, numbers: range) -> Iterator[tuple[int, Run]]:
    """A run's dice depend on the seed and its number alone, so it does not matter which process plays it."""
    encounter = replace(encounter, supplied=(), pending=None)
    watched = replace(encounter, fight=replace(encounter.fight, phase="stealth"), infiltration=Infiltration(brief.side))
    sneakers = Sneakers(watched, brief.goal, brief.style)
    for number in numbers:
        yield number, _play(Step(encounter, Random(f"{brief.seed} {number}")), brief, sneakers)


def _play(step: Step, brief: Brief, sneakers: Sneakers) -> Run:
    if step.encounter.is_exploring:
        play(step, Infiltrate(brief.side))
    before_first = (step.encounter.round or 1) - 1
    nearest = {one.id: inf for one in sneakers_in(step.encounter)}
    idle = dict.fromkeys(nearest, 0)
    slip, arrived = None, False
    while (actor := step.encounter.current) and (round_ := (step.encounter.round or 1) - before_first) <= brief.rounds:
        before = step.encounter
        coming = proposal(before)
        if coming and (coming.kind == "attack" or coming.rings):
            return Run("alarm", round_, slip)
        if actor.id in nearest and not is_incapacitated(before, actor):
            sneakers.play(step, actor, idle[actor.id])
            to_go = sneakers.to_go(step.now(actor))
            idle[actor.id] = 0 if to_go < nearest[actor.id] else idle[actor.id] + 1
            nearest[actor.id] = min(to_go, nearest[actor.id])
            arrived |= brief.goal is not None and step.now(actor).at == brief.goal
        play(step, EndTurn())
        settle(step)
        watchers = step.encounter.opponents_of(step.encounter.sides[brief.side][0])
        stirred = [one for one in watchers if TRACK.index(one.awareness) > _CALM]
        slip = (slip or _slip(before, step.encounter, actor, stirred)) if stirred else None
        if arrived and not any(one.awareness == "aware" for one in stirred):
            return Run("goal", round_, None)
    return Run("time", brief.rounds, None)


def _slip(before: Encounter, after: Encounter, actor: Creature, stirred: list[Creature]) -> Slip | None:
    warier = (one for one in stirred if TRACK.index(one.awareness) > TRACK.index(before.creatures[one.id].awareness))
    watcher = next(warier, None)
    if not watcher:
        return None
    sound, sneakers = watcher.watch.sound, sneakers_in(after)
    there = [one for one in sneakers if one.id == actor.id] or [one for one in sneakers if one.at == sound]
    return Slip(watcher.name, min(there, key=standing_total).name if there else None, sound)
