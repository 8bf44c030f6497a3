"""Zones and traps as a screen draws them, and the secret doors and notes that only the GM's does."""

from typing import Literal, TypedDict

from ambuscade.geometry.masks import Mask, pack
from ambuscade.model.battlemap import Trap
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.model.zone import Zone
from ambuscade.rules.areas.aiming import squares_of
from ambuscade.rules.areas.zones import placed

ZoneLook = Literal["darkness", "fog", "silence", "harmful", "haze", "difficult", "light", "plain"]


class ShownZone(TypedDict):
    name: str
    look: ZoneLook
    squares: str


class ShownTrap(TypedDict):
    name: str
    squares: list[Square]
    state: Literal["hidden", "found", "spent"]


def zones_on(encounter: Encounter, explored: Mask | None = None) -> list[ShownZone]:
    """With `explored`, only those that the party knows of, and only on that ground."""
    shown = []
    for zone in encounter.fixtures.zones:
        if (explored is None or zone.seen) and (template := placed(encounter, zone)):
            squares = squares_of(encounter, template) & (True if explored is None else explored)
            if squares.any():
                shown.append(ShownZone(name=zone.name, look=_look_of(zone), squares=pack(squares)))
    return shown


def _look_of(zone: Zone) -> ZoneLook:
    effect = zone.effect
    looks: dict[ZoneLook, object] = {
        "darkness": effect.darkness or effect.gloom,
        "fog": effect.obscures == "heavily",
        "silence": effect.silence,
        "harmful": effect.strikes,
        "haze": effect.obscures,
        "difficult": effect.difficult,
        "light": effect.bright or effect.dim,
    }
    return next((look for look, holds in looks.items() if holds), "plain")


def traps_on(encounter: Encounter, *, found_only: bool = False) -> list[ShownTrap]:
    traps = encounter.map.traps if encounter.map else ()
    return [_shown(encounter, trap) for trap in traps if not found_only or trap.at in encounter.fixtures.found_traps]


def _shown(encounter: Encounter, trap: Trap) -> ShownTrap:
    is_spent, is_found = trap.at in encounter.fixtures.spent_traps, trap.at in encounter.fixtures.found_traps
    return ShownTrap(
        name=trap.action.name,
        squares=sorted(trap.squares),
        state="spent" if is_spent else "found" if is_found else "hidden",
    )
