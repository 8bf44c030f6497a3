"""Going into hiding, searching for those who hide, and coming out of it."""

from collections.abc import Iterable
from typing import Literal, Self

from ambuscade.model.creature import Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.events import Why
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import (
    by_total,
    hide_from_only,
    is_backstage,
    is_hidden_from,
    is_infiltrating,
    settle_pairs,
    standing_total,
    strangers_to,
)
from ambuscade.rules.detection.noticing import hide_dc, need_against, stealth_dc
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import HIDE_BONUS, hides_as_bonus_action, is_incapacitated
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.secrets.finding import find_by_roll
from ambuscade.rules.stealth.awareness import locate
from ambuscade.rules.stealth.events import (
    AsksToHide,
    GivenAway,
    HiderSought,
    Hides,
    KeepsLow,
    NobodyToFind,
    PerceptionAgainstStealth,
    Revealed,
    SearchedFor,
    Searches,
    SneakerHidden,
    SneakerNoticed,
    Sneaks,
)
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import own_turn, require_action, spend_action


class StartSneaking(Move):
    creatures: tuple[Creature, ...]
    method: Literal["group", "individual"] | None = None

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls((creature,)),)

    def check(self, encounter: Encounter) -> None:
        if not encounter.is_exploring and not all(creature.reserve for creature in self.creatures):
            raise OpenRefusal("Turns have begun. A creature hides on its own turn, with `hide`.")
        if all(is_incapacitated(encounter, creature) for creature in self.creatures):
            raise OpenRefusal(f"{listed(one.name for one in self.creatures)} cannot sneak while incapacitated.")

    def carry_out(self, step: Step) -> None:
        able = [creature for creature in self.creatures if not is_incapacitated(step.encounter, creature)]
        for creature in able:
            roll = roll_check(step, creature, "stealth")
            step.change(creature, sneak=Sneak(roll.total, self.method))
            step.withdraw(creature, "waive")
            step.emit(Sneaks(creature, roll))
        for creature in able:
            _report(step, step.now(creature))


def _report(step: Step, creature: Creature) -> None:
    encounter = step.encounter
    opponents = [] if creature.reserve else encounter.opponents_of(creature)
    needs: dict[int | None, list[Creature]] = {}
    for other in opponents:
        if not is_hidden_from(encounter, creature, other):
            dc = stealth_dc(encounter, other, creature)
            needs.setdefault(None if dc.is_certain else int(dc.need), []).append(other)
    if opponents:
        step.emit(SneakerNoticed(creature, needs) if needs else SneakerHidden(creature))


def is_unseen(encounter: Encounter, creature: Creature) -> bool:
    """Whether `reveal` would show it to anyone."""
    hides = creature.stealth is not None or bool(encounter.detection.hidden_from(creature.id))
    return hides or creature.marks.secret or creature.marks.away or is_backstage(encounter, creature)


def reveal(step: Step, creature: Creature, why: Why) -> None:
    encounter, creature = step.encounter, step.now(creature)
    if is_unseen(encounter, creature):
        step.emit(Revealed(creature, why))
    if encounter.detection.hidden_from(creature.id):
        hide_from_only(step, creature, ())
    step.change(creature, sneak=creature.sneak and replace(creature.sneak, revealed=True))
    creature = step.change_marks(creature, secret=False, away=False)
    step.revealed.append(creature.id)
    if is_infiltrating(encounter, creature):
        for watcher in encounter.opponents_of(creature):
            if stealth_dc(encounter, watcher, creature).can_notice:
                locate(step, watcher, creature, creature.at, GivenAway(creature))


class Hide(SoloMove):
    """In Stealth Initiative, a bonus on this turn's check. In a fight, a new check against each opponent."""

    def costs(self, encounter: Encounter) -> tuple[Cost, ...]:
        return ("bonus", "action") if hides_as_bonus_action(encounter, self.creature) else ("action",)

    def check(self, encounter: Encounter) -> None:
        if encounter.is_exploring:
            raise OpenRefusal("Before a fight, a creature hides with `sneak`.")
        if own_turn(encounter, self.creature).hiding:
            raise OpenRefusal(f"{self.creature.name} is already hiding in this turn.")
        require_action(encounter, self.creature, *self.costs(encounter))

    def carry_out(self, step: Step) -> None:
        creature = self.creature
        spend_action(step, creature, *self.costs(step.encounter))
        if is_infiltrating(step.encounter, creature):
            step.change_turn(hiding=True)
            step.emit(KeepsLow(creature, HIDE_BONUS))
            return
        step.withdraw(creature, "hide")
        roll = roll_check(step, creature, "stealth")
        step.emit(Hides(creature, roll))
        creature = step.change(creature, sneak=Sneak(roll.total, "individual"))
        observers = (one for one in strangers_to(step.encounter, creature) if not step.encounter.is_outside(one))
        fooled = [one.id for one in observers if _fools(step, creature, roll.total, one)]
        if step.encounter.in_combat:
            hide_from_only(step, creature, fooled)


class AskToHide(Move):
    """In a fight, a player needs the GM's word that there is somewhere to hide."""

    creature: Creature

    def check(self, encounter: Encounter) -> None:
        Hide(self.creature).check(encounter)
        if Prompt("hide", self.creature.id) in encounter.prompts:
            raise OpenRefusal("The GM has been asked, and has yet to answer.")

    def carry_out(self, step: Step) -> None:
        step.ask(Prompt("hide", self.creature.id))
        step.emit(AsksToHide(self.creature), "onlookers")


def _fools(step: Step, hider: Creature, total: int, observer: Creature) -> bool:
    encounter = step.encounter
    dc = stealth_dc(encounter, observer, hider)
    rehide = rules_of(encounter).hiding.in_a_fight if encounter.options.rehide == "auto" else encounter.options.rehide
    if rehide == "passive" or dc.is_certain or not hider.opposes(observer):
        fooled, why = by_total(encounter, hider, observer)
    else:
        roll = roll_check(step, observer, "perception", dc.terms)
        fooled = total >= max(need_against(encounter, roll.total), hide_dc(encounter))
        why = PerceptionAgainstStealth(roll, total)
    step.emit(HiderSought(observer, hider, not fooled, why, dc.is_certain))
    return fooled


class Search(SoloMove):
    """In a fight: one Perception roll against all who are hidden from it. It is allowed even if nobody is."""

    def check(self, encounter: Encounter) -> None:
        if not encounter.in_combat:
            raise OpenRefusal("Searching is an action in a fight. Before one, the GM can call for a Perception check.")
        require_action(encounter, self.creature)

    def carry_out(self, step: Step) -> None:
        seeker = self.creature
        spend_action(step, seeker)
        encounter = step.encounter
        hiders = hiding_from(encounter, seeker)
        # A player is asked for the same roll whoever is there, and wherever they are.
        roll = roll_check(step, seeker, "perception")
        step.emit(Searches(seeker, roll), "onlookers")
        for hider in hiders:
            total, dc = standing_total(hider), stealth_dc(encounter, seeker, hider)
            found = dc.can_notice and total < need_against(encounter, roll.total)
            if found:
                settle_pairs(step, [seeker.id], hider, noticed=True)
            step.emit(SearchedFor(seeker, hider, found, total, None if dc.can_notice else dc.reason))
        if not find_by_roll(step, seeker, roll) and not hiders:
            step.emit(NobodyToFind(seeker))


def hiding_from(encounter: Encounter, seeker: Creature) -> list[Creature]:
    """In a fight, the opponents that a search could be for."""
    near = (one for one in encounter.opponents_of(seeker) if not one.marks.away)
    return [one for one in near if encounter.detection.of(seeker.id, one.id) is False]


def hiding_as_it_stands(encounter: Encounter) -> dict[int, frozenset[int]]:
    """Each sneaker's hiding, to be fixed for a fight. Distance is left out, since it ends with a first turn."""
    if any(creature.marks.away for creature in encounter.present):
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
    if not creature.marks.away:
        return creature
    alone = creature.sneak and replace(creature.sneak, method="individual")
    return replace(creature, marks=replace(creature.marks, away=False), sneak=alone)


def hold_totals_against(step: Step, newcomers: list[Creature]) -> None:
    """In a fight, standing totals are held against those who arrive, and theirs against those who are there."""
    encounter, new = step.encounter, {creature.id for creature in newcomers}
    for sneaker in encounter.combatants:
        if sneaker.stealth is not None:
            strangers = (one for one in strangers_to(encounter, sneaker) if not encounter.is_outside(one))
            met = (one for one in strangers if one.id in new or sneaker.id in new)
            fooled = [one.id for one in met if by_total(encounter, sneaker, one).hidden]
            settle_pairs(step, fooled, sneaker, noticed=False)
