"""Adding fights up as they come, so that no number of them takes more memory."""

from collections import Counter
from dataclasses import dataclass

from ambuscade.analysis.estimate import Estimate, Mean, share
from ambuscade.analysis.fights.playing import Bout, Fall


@dataclass(frozen=True)
class Casualty:
    """The chance that a character drops at some point, and what most often drops it."""

    character: str
    chance: Estimate
    cause: str


@dataclass(frozen=True)
class Prospects:
    """How the fight tends to go from one start. Every figure has its 95% interval."""

    win: Estimate
    death: Estimate
    """At least one character dies, or the whole party goes down."""
    undecided: Estimate
    rounds: Estimate
    hit_points: Estimate
    """What the characters have lost between them when it ends."""
    slots: Estimate
    surprised: Estimate
    """Those who sneaked surprised at least one opponent."""
    falls: tuple[Casualty, ...]
    """Likeliest first."""
    joined: Estimate
    """Another group comes to the fight."""
    death_if_joined: Estimate
    """Of the fights that one came to."""
    groups: dict[str, Estimate]
    """The chance that each of the other groups comes, for those that ever did."""
    sample: tuple[str, ...]
    """The rulings of the first run."""


class Bouts:
    def __init__(self) -> None:
        self.runs = 0
        self.sample: tuple[str, ...] = ()
        self._times: Counter[str] = Counter()
        self._falls: Counter[Fall] = Counter()
        self._groups: Counter[str] = Counter()
        self._rounds, self._hit_points, self._slots = Mean(), Mean(), Mean()

    def add(self, bout: Bout) -> None:
        self.runs += 1
        self._times.update({bout.ending: 1, "death": bout.death, "surprised": bout.took_by_surprise})
        if bout.groups_came:
            self._times.update({"joined": 1, "death if joined": bout.death})
        self._falls.update(bout.falls)
        self._groups.update(bout.groups_came)
        self._rounds.add(bout.rounds)
        self._hit_points.add(bout.hit_points)
        self._slots.add(bout.slots)

    def prospects(self) -> Prospects:
        win, death, undecided, surprised = (
            share(self._times[what], self.runs) for what in ("won", "death", "undecided", "surprised")
        )
        return Prospects(
            win,
            death,
            undecided,
            self._rounds.estimate(),
            self._hit_points.estimate(),
            self._slots.estimate(),
            surprised,
            self._casualties(),
            share(self._times["joined"], self.runs),
            share(self._times["death if joined"], self._times["joined"]),
            {name: share(times, self.runs) for name, times in _commonest(self._groups)},
            self.sample,
        )

    def _casualties(self) -> tuple[Casualty, ...]:
        times: Counter[str] = Counter()
        causes: dict[str, str] = {}
        for fall, count in sorted(self._falls.items(), key=lambda item: (-item[1], item[0])):
            times[fall.character] += count
            causes.setdefault(fall.character, fall.cause)
        return tuple(Casualty(name, share(count, self.runs), causes[name]) for name, count in _commonest(times))


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """Ties go by name, so that the order in which runs came in makes no difference."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
