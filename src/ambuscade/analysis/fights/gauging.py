"""A quick, rough rehearsal of an encounter or of each of its groups, to show beside its XP while it is prepared."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from ambuscade.analysis.fights.rehearsal import FightRehearsal, Rehearser, play_runs
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.rules.dungeon.groups import groups_in

RUNS, RUNS_AT_A_TIME = 100, 10
SECONDS = 60
"""After so long it makes do with the runs that it has."""
MOST_CREATURES = 40


class Gauge(NamedTuple):
    """`group` is None for an encounter without groups. In place of a result there may be why there is none."""

    group: str | None
    found: FightRehearsal | str


def rated_groups(encounter: Encounter) -> Sequence[str | None]:
    return tuple(groups_in(encounter)) or (None,)


def gauges(encounter: Encounter) -> Iterator[Gauge]:
    """Better and better ones, for each group in turn."""
    deadline, groups = monotonic() + SECONDS, groups_in(encounter)
    loose = len(encounter.living) - sum(map(len, groups.values()))
    rehearsers: dict[str | None, Rehearser] = {}
    for group in rated_groups(encounter):
        try:
            if loose + len(groups.get(group or "", ())) > MOST_CREATURES:
                raise Refusal("There are too many for a quick rehearsal.")
            rehearsers[group] = Rehearser(encounter, ("open", "ambush"), group=group)
        except Refusal as refusal:
            yield Gauge(group, str(refusal))
    for first in range(0, RUNS, RUNS_AT_A_TIME):
        for group, rehearser in rehearsers.items():
            if first and monotonic() > deadline:
                return
            for played in play_runs(rehearser.encounter, rehearser.brief, range(first, first + RUNS_AT_A_TIME)):
                rehearser.take(played)
            yield Gauge(group, rehearser.so_far())
