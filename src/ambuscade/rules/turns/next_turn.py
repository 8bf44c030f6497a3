"""Ending the turn, with whatever that sets going in Stealth Initiative."""

from collections.abc import Iterable
from typing import Self

from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Report
from ambuscade.model.proposal import ProposalKind
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.dungeon.events import QuietTurns
from ambuscade.rules.knowledge.party_sight import known_to_party
from ambuscade.rules.moves import Move, play
from ambuscade.rules.openings.fight import StartFight
from ambuscade.rules.stealth.events import CarriesOut
from ambuscade.rules.stealth.infiltration import end_sneakers_turn
from ambuscade.rules.stealth.proposals import acting_watcher, alternatives, proposal, proposal_to
from ambuscade.rules.stealth.watcher_turn import carry_out
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order
from ambuscade.rules.turns.events import RoundBegins, TurnBegins, WaitIsCutShort, WaitIsOver
from ambuscade.rules.turns.order import named_place, place_with_turn
from ambuscade.rules.turns.rounds import pass_turn


class EndTurn(Move):
    """A watcher first carries out its proposal, or the `kind` that the GM picks, or with `skip` nothing."""

    kind: ProposalKind | None = None
    skip: bool = False

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        turn = encounter.turn
        return (cls(),) if turn and turn.creature == creature.id else ()

    def check(self, encounter: Encounter) -> None:
        in_turn_order(encounter)
        if not self.kind:
            return
        watcher = acting_watcher(encounter)
        if not watcher:
            raise Refusal(
                f"`next {self.kind}` is for a watcher's turn in Stealth Initiative, if you have not moved it."
            )
        if self.kind not in (choices := alternatives(encounter, watcher)):
            raise Refusal(f"`{self.kind}` is not open to {watcher.name} now. Choose {listed(choices, 'or', most=10)}.")

    def carry_out(self, step: Step) -> None:
        encounter = step.encounter
        watcher, current = acting_watcher(encounter), encounter.current
        chosen = proposal_to(encounter, watcher, self.kind) if self.kind and watcher else proposal(encounter)
        if watcher and chosen and not self.skip:
            carry_out(step, watcher, chosen)
            if chosen.kind == "attack":
                play(step, StartFight((watcher,)))
                return
        elif current and is_infiltrating(encounter, current):
            end_sneakers_turn(step, current)
        pass_turn(step)


class Wait(Move):
    """Lets rounds of stealth pass, and stops as soon as the table has something to look at."""

    rounds: int = 1

    def check(self, encounter: Encounter) -> None:
        if not encounter.in_stealth_initiative:
            raise Refusal("Waiting is for Stealth Initiative. In a fight, use `next`.")
        in_turn_order(encounter)

    def carry_out(self, step: Step) -> None:
        began, key = step.encounter.round or 0, in_turn_order(step.encounter).key
        before = _state_of_play(step.encounter)
        while step.encounter.turn:
            said = len(step.reports)
            EndTurn().carry_out(step)
            encounter, coming = step.encounter, proposal(step.encounter)
            passed = (encounter.round or 0) - began
            if _state_of_play(encounter) != before or (coming and coming.kind in ("alarm", "attack")):
                step.emit(WaitIsCutShort(encounter.round))
                return
            _spare_the_gm(step, said)
            if encounter.turn and (passed > self.rounds or (passed == self.rounds and key in encounter.fight.acted)):
                step.emit(WaitIsOver(self.rounds, named_place(encounter, place_with_turn(encounter.turn))))
                return


class Onward(Move):
    """Ends this turn, and carries out watchers' turns until a sneaker's comes or the GM must see something."""

    def check(self, encounter: Encounter) -> None:
        if not encounter.in_stealth_initiative:
            raise Refusal("`onward` is for Stealth Initiative. In a fight, use `next`.")
        in_turn_order(encounter)

    def carry_out(self, step: Step) -> None:
        began, before = None, _state_of_play(step.encounter)
        quiet: list[Creature] = []
        for _ in step.encounter.fight.order:
            said, watcher = len(step.reports), _run_by_itself(step.encounter)
            EndTurn().carry_out(step)
            if _state_of_play(step.encounter) != before:
                break
            coming = proposal(step.encounter)
            is_last = coming.kind in ("alarm", "attack") if coming else not _run_by_itself(step.encounter)
            if watcher and all(isinstance(event, _ROUTINE) for event, _ in step.reports[said:]):
                quiet.append(watcher)
                began = said if began is None else began
                kept = (RoundBegins, TurnBegins) if is_last else (RoundBegins,)
                step.reports[said:] = [report for report in step.reports[said:] if isinstance(report.event, kept)]
            elif not is_last:
                step.reports[said:] = [one for one in step.reports[said:] if not isinstance(one.event, TurnBegins)]
            if is_last:
                break
        if began is not None:
            step.reports.insert(began, Report(QuietTurns(tuple(quiet)), "gm"))


_ROUTINE = (CarriesOut, TurnBegins, RoundBegins)


def _run_by_itself(encounter: Encounter) -> Creature | None:
    """The watcher whose turn it is, or the bystander."""
    current = encounter.current
    return current if current and current.side == NEUTRAL else acting_watcher(encounter)


def _spare_the_gm(step: Step, since: int) -> None:
    """Drops the GM's reports from this one on, as not worth reading."""
    step.reports[since:] = [Report(event, "players") for event, audience in step.reports[since:] if audience != "gm"]


def _state_of_play(encounter: Encounter) -> object:
    """Patrols come and go from sight, so only a stranger that the party has never met is news."""
    everyone = [(one.awareness, len(one.effects)) for one in encounter.present]
    strangers = known_to_party(encounter) - encounter.knowledge.labels.keys()
    return encounter.phase, encounter.setting.alarm, encounter.prompts, encounter.detection, everyone, strangers
