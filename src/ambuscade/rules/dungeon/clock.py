"""The encounter's clock."""

from ambuscade.model.records import replace
from ambuscade.model.setting import SECONDS_A_ROUND
from ambuscade.rules.effects.durations import let_rounds_pass
from ambuscade.rules.step import Step


def move_clock(step: Step, seconds: int) -> None:
    clock = step.encounter.clock
    step.set(clock=replace(clock, seconds=clock.seconds + seconds))


def let_time_pass(step: Step, rounds: int) -> None:
    """Rounds that go by while nobody takes turns. Whatever lasted only so long ends."""
    move_clock(step, rounds * SECONDS_A_ROUND)
    let_rounds_pass(step, rounds)
