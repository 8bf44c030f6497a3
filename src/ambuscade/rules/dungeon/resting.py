"""Letting time go by: waiting, resting, and hit dice. A patrol that comes upon the party cuts any of it short."""

import re
from itertools import pairwise
from math import ceil

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.records import replace
from ambuscade.model.rolls import Supplied, Terms
from ambuscade.model.setting import ROUNDS_IN, SECONDS_A_ROUND, RestKind
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import FEET_PER_SQUARE
from ambuscade.model.words import listed
from ambuscade.rules.combat.hit_points import heal
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.dice.checks import put_first, roll_unasked
from ambuscade.rules.dungeon.clock import let_time_pass, require_nothing_to_apply
from ambuscade.rules.dungeon.contact import contact_with, report_new_contact
from ambuscade.rules.dungeon.events import Interrupted, MaySpendHitDice, Rested, SpendsHitDice, TimePasses
from ambuscade.rules.dungeon.patrols import move_patrols
from ambuscade.rules.dungeon.roaming import is_coming, roamers
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.routes import costed
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import Move, SoloMove, is_legal
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

REST_ROUNDS: dict[RestKind, int] = {"short": ROUNDS_IN["hour"], "long": 8 * ROUNDS_IN["hour"]}
MOST_PATROLLING = 200
"""Rounds. No patrol is followed for longer, however long its loop."""
USUAL_HIT_DIE = 8


class PassTime(Move):
    rounds: int

    def check(self, encounter: Encounter) -> None:
        _require_time_to_spare(encounter)

    def carry_out(self, step: Step) -> None:
        found_after = _patrols_come(step, self.rounds)
        rounds = found_after or self.rounds
        seconds = rounds * SECONDS_A_ROUND
        is_whole = rounds == self.rounds
        said = TimePasses(seconds, step.encounter.clock.seconds + seconds) if is_whole else Interrupted(seconds, False)
        step.emit(said, "onlookers")
        let_time_pass(step, rounds)


class Rest(Move):
    """Through a long rest all sleep but those `on_watch`, who are the first of the marching order if none is named."""

    kind: RestKind
    on_watch: tuple[Creature, ...] = ()

    def check(self, encounter: Encounter) -> None:
        _require_time_to_spare(encounter)
        party = encounter.sides.get(PARTY, ())
        if not party:
            raise Refusal("Nobody of the party is here to rest.")
        seen_by = contact_with(encounter, [one for one in party if one.at], is_quiet=True).noticing.values()
        if watcher := next((one.watcher for one in seen_by if one.watcher.group), None):
            raise Refusal(f"{watcher.name} can see the party, so nobody can rest. Fight, or get out of its sight.")

    def carry_out(self, step: Step) -> None:
        slept = self._rounds_undisturbed(step.encounter)
        if slept:
            let_time_pass(step, slept)
        if rounds := _patrols_come(step, REST_ROUNDS[self.kind] - slept):
            sleepers = tuple(step.change(one, asleep="natural") for one in self._sleepers(step.encounter) if slept)
            step.emit(Interrupted((slept + rounds) * SECONDS_A_ROUND, True, sleepers), "onlookers")
            let_time_pass(step, rounds)
            return
        step.emit(Rested(self.kind), "onlookers")
        let_time_pass(step, REST_ROUNDS[self.kind] - slept)
        for member in (one for one in step.encounter.creatures.values() if one.side == PARTY and not one.is_dead):
            if member.asleep == "natural":
                step.change(member, asleep=None)
            rules_of(step.encounter).resting.recover(step, step.now(member), self.kind)
        if self.kind == "short" and rules_of(step.encounter).resting.has_hit_dice:
            step.set(clock=replace(step.encounter.clock, rested_at=step.encounter.clock.seconds))
            party = step.encounter.sides[PARTY]
            if hurt := tuple(one for one in party if is_legal(step.encounter, SpendHitDice(one))):
                step.emit(MaySpendHitDice(hurt))

    def _rounds_undisturbed(self, encounter: Encounter) -> int:
        """Patrols make their round in the middle of the night. A group on its way comes before anyone sleeps."""
        movers = roamers(encounter, encounter.living)
        is_quiet = bool(movers) and not any(is_coming(encounter, one) for one in movers)
        return REST_ROUNDS["long"] // 2 if self.kind == "long" and is_quiet else 0

    def _sleepers(self, encounter: Encounter) -> list[Creature]:
        awake = in_plan_order(encounter, [one for one in encounter.sides[PARTY] if one.is_conscious])
        watching = {one.id for one in self.on_watch or awake[:1]}
        return [one for one in awake if one.id not in watching]


def _require_time_to_spare(encounter: Encounter) -> None:
    if not encounter.is_exploring:
        raise Refusal("Time passes round by round while turns are being taken. End the fight first.")
    require_nothing_to_apply(encounter)
    if dying := [one.name for one in encounter.sides.get(PARTY, ()) if one.health.life == "dying"]:
        raise Refusal(
            f"Dying, and cannot wait that long: {listed(dying)}. Heal or stabilize them, or roll their saves."
        )


def _patrols_come(step: Step, rounds: int) -> int:
    """Moves the patrols, and gives the round in which one sees the party, or 0. After one lap, nothing is new."""
    party = [one for one in step.encounter.sides.get(PARTY, ()) if one.at]
    before = contact_with(step.encounter, party, is_quiet=True)
    for passed in range(1, min(rounds, _rounds_for_a_lap(step.encounter)) + 1):
        move_patrols(step, before, is_quiet=True)
        now = contact_with(step.encounter, party, is_quiet=True)
        if report_new_contact(step, before, now, counts_sight=False):
            return passed
        before = now
    return 0


def _rounds_for_a_lap(encounter: Encounter) -> int:
    """Enough for each that moves to reach its loop, or the sound, and go once round."""
    ground, longest = ground_under(encounter), 0
    for mover in roamers(encounter, encounter.living) if ground else ():
        loop = (mover.watch.sound,) if is_coming(encounter, mover) else (*mover.watch.patrol, mover.watch.patrol[0])
        legs = ((a, b) for a, b in pairwise((mover.at, *loop)) if a and b)
        feet = sum(costed(encounter, a, require_ground(encounter).path(a, b) or ()).feet for a, b in legs)
        longest = max(longest, ceil(feet / max(FEET_PER_SQUARE, speed_of(encounter, mover))) + 1)
    return min(longest, MOST_PATROLLING)


def hit_dice_of(sheet: Sheet) -> tuple[int, ...]:
    """Each die's sides, the largest first. A character whose sheet names none has a d8 for each level."""
    dice = [
        int(sides) for count, sides in re.findall(r"(\d{1,3})d(\d{1,2})", sheet.hit_dice) for _ in range(int(count))
    ]
    return tuple(sorted(filter(None, dice), reverse=True)) or (USUAL_HIT_DIE,) * (sheet.level or 1)


def hit_dice_left(creature: Creature) -> tuple[int, ...]:
    return hit_dice_of(creature.sheet)[creature.health.hit_dice_spent :]


class SpendHitDice(SoloMove):
    """One die at the end of a short rest. `rolled` is a real die's face."""

    rolled: int | None = None

    def check(self, encounter: Encounter) -> None:
        creature, clock = self.creature, encounter.clock
        if not rules_of(encounter).resting.has_hit_dice:
            raise OpenRefusal(f"{rules_of(encounter).name} has no hit dice to spend.")
        if not encounter.is_exploring or clock.rested_at != clock.seconds or creature.side != PARTY:
            raise OpenRefusal("Hit dice are spent at the end of the party's short rest.")
        if creature.is_dead or not creature.health.wounds:
            raise OpenRefusal(f"{creature.name} is {'dead' if creature.is_dead else 'not hurt'}.")
        if not (left := hit_dice_left(creature)):
            raise OpenRefusal(f"{creature.name} has no hit dice left until a long rest.")
        if self.rolled is not None and not 1 <= self.rolled <= left[0]:
            raise OpenRefusal(f"A d{left[0]} cannot show {self.rolled}. Give the die alone: Constitution is added.")

    def carry_out(self, step: Step) -> None:
        creature, (sides, *left) = self.creature, hit_dice_left(self.creature)
        if self.rolled:
            put_first(step, Supplied(creature.id, "damage", faces=(self.rolled,)))
        rolled = roll_unasked(step, creature, "damage", Terms(dice=f"1d{sides}")).total
        bonus = ability_modifier(creature.sheet.con)
        step.change_health(creature, hit_dice_spent=creature.health.hit_dice_spent + 1)
        step.emit(SpendsHitDice(creature, sides, rolled, bonus, len(left)), "onlookers")
        heal(step, step.now(creature), max(rules_of(step.encounter).resting.least_from_a_hit_die, rolled + bonus))
