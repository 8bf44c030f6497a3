"""Going into hiding and coming out of it, and signals between those who hide."""

from dataclasses import replace
from typing import Literal

from ambuscade.model.creature import Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.rolls import Check
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import (
    by_total,
    is_backstage,
    is_hidden_from,
    is_infiltrating,
    standing_total,
    strangers_to,
)
from ambuscade.rules.detection.noticing import bar_for, hide_dc, need_against
from ambuscade.rules.dice.checks import check_name, roll_check, shown
from ambuscade.rules.effects.modifiers import HIDE_BONUS, is_incapacitated
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import locate
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able, spend_action

_WAIVED_MARKS = ("away", "secret")


def sneak(step: Step, creatures: list[Creature], method: Literal["group", "individual"] | None) -> None:
    if step.encounter.phase != "exploring" and not all(creature.reserve for creature in creatures):
        raise OpenRefusal("Turns have begun. A creature hides on its own turn, with `hide`.")
    able = [creature for creature in creatures if not is_incapacitated(step.encounter, creature)]
    if not able:
        raise OpenRefusal(f"{listed(creature.name for creature in creatures)} cannot sneak while incapacitated.")
    for creature in able:
        roll = roll_check(step, creature, "stealth")
        step.change(creature, sneak=Sneak(roll.total, method))
        step.withdraw(creature, "waive")
        step.rule(f"{creature.name} sneaks with Stealth {shown(roll)}.")
    for creature in able:
        _report(step, step.now(creature))


def _report(step: Step, creature: Creature) -> None:
    encounter = step.encounter
    opponents = [] if creature.reserve else encounter.opponents_of(creature)
    noticing: dict[str, list[str]] = {}
    for other in opponents:
        if not is_hidden_from(encounter, creature, other):
            bar = bar_for(encounter, other, creature)
            noticing.setdefault("cover" if bar.is_certain else str(int(bar.need)), []).append(other.name)
    if noticing:
        needs = (f"{need} to get past {listed(names, most=4)}" for need, names in noticing.items())
        step.rule_on(creature, "is noticed", f"it needs {'; '.join(needs)}")
    elif opponents:
        step.rule_on(creature, "is hidden", "it gets past every opponent")


def reveal(step: Step, creature: Creature, why: str) -> None:
    encounter, creature = step.encounter, step.now(creature)
    was_unseen = creature.secret or creature.away or creature.hidden_from or creature.stealth is not None
    sneak = replace(creature.sneak, revealed=True) if creature.sneak else None
    creature = step.change(creature, sneak=sneak, hidden_from=frozenset(), secret=False, away=False)
    step.revealed.append(creature.id)
    if was_unseen or is_backstage(encounter, creature):
        step.rule_on(creature, "is revealed", why)
    if is_infiltrating(encounter, creature):
        for watcher in encounter.opponents_of(creature):
            if bar_for(encounter, watcher, creature).can_notice:
                locate(step, watcher, creature, creature.at, f"{creature.name} is revealed")


def hide(step: Step, creature: Creature) -> None:
    """In Stealth Initiative, a bonus on this turn's check. In a fight, a new check against each opponent."""
    if step.encounter.phase == "exploring":
        raise OpenRefusal("Before a fight, a creature hides with `sneak`.")
    if step.encounter.turn and step.encounter.turn.hiding and step.encounter.turn.creature == creature.id:
        raise OpenRefusal(f"{creature.name} is already hiding in this turn.")
    spend_action(step, creature, bonus_first=creature.has("cunning-action") or creature.has("nimble-escape"))
    if is_infiltrating(step.encounter, creature):
        step.change_turn(hiding=True)
        step.rule(f"{creature.name} hides: +{HIDE_BONUS} on this turn's Stealth check.")
        return
    step.withdraw(creature, "hide")
    roll = roll_check(step, creature, "stealth")
    step.rule(f"{creature.name} hides with Stealth {shown(roll)}.")
    creature = step.change(creature, sneak=Sneak(roll.total, "individual"))
    fooled = [one.id for one in strangers_to(step.encounter, creature) if _fools(step, creature, roll.total, one)]
    step.change(creature, hidden_from=frozenset(fooled))


def _fools(step: Step, hider: Creature, total: int, observer: Creature) -> bool:
    encounter = step.encounter
    bar = bar_for(encounter, observer, hider)
    rehide = rules_of(encounter).rehide if encounter.options.rehide == "auto" else encounter.options.rehide
    if rehide == "passive" or bar.is_certain or not hider.opposes(observer):
        fooled, reason = by_total(encounter, hider, observer)
    else:
        roll = roll_check(step, observer, "perception", bar.terms)
        fooled = total >= max(need_against(encounter, roll.total), hide_dc(encounter))
        reason = f"Perception {shown(roll)} against Stealth {total}"
    if bar.is_certain:
        reason = f"{hider.name if observer.is_conscious else 'it'} is {reason}"
    step.rule_on(observer, f"is {'unable' if fooled else 'able'} to find {hider.name}", reason)
    return fooled


def search(step: Step, seeker: Creature) -> None:
    """In a fight: one Perception roll against all who are hidden from it. It is allowed even if nobody is."""
    if step.encounter.phase != "combat":
        raise OpenRefusal("Searching is an action in a fight. Before one, the GM can call for a Perception check.")
    spend_action(step, seeker)
    encounter = step.encounter
    hiders = [one for one in encounter.opponents_of(seeker) if seeker.id in one.hidden_from and not one.away]
    # A player is asked for the same roll whoever is there, and wherever they are.
    roll = roll_check(step, seeker, "perception")
    step.rule(f"{seeker.name} searches with Perception {shown(roll)}.")
    step.show("{} searches.", seeker)
    for hider in hiders:
        total, bar = standing_total(hider), bar_for(encounter, seeker, hider)
        found = bar.can_notice and total < need_against(encounter, roll.total)
        if found:
            step.change(hider, hidden_from=hider.hidden_from - {seeker.id})
        why = f"it has Stealth {total}" if bar.can_notice else f"it is {bar.reason}"
        step.rule_on(hider, f"is {'found by' if found else 'still hidden from'} {seeker.name}", why)
    if not hiders:
        step.rule(f"Nobody is hidden from {seeker.name}.")


def hiding_as_it_stands(encounter: Encounter) -> dict[int, frozenset[int]]:
    """Each sneaker's hiding, to be fixed for a fight. Distance is left out, since it ends with a first turn."""
    if any(creature.away for creature in encounter.present):
        near = {identity: _brought_near(one) for identity, one in encounter.creatures.items()}
        encounter = replace(encounter, creatures=near)
    return {
        sneaker.id: frozenset(
            observer.id for observer in strangers_to(encounter, sneaker) if is_hidden_from(encounter, sneaker, observer)
        )
        for sneaker in encounter.living
        if sneaker.stealth is not None or is_infiltrating(encounter, sneaker)
    }


def _brought_near(creature: Creature) -> Creature:
    """One that was away took no part in its side's group check."""
    if not creature.away:
        return creature
    return replace(creature, away=False, sneak=creature.sneak and replace(creature.sneak, method="individual"))


def hold_totals_against(step: Step, newcomers: list[Creature]) -> None:
    """In a fight, standing totals are held against those who arrive, and theirs against those who are there."""
    encounter, new = step.encounter, {creature.id for creature in newcomers}
    for sneaker in encounter.living:
        if sneaker.stealth is not None:
            met = (one for one in strangers_to(encounter, sneaker) if one.id in new or sneaker.id in new)
            fooled = {one.id for one in met if by_total(encounter, sneaker, one).hidden}
            step.change(sneaker, hidden_from=sneaker.hidden_from | fooled)


def signal(step: Step, signaller: Creature, check: Check | None, dc: int) -> None:
    if step.encounter.phase == "combat":
        raise Refusal("The fight has begun, so it is too late for a signal.")
    require_able(step.encounter, signaller)
    allies = step.encounter.allies_of(signaller)
    if not allies:
        raise Refusal(f"{signaller.name} has no ally to signal.")
    if check:
        roll = roll_check(step, signaller, check)
        verb = "passes" if roll.total >= dc else "fails"
        step.rule(f"{signaller.name}'s signal {verb}: {check_name(step.encounter, check)} {shown(roll)}, DC {dc}.")
        if roll.total < dc:
            _give_away(step, signaller)
            return
    for creature in (signaller, *allies):
        step.change(creature, signalled=True)
    step.rule(f"{signaller.name} signals {listed(ally.name for ally in allies)}, who can now join an ambush.")


def _give_away(step: Step, signaller: Creature) -> None:
    """Before turns begin the GM may waive this, so the prompt keeps the marks that it ends."""
    marks = [mark for mark in _WAIVED_MARKS if getattr(signaller, mark)]
    reveal(step, signaller, "the signal went wrong")
    if (marks or signaller.stealth is not None) and step.encounter.phase == "exploring":
        step.ask(Prompt("waive", signaller.id, label=" ".join(marks)))
        step.rule(f"You may waive that. Does {signaller.name} stay hidden?")


def waive_reveal(step: Step, signaller: Creature, prompt: Prompt) -> None:
    sneak = signaller.sneak and replace(signaller.sneak, revealed=False)
    step.change(signaller, sneak=sneak, **dict.fromkeys(prompt.label.split(), True))
    step.rule(f"{signaller.name} stays hidden, though nobody caught the signal.")
