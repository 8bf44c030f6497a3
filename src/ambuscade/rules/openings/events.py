"""What happens as a fight begins and ends."""

from enum import auto

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Awareness, Creature
from ambuscade.model.events import Cause, Event, Reason, Why
from ambuscade.model.fight import SurpriseKind
from ambuscade.model.rolls import Roll
from ambuscade.rules.detection.reasons import Noticed


class Notices(Reason):
    threat: Noticed


class NoticesNoSign(Reason):
    loudest: Noticed
    of_several: bool


class IsWary(Reason):
    awareness: Awareness


class AllyOf(Reason):
    initiator: Creature


class PerceptionAgainstDC(Reason):
    roll: Roll
    dc: int


class OpposedRoll(Reason):
    check_name: str
    roll: Roll
    against_name: str
    total: int


class AmbusherIs(Reason):
    initiator: Creature
    why: Why


class NobodyIsAware(Reason):
    why: Why


class Unready(Cause):
    """Why a creature cannot join an ambush."""

    IN_RESERVE = auto()
    INCAPACITATED = auto()
    NO_SIGNAL = auto()
    A_WATCHER = auto()
    SEES_NOTHING = auto()


class NoticedByTarget(Reason):
    target: Creature
    ambusher: Noticed


class CannotJoinAmbush(Reason):
    creature: Creature
    why: Why


class NobodyCanAmbush(Reason):
    excuses: tuple[CannotJoinAmbush, ...]


class TargetIsReady(Reason):
    target: Creature
    why: Why


class SurpriseFound(Event):
    """It `is_final` unless it rests on a stand-in for a roll that a player has yet to make."""

    creature: Creature
    surprised: bool
    why: Why
    is_final: bool


class SurpriseCosts(Event):
    kind: SurpriseKind


class MayRage(Event):
    creature: Creature


class StoodDown(Event):
    watchers: tuple[Creature, ...]


class AmbushPlanned(Event):
    ambushers: tuple[Creature, ...]


class AmbushSprung(Event):
    ambushers: tuple[Creature, ...]


class LiesInAmbush(Event):
    initiator: Creature
    roll: Roll


class StrikesMidSentence(Event):
    initiator: Creature
    roll: Roll


class NoSurpriseRound(Event):
    pass


class TakesTwenty(Event):
    initiator: Creature
    count: int


class TurnsEnd(Event):
    was_a_fight: bool


class InfiltrationResumes(Event):
    pass


class StillRunning(Event):
    effects: tuple[tuple[Creature, ActiveEffect], ...]
