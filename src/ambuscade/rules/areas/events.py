"""What zones do."""

from enum import auto
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Cause, Event
from ambuscade.model.square import Square
from ambuscade.model.zone import Zone

StrikeTime = Literal["enter", "start", "end"]


class ZoneEnding(Cause):
    GM = auto()
    TIME = auto()
    CONCENTRATION = auto()
    CREATURE_GONE = auto()


class ZoneAppears(Event):
    zone: Zone
    carrier: Creature | None


class ZoneMoves(Event):
    zone: Zone
    to: Square


class ZoneEnds(Event):
    zone: Zone
    why: ZoneEnding


class ZoneStrikes(Event):
    zone: Zone
    creature: Creature
    when: StrikeTime
