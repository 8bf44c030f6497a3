"""What happens in a dungeon between its fights, and outside them."""

from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Event, Fact, Reason, Why
from ambuscade.model.group import Group, Response
from ambuscade.model.setting import RestKind
from ambuscade.rules.detection.reasons import Noticed


class Sighted(Reason):
    observer: Creature
    other: Creature


class Hearing(Fact):
    """A group that hears a fight. `rounds` is how many ends of a round it needs to get there, if it comes."""

    group: str
    feet: int
    response: Response
    rounds: int | None


class HearsTheFight(Event):
    hearing: Hearing
    round: int


class GroupJoins(Event):
    group: str
    why: Why | None


class StayOutside(Event):
    groups: tuple[str, ...]
    nobody_to_fight: bool


class Grouped(Event):
    members: tuple[Creature, ...]
    group: str


class GroupChanged(Event):
    name: str
    group: Group
    what: Literal["response", "notes", "drawn_in"]


class ComesIntoSight(Event):
    opponents: tuple[Creature, ...]


class NoticesTheParty(Event):
    watcher: Creature
    noticed: Noticed
    by_sight: bool


class Marches(Event):
    leader: Creature
    feet: int
    arrived: bool


class LeftBehind(Event):
    creatures: tuple[Creature, ...]


class TimePasses(Event):
    seconds: int
    clock: int


class Interrupted(Event):
    """`sleepers` were asleep when it happened, and still are."""

    seconds: int
    was_resting: bool
    sleepers: tuple[Creature, ...] = ()


class Rested(Event):
    kind: RestKind


class MaySpendHitDice(Event):
    creatures: tuple[Creature, ...]


class SpendsHitDice(Event):
    creature: Creature
    sides: int
    rolled: int
    bonus: int
    left: int


class QuietTurns(Event):
    watchers: tuple[Creature, ...]
