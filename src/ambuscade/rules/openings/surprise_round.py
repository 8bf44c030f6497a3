"""The Pathfinder starts: who is caught unawares, and whether there is a surprise round."""

from collections.abc import Callable

from ambuscade.model.creature import NEUTRAL, Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because
from ambuscade.model.order import Place
from ambuscade.model.rolls import Check, Terms
from ambuscade.rules.detection.noticing import listens_asleep, need_against, stealth_dc
from ambuscade.rules.dice.checks import check_name, next_supplied, roll_check
from ambuscade.rules.dungeon.groups import only_those_drawn_in
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.events import (
    AllyOf,
    AmbusherIs,
    LiesInAmbush,
    NobodyIsAware,
    NoSurpriseRound,
    OpposedRoll,
    PerceptionAgainstDC,
    StrikesMidSentence,
    TakesTwenty,
)
from ambuscade.rules.openings.fight import fill_pool, first_turn, open_fight, require_no_fight
from ambuscade.rules.openings.surprise import Finding, fast_asleep, settled_beforehand
from ambuscade.rules.ruleset import require_opening
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able
from ambuscade.rules.turns.initiative import initiative_terms

WALKING_DC = 10
RUNNING_DC = 20
TAKE_20 = 20


class ExpectedFight(Move):
    """Even a sleeper gives the others no surprise round."""

    def check(self, encounter: Encounter) -> None:
        _require_start(encounter, self)

    def carry_out(self, step: Step) -> None:
        _start(step, None)


class UnexpectedMeeting(Move):
    dc: int

    def check(self, encounter: Encounter) -> None:
        _require_start(encounter, self)

    def carry_out(self, step: Step) -> None:
        _start(step, lambda creature: _against_dc(step, creature, self.dc))


class StartBy(Move):
    initiator: Creature
    dc: int = WALKING_DC

    def check(self, encounter: Encounter) -> None:
        _require_start(encounter, self, self.initiator)

    def carry_out(self, step: Step) -> None:
        _start(step, lambda one: _in_on_it(one, self.initiator) or _against_dc(step, one, self.dc), self.initiator)


class LoneAmbush(Move):
    """Only the initiator rolls Stealth. If it is already sneaking, and no new roll was supplied, its total stands."""

    initiator: Creature

    def check(self, encounter: Encounter) -> None:
        _require_start(encounter, self, self.initiator)

    def carry_out(self, step: Step) -> None:
        initiator, total = self.initiator, self.initiator.stealth
        if total is None or next_supplied(step.encounter, initiator, "stealth"):
            roll = roll_check(step, initiator, "stealth")
            total = roll.total
            step.change(initiator, sneak=Sneak(total))
            step.emit(LiesInAmbush(initiator, roll))

        def judge(creature: Creature) -> Finding:
            dc = stealth_dc(step.encounter, creature, initiator)
            if dc.is_certain:
                return Finding(dc.need < 0, AmbusherIs(initiator, dc.reason))
            found = _opposed(step, creature, "perception", dc.terms, "stealth", total)
            if creature.asleep and not found.surprised:
                step.change(creature, asleep=None)
            return found

        def find(creature: Creature) -> Finding:
            ally = _in_on_it(creature, initiator)
            return fast_asleep(creature) if ally and creature.asleep else ally or judge(creature)

        _start(step, find, initiator, hides=True)


class SuddenStrike(Move):
    """Violence in mid-conversation: a Bluff against everyone else's Sense Motive."""

    initiator: Creature

    def check(self, encounter: Encounter) -> None:
        _require_start(encounter, self, self.initiator, "Starting with a bluff")

    def carry_out(self, step: Step) -> None:
        roll = roll_check(step, self.initiator, "deception")
        step.emit(StrikesMidSentence(self.initiator, roll))

        def judge(creature: Creature) -> Finding:
            if creature.id == self.initiator.id:
                return Finding(False, Because.BEGINS_THE_FIGHT)
            terms = terms_for(step.encounter, creature, "insight")
            return _opposed(step, creature, "insight", terms, "deception", roll.total)

        _start(step, judge, self.initiator)


def _require_start(
    encounter: Encounter, move: Move, initiator: Creature | None = None, what: str = "That way to start"
) -> None:
    require_opening(encounter, move, what)
    require_no_fight(encounter)
    if initiator:
        require_able(encounter, initiator)


def without_a_check(encounter: Encounter, creature: Creature, *, against_stealth: bool = True) -> Finding | None:
    if found := settled_beforehand(encounter, creature):
        return found
    if not creature.is_conscious:
        return None if against_stealth and listens_asleep(encounter, creature) else fast_asleep(creature)
    return Finding(False, Because.EXPECTING) if creature.marks.expecting else None


def _in_on_it(creature: Creature, initiator: Creature) -> Finding | None:
    if creature.id == initiator.id:
        return Finding(False, Because.BEGINS_THE_FIGHT)
    allied = creature.side == initiator.side and creature.side != NEUTRAL
    return Finding(False, AllyOf(initiator)) if allied else None


def _against_dc(step: Step, creature: Creature, dc: int) -> Finding:
    roll = roll_check(step, creature, "perception")
    return Finding(roll.total < dc, PerceptionAgainstDC(roll, dc))


def _opposed(step: Step, creature: Creature, check: Check, terms: Terms, against: Check, total: int) -> Finding:
    roll = roll_check(step, creature, check, terms)
    fooled = total >= need_against(step.encounter, roll.total)
    return Finding(
        fooled, OpposedRoll(check_name(step.encounter, check), roll, check_name(step.encounter, against), total)
    )


def _finding(
    encounter: Encounter, creature: Creature, judge: Callable[[Creature], Finding] | None, hides: bool
) -> Finding:
    if judge:
        return without_a_check(encounter, creature, against_stealth=hides) or judge(creature)
    if creature.marks.ruled_surprised:
        return Finding(True, Because.GM)
    return Finding(False, Because.EVERYONE_EXPECTS)


def _start(
    step: Step, judge: Callable[[Creature], Finding] | None, initiator: Creature | None = None, *, hides: bool = False
) -> None:
    with only_those_drawn_in(step, [initiator] if initiator else []):
        _open(step, judge, initiator, hides)
    first_turn(step)


def _open(step: Step, judge: Callable[[Creature], Finding] | None, initiator: Creature | None, hides: bool) -> None:
    findings = {one.id: _finding(step.encounter, one, judge, hides) for one in step.encounter.living}
    fooled = frozenset(identity for identity, finding in findings.items() if finding.surprised)
    hiding = {initiator.id: fooled} if initiator and hides else None
    if len(fooled) == len(findings):
        findings = {identity: Finding(False, NobodyIsAware(f.reason)) for identity, f in findings.items()}
    open_fight(step, findings, "surprise-round", hiding)
    if any(finding.surprised for finding in findings.values()):
        step.change_fight(round=0)
    else:
        step.emit(NoSurpriseRound())
    fill_pool(step, [], [_take_20(step, initiator)] if initiator and step.encounter.options.take_20 else [])


def _take_20(step: Step, initiator: Creature) -> Place:
    count = TAKE_20 + initiative_terms(step.encounter, step.now(initiator)).modifier
    step.emit(TakesTwenty(initiator, count))
    return Place(initiator.id, count=count)
