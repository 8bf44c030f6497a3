"""Playing an infiltration many times over, to see how it tends to go."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median_low
from threading import Event
from typing import get_args

from ambuscade.analysis.contests import able_members
from ambuscade.analysis.estimate import Estimate, share
from ambuscade.analysis.runs import Brief, Run, play_runs
from ambuscade.analysis.sharing_out import MOST_RUNS, RUNS, share_out
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.tactics.sneakers import Care

ROUNDS, ROUNDS_WITHOUT_A_MAP, MOST_ROUNDS = 30, 5, 100
TROUBLES = 5


@dataclass(frozen=True)
class Trouble:
    """The slip with which some of the alarms began. `square` is where it happened most often."""

    watcher: str
    sneaker: str | None
    square: Square | None
    chance: Estimate

    def __str__(self) -> str:
        what = f"notices {self.sneaker}" if self.sneaker else "is roused"
        return f"{self.watcher} {what}{f', most often at {self.square}' if self.square else ''}"


@dataclass(frozen=True)
class Rehearsal:
    """Every chance is a share of all the runs, with its 95% interval."""

    runs: int
    """How many were played: fewer than were asked for, if it was cancelled."""
    goal: Square | None
    reached: Estimate
    """A sneaker stood on the goal, with no alarm raised and no watcher aware."""
    alarm: Estimate
    """A watcher rang the alarm or started the fight."""
    neither: Estimate
    """The rounds ran out first. Without a map, that is success."""
    alarm_by_round: tuple[Estimate, ...]
    """The chance of an alarm by the end of the first round, the second, and so on."""
    rounds_to_goal: int | None
    """The median, of the runs that got there."""
    troubles: tuple[Trouble, ...]
    """Where it tends to go wrong, commonest first."""


def rehearse(
    encounter: Encounter,
    goal: Square | str | None = None,
    *,
    side: str = PARTY,
    style: Care = "careful",
    runs: int = RUNS,
    rounds: int | None = None,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
    cancel: Event | None = None,
) -> Rehearsal:
    """Plays on from the encounter as it stands, in other processes, and changes nothing.

    `progress` is told now and then how many runs are done. Once `cancel` is set, the result is of those so far.
    """
    brief = brief_for(encounter, goal, side=side, style=style, runs=runs, rounds=rounds, seed=seed)
    played: dict[int, Run] = {}

    def tick() -> None:
        if progress:
            progress(len(played))

    share_out(play_runs, encounter, brief, runs, take=lambda run: played.update([run]), tick=tick, cancel=cancel)
    return summed_up([played[number] for number in sorted(played)], brief)


def brief_for(
    encounter: Encounter,
    goal: Square | str | None,
    *,
    side: str,
    style: Care,
    runs: int,
    rounds: int | None,
    seed: int,
) -> Brief:
    """Raises `Refusal` for whatever cannot be rehearsed."""
    if Infiltrate not in rules_of(encounter).opening.moves:
        raise Refusal("A rehearsal plays Stealth Initiative, which is a 5e rule.")
    if encounter.in_combat:
        raise Refusal("The fight has started, so there is no infiltration to rehearse.")
    if style not in get_args(Care):
        raise Refusal("The sneakers' style is `careful` or `careless`.")
    if rounds is None:
        rounds = ROUNDS if encounter.map else ROUNDS_WITHOUT_A_MAP
    if not 1 <= runs <= MOST_RUNS or not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"A rehearsal takes 1 to {MOST_RUNS:,} runs, of 1 to {MOST_ROUNDS} rounds.")
    side = encounter.infiltration.side if encounter.infiltration else side
    sneakers = able_members(encounter, side)
    if not encounter.opponents_of(sneakers[0]):
        raise Refusal("There is nobody to sneak past. Add a watcher first.")
    square = _goal(encounter, goal)
    if square and not any(one.at and require_ground(encounter).path(one.at, square) is not None for one in sneakers):
        raise Refusal(f"No sneaker has a way to {square}. Put them on the map, unlock a door, or choose another goal.")
    return Brief(side, square, style, rounds, seed)


def _goal(encounter: Encounter, goal: Square | str | None) -> Square | None:
    try:
        square = (Square.named(goal) if isinstance(goal, str) else goal) or encounter.setting.goal
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if square:
        require_ground(encounter, square)
    elif encounter.map:
        raise Refusal("This scene has no goal. Name the square that the sneakers are making for.")
    return square


def summed_up(runs: list[Run], brief: Brief) -> Rehearsal:
    alarms = [run for run in runs if run.ending == "alarm"]
    arrivals = [run.round for run in runs if run.ending == "goal"]
    squares: dict[tuple[str, str | None], Counter[Square | None]] = defaultdict(Counter)
    for slip in (run.slip for run in alarms if run.slip):
        squares[slip.watcher, slip.sneaker][slip.square] += 1
    commonest = sorted(squares.items(), key=lambda item: -item[1].total())[:TROUBLES]
    last_round = max((run.round for run in runs), default=0)
    return Rehearsal(
        runs=len(runs),
        goal=brief.goal,
        reached=share(len(arrivals), len(runs)),
        alarm=share(len(alarms), len(runs)),
        neither=share(len(runs) - len(arrivals) - len(alarms), len(runs)),
        alarm_by_round=tuple(share(sum(run.round <= n for run in alarms), len(runs)) for n in range(1, last_round + 1)),
        rounds_to_goal=median_low(arrivals) if arrivals else None,
        troubles=tuple(Trouble(*who, at.most_common(1)[0][0], share(at.total(), len(runs))) for who, at in commonest),
    )
