"""Playing a fight many times from each start, to see what surprise is worth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from threading import Event
from typing import NamedTuple

from ambuscade.analysis.fights.cast import cast_of
from ambuscade.analysis.fights.playing import STARTS, Bout, Playout, Start
from ambuscade.analysis.fights.prospects import Bouts, Prospects
from ambuscade.analysis.fights.staging import group_named, staged
from ambuscade.analysis.sharing_out import MOST_RUNS, RUNS, share_out
from ambuscade.content import spells  # noqa: F401 - a worker's rules need the spells registered
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.words import listed
from ambuscade.wording import rulings_of

LONGEST_SAMPLE = 600
"""Lines."""
_NEVER_MODELLED = (
    "Both sides play as the monsters' tactics do: no plan, potion, retreat or parley, no summons or lair action, "
    "and nothing that is only a reminder on a stat block.",
    "A party that is all down counts as a death. After a win, the dying are taken to be saved.",
)
_WITHOUT_A_MAP = "Without a map, everyone is in reach of everyone, and an area catches more the larger it is."
_ON_A_MAP = "Stealth is rolled where each creature stands, so it fails in plain view."


@dataclass(frozen=True)
class FightRehearsal:
    runs: int
    """How many were played from each start: fewer than were asked for, if it was cancelled."""
    starts: dict[str, Prospects]
    group: str | None
    """The group that the fight begins with, in a dungeon."""
    notes: tuple[str, ...]
    """Who was stood in for or left out, and where the party was put."""
    not_modelled: tuple[str, ...]


class Brief(NamedTuple):
    starts: tuple[Start, ...]
    seed: int


class Played(NamedTuple):
    """One run: a fight from each start. Only a worker's first run has `samples`."""

    number: int
    bouts: tuple[Bout, ...]
    samples: tuple[tuple[str, ...], ...]


class Rehearser:
    """A rehearsal that is ready to be played, and its sums so far. Raises `Refusal` for one that cannot be."""

    def __init__(
        self,
        encounter: Encounter,
        starts: Sequence[str] = (),
        *,
        group: str | None = None,
        alone: bool = False,
        seed: int = 0,
    ) -> None:
        self.brief = Brief(_starts(encounter, starts), seed)
        cast = cast_of(encounter)
        stage = staged(cast.encounter, group_named(encounter, group) if group else None, alone=alone)
        self.encounter, self._group, self._notes = stage.encounter, stage.group, (*cast.notes, *stage.notes)
        self._bouts = {start: Bouts() for start in self.brief.starts}
        self._sampled = MOST_RUNS
        self.runs = 0

    def take(self, played: Played) -> None:
        self.runs += 1
        for bouts, bout in zip(self._bouts.values(), played.bouts, strict=True):
            bouts.add(bout)
        if played.samples and played.number < self._sampled:
            self._sampled = played.number
            for bouts, sample in zip(self._bouts.values(), played.samples, strict=True):
                bouts.sample = sample

    def so_far(self) -> FightRehearsal:
        starts: dict[str, Prospects] = {start: bouts.prospects() for start, bouts in self._bouts.items()}
        limits = (*_NEVER_MODELLED, _ON_A_MAP if self.encounter.map else _WITHOUT_A_MAP)
        return FightRehearsal(self.runs, starts, self._group, self._notes, limits)

    def play(
        self, runs: int, progress: Callable[[FightRehearsal], object] | None = None, cancel: Event | None = None
    ) -> FightRehearsal:
        require_runs(runs)

        def tick() -> None:
            if progress:
                progress(self.so_far())

        share_out(play_runs, self.encounter, self.brief, runs, take=self.take, tick=tick, cancel=cancel)
        return self.so_far()


def rehearse_fight(
    encounter: Encounter,
    starts: Sequence[str] = (),
    *,
    group: str | None = None,
    alone: bool = False,
    runs: int = RUNS,
    seed: int = 0,
    progress: Callable[[FightRehearsal], object] | None = None,
    cancel: Event | None = None,
) -> FightRehearsal:
    """Plays the fight from each of the `starts`, or from all four, in other processes, and changes nothing.

    In a dungeon it begins against `group`, or else the nearest. With `alone`, no other group comes. `progress` is given
    the result so far now and then. Once `cancel` is set, that is the result.
    """
    return Rehearser(encounter, starts, group=group, alone=alone, seed=seed).play(runs, progress, cancel)


def require_runs(runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"A rehearsal takes 1 to {MOST_RUNS:,} runs.")


def _starts(encounter: Encounter, wanted: Sequence[str]) -> tuple[Start, ...]:
    possible: tuple[Start, ...] = ("now",) if encounter.in_combat else STARTS
    wanted = [wanted] if isinstance(wanted, str) else wanted
    if wrong := [name for name in wanted if name not in possible]:
        if encounter.in_combat:
            raise Refusal("The fight has started, so it can only be rehearsed from `now`.")
        raise Refusal(f"`{wrong[0]}` is not a way to start. Choose {listed(possible, 'or')}.")
    return tuple(start for start in possible if start in wanted or not wanted)


def play_runs(encounter: Encounter, brief: Brief, numbers: range) -> Iterator[Played]:
    """A fight's dice depend on the seed, its start and its number alone, so any process may play it."""
    for number in numbers:
        bouts, samples = [], []
        for start in brief.starts:
            playout = Playout(encounter, Random(f"{brief.seed} {start} {number}"), is_told=number == numbers.start)
            bouts.append(playout.play(start))
            if number == numbers.start:
                samples.append(_shortened(rulings_of(playout.reports)))
        yield Played(number, tuple(bouts), tuple(samples))


def _shortened(lines: list[str]) -> tuple[str, ...]:
    more = len(lines) - LONGEST_SAMPLE
    return (*lines[:LONGEST_SAMPLE], *[f"It goes on for {more:,} more lines."] * (more > 0))
