"""The Pathfinder starts: who is caught unawares, and whether there is a surprise round."""

from collections.abc import Callable

from ambuscade.model.creature import Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place
from ambuscade.model.rolls import Check, Terms
from ambuscade.rules.detection.noticing import bar_for, need_against
from ambuscade.rules.dice.checks import check_name, next_supplied, roll_check, shown
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.openings.fight import fill_pool, first_turn, open_fight, require_no_fight
from ambuscade.rules.openings.surprise import Finding, fast_asleep, settled_beforehand
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able
from ambuscade.rules.turns.initiative import initiative_terms

WALKING_DC = 10
RUNNING_DC = 20
TAKE_20 = 20


def start_expected(step: Step) -> None:
    """Even a sleeper gives the others no surprise round."""
    _start(step, None)


def start_meeting(step: Step, dc: int) -> None:
    _start(step, lambda creature: _against_dc(step, creature, dc))


def start_by(step: Step, initiator: Creature, dc: int) -> None:
    _start(step, lambda one: _in_on_it(one, initiator) or _against_dc(step, one, dc), initiator)


def start_ambush(step: Step, initiator: Creature) -> None:
    """Only the initiator rolls Stealth. If it is already sneaking, and no new roll was supplied, its total stands."""
    require_no_fight(step.encounter)
    total = initiator.stealth
    if total is None or next_supplied(step.encounter, initiator, "stealth"):
        roll = roll_check(step, initiator, "stealth")
        total = roll.total
        step.change(initiator, sneak=Sneak(total))
        step.rule(f"{initiator.name} lies in ambush with Stealth {shown(roll)}.")

    def judge(creature: Creature) -> Finding:
        bar = bar_for(step.encounter, creature, initiator)
        if bar.is_certain:
            return Finding(bar.need < 0, f"{initiator.name} is {bar.reason}")
        return _opposed(step, creature, "perception", bar.terms, "Stealth", total)

    _start(step, lambda creature: _in_on_it(creature, initiator) or judge(creature), initiator, hides=True)


def start_bluff(step: Step, initiator: Creature) -> None:
    require_no_fight(step.encounter)
    roll = roll_check(step, initiator, "deception")
    step.rule(f"{initiator.name} strikes in mid-sentence with Bluff {shown(roll)}.")

    def judge(creature: Creature) -> Finding:
        if creature.id == initiator.id:
            return Finding(False, "it begins the fight")
        terms = terms_for(step.encounter, creature, "insight")
        return _opposed(step, creature, "insight", terms, "Bluff", roll.total)

    _start(step, judge, initiator)


def without_a_check(encounter: Encounter, creature: Creature) -> Finding | None:
    if found := settled_beforehand(encounter, creature):
        return found
    if not creature.is_conscious:
        return fast_asleep(creature)
    return Finding(False, "it was expecting this") if creature.expecting else None


def _in_on_it(creature: Creature, initiator: Creature) -> Finding | None:
    if creature.id == initiator.id:
        return Finding(False, "it begins the fight")
    allied = creature.side == initiator.side and creature.side != "neutral"
    return Finding(False, f"it is {initiator.name}'s ally") if allied else None


def _against_dc(step: Step, creature: Creature, dc: int) -> Finding:
    roll = roll_check(step, creature, "perception")
    return Finding(roll.total < dc, f"Perception {shown(roll)} against DC {dc}")


def _opposed(step: Step, creature: Creature, check: Check, terms: Terms, skill: str, total: int) -> Finding:
    roll = roll_check(step, creature, check, terms)
    fooled = total >= need_against(step.encounter, roll.total)
    return Finding(fooled, f"{check_name(step.encounter, check)} {shown(roll)} against {skill} {total}")


def _finding(encounter: Encounter, creature: Creature, judge: Callable[[Creature], Finding] | None) -> Finding:
    if judge:
        return without_a_check(encounter, creature) or judge(creature)
    if creature.ruled_surprised:
        return Finding(True, "the GM says so")
    return Finding(False, "everyone expects the fight")


def _start(
    step: Step, judge: Callable[[Creature], Finding] | None, initiator: Creature | None = None, *, hides: bool = False
) -> None:
    require_no_fight(step.encounter)
    if initiator:
        require_able(step.encounter, initiator)
    findings = {one.id: _finding(step.encounter, one, judge) for one in step.encounter.living}
    fooled = frozenset(identity for identity, finding in findings.items() if finding.surprised)
    hiding = {initiator.id: fooled} if initiator and hides else None
    if len(fooled) == len(findings):
        findings = {identity: Finding(False, f"{f.reason}, but nobody is aware") for identity, f in findings.items()}
    open_fight(step, findings, "surprise-round", hiding)
    if any(finding.surprised for finding in findings.values()):
        step.set(round=0)
    else:
        step.rule("There is no surprise round.")
    fill_pool(step, [], [_take_20(step, initiator)] if initiator and step.encounter.options.take_20 else [])
    first_turn(step)


def _take_20(step: Step, initiator: Creature) -> Place:
    count = TAKE_20 + initiative_terms(step.encounter, step.now(initiator)).modifier
    step.rule(f"Initiative for {initiator.name}: {count} (it began the fight, so its die counts as {TAKE_20}).")
    return Place(initiator.id, count=count)
