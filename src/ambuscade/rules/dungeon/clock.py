"""The encounter's clock."""

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.setting import SECONDS_A_ROUND
from ambuscade.rules.effects.durations import let_rounds_pass
from ambuscade.rules.step import Step


def move_clock(step: Step, seconds: int) -> None:
    clock = step.encounter.clock
    step.set(clock=replace(clock, seconds=clock.seconds + seconds))


def require_nothing_to_apply(encounter: Encounter) -> None:
    """What a trap or a spell has done must land before time goes on."""
    if rows := encounter.result.rows:
        target = encounter.creatures[rows[0].target]
        raise Refusal(f"{rows[0].action.name} has yet to land on {target.name}. Apply the result first, or drop it.")


def let_time_pass(step: Step, rounds: int) -> None:
    """Rounds that go by while nobody takes turns. Whatever lasted only so long ends."""
    move_clock(step, rounds * SECONDS_A_ROUND)
    let_rounds_pass(step, rounds)
