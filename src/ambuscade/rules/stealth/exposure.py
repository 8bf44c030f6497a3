"""Holding a sneaker's walk, and its attack, against the watchers."""

from math import inf

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.detection.hidden import is_infiltrating, standing_total
from ambuscade.rules.detection.noticing import StealthDC, stealth_dc
from ambuscade.rules.detection.senses import within_reach_of_senses
from ambuscade.rules.dungeon.groups import draw_in
from ambuscade.rules.stealth.awareness import locate, rouse, step_toward_aware
from ambuscade.rules.stealth.events import FailedStealth, InPlainView
from ambuscade.rules.stealth.noise import noise_by
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step


def most_exposed(
    encounter: Encounter, watcher: Creature, sneaker: Creature, path: tuple[Square, ...]
) -> tuple[StealthDC, Square | None]:
    """The highest DC along a walk, at the last square that has it. The start counts only if it did not move."""
    near = within_reach_of_senses(encounter, watcher, path[::-1], sneaker)
    squares: tuple[Square | None, ...] = tuple(near) or path[-1:] or (sneaker.at,)
    return max(((stealth_dc(encounter, watcher, sneaker, square), square) for square in squares), key=_danger)


def most_exposed_this_turn(
    encounter: Encounter, watcher: Creature, sneaker: Creature
) -> tuple[StealthDC, Square | None]:
    """Each step counts with the doors and the light as they stood, and the last square as they stand now."""
    stretches = _stretches(encounter)
    return max((most_exposed(then or encounter, watcher, sneaker, path) for then, path in stretches), key=_danger)


@cached(4)
def _stretches(encounter: Encounter) -> list[tuple[Encounter | None, tuple[Square, ...]]]:
    """Latest first, each with the encounter as it then stood: None if it stands so still."""
    stretches: list[tuple[Encounter | None, tuple[Square, ...]]] = []
    for stretch in reversed(encounter.turn.walked if encounter.turn else ()):
        setting = encounter.setting
        if (stretch.fixtures, stretch.light) == (encounter.fixtures, setting.light):
            stretches.append((None, stretch.squares))
        else:
            then = replace(encounter, fixtures=stretch.fixtures, setting=replace(setting, light=stretch.light))
            stretches.append((then, stretch.squares))
    return stretches if stretches and stretches[0][0] is None else [(None, ()), *stretches]


def _danger(exposed: tuple[StealthDC, Square | None]) -> tuple[float, bool]:
    return exposed[0].need, exposed[0].found_at_once


def hold_against(
    step: Step, watcher: Creature, sneaker: Creature, total: int, dc: StealthDC, square: Square | None
) -> None:
    """One Stealth total against one watcher's passive Perception."""
    if total >= dc.need:
        return
    why = InPlainView(sneaker, square) if dc.is_certain else FailedStealth(sneaker, total, dc.reason, square)
    (locate if dc.found_at_once else step_toward_aware)(step, watcher, sneaker, square, why)


def settle_plain_view(step: Step) -> None:
    """An attack or a fight does not wait for the turn's check: whoever had the walk in plain view has seen it."""
    encounter, turn, sneaker = step.encounter, step.encounter.turn, step.encounter.current
    if not (turn and turn.walked and sneaker and is_infiltrating(encounter, sneaker)):
        return
    seen_by = set(turn.seen_by)
    for watcher in encounter.opponents_of(sneaker):
        dc, square = most_exposed_this_turn(encounter, watcher, sneaker)
        if dc.need == inf and (dc.found_at_once or watcher.id not in seen_by):
            hold_against(step, watcher, sneaker, standing_total(sneaker), dc, square)
            seen_by.add(watcher.id)
    step.change_turn(seen_by=frozenset(seen_by))


def give_away_by_attack(step: Step, attacker: Creature, target: Creature) -> None:
    """In a fight, an attack reveals the attacker. A takedown is only as loud as speech.

    Between a dungeon's fights it does both, and the victim is alert.
    """
    if step.encounter.is_outside(target):
        draw_in(step, target.group, Because.WAS_ATTACKED)
    step.change_part(target, was_attacked=True)
    if step.encounter.in_combat:
        reveal(step, attacker, Because.ATTACKED)
    elif turn := step.encounter.turn:
        step.change_marks(attacker, secret=False)
        step.change_turn(victims=(*turn.victims, target.id))
        noise_by(step, attacker, "speech", besides={target.id}, sound="scuffle")
    elif target.group and target.opposes(attacker):
        reveal(step, attacker, Because.ATTACKED)
        noise_by(step, attacker, "speech", besides={target.id}, sound="scuffle")
        rouse(step, target, "alert", attacker.at, Because.WAS_ATTACKED)


def settle_takedowns(step: Step) -> None:
    """A victim that is still conscious when the attacker's turn ends knows who struck it."""
    turn, attacker = step.encounter.turn, step.encounter.current
    for identity in turn.victims if turn else ():
        victim = step.encounter.creatures.get(identity)
        if attacker and victim and victim.is_conscious and victim.opposes(attacker):
            locate(step, victim, attacker, attacker.at, Because.SURVIVED_A_TAKEDOWN)
