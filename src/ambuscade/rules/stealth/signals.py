"""Signals between those who lie in wait."""

from ambuscade.model.creature import Creature, Marks
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check
from ambuscade.model.rulings import Prompt
from ambuscade.rules.dice.checks import check_name, roll_check
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import require_opening
from ambuscade.rules.stealth.events import MayWaive, SignalRolled, Signals, Waived
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able


class Signal(Move):
    """With a `skill`, it takes a check against `dc`."""

    signaller: Creature
    skill: Check | None = None
    dc: int = 0

    def check(self, encounter: Encounter) -> None:
        require_opening(encounter, self, "A signal for an ambush")
        if encounter.in_combat:
            raise Refusal("The fight has begun, so it is too late for a signal.")
        require_able(encounter, self.signaller)
        if not encounter.allies_of(self.signaller):
            raise Refusal(f"{self.signaller.name} has no ally to signal.")

    def carry_out(self, step: Step) -> None:
        signaller, allies = self.signaller, step.encounter.allies_of(self.signaller)
        if self.skill:
            roll = roll_check(step, signaller, self.skill)
            step.emit(SignalRolled(signaller, check_name(step.encounter, self.skill), roll, self.dc))
            if roll.total < self.dc:
                _give_away(step, signaller)
                return
        for creature in (signaller, *allies):
            step.change_marks(creature, signalled=True)
        step.emit(Signals(signaller, tuple(allies)))


def _give_away(step: Step, signaller: Creature) -> None:
    """Before turns begin the GM may waive this, so the prompt keeps the marks that it ends."""
    marks = signaller.marks
    reveal(step, signaller, Because.FAILED_SIGNAL)
    if (marks.away or marks.secret or signaller.stealth is not None) and step.encounter.is_exploring:
        step.ask(Prompt("waive", signaller.id, ended_marks=Marks(away=marks.away, secret=marks.secret)))
        step.emit(MayWaive(signaller))


def waive_reveal(step: Step, signaller: Creature, prompt: Prompt) -> None:
    ended, marks = prompt.ended_marks or Marks(), signaller.marks
    step.change(signaller, sneak=signaller.sneak and replace(signaller.sneak, revealed=False))
    step.change_marks(signaller, away=marks.away or ended.away, secret=marks.secret or ended.secret)
    step.emit(Waived(signaller))
