"""Who notices whom, and why: one grid for each side that is hiding."""

from math import isfinite
from typing import NamedTuple

from ambuscade.model.creature import PARTY, Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.detection.hidden import is_infiltrating, rolls_as_group, verdict
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.openings.fight import StartFight
from ambuscade.rules.openings.surprise import finding_for
from ambuscade.views.gm.buttons import has_opening, likely_to_sneak, sides_of
from ambuscade.wording import words

MOST_SNEAKERS = 12
MOST_OBSERVERS = 60


class Cell(NamedTuple):
    """`need` is the Stealth total that it would take, where a total can decide."""

    sneaker: str
    hidden: bool
    is_trying: bool
    reason: str
    need: int | None
    has_line: bool


class Observer(NamedTuple):
    name: str
    passive: int
    awareness: Awareness | None
    surprised: bool | None
    reason: str
    cells: tuple[Cell, ...]


class Grid(NamedTuple):
    side: str
    sneakers: tuple[tuple[str, int | None, int], ...]
    """Each name with its standing total and its modifier."""
    observers: tuple[Observer, ...]
    left_out: int
    is_group_check: bool


def grids_of(encounter: Encounter) -> tuple[Grid, ...]:
    """Before anyone hides, the likely sneakers' grid shows what it would take. In a fight, no hiding means no grid."""
    sides = [side for side in sides_of(encounter) if any(_hides(encounter, one) for one in encounter.sides[side])]
    by_stealth = has_opening(encounter, StartFight)
    if not sides and by_stealth and not encounter.in_combat and PARTY in encounter.sides:
        sides = [likely_to_sneak(encounter)]
    return tuple(grid for side in sides if (grid := _grid(encounter, side)).observers)


def _hides(encounter: Encounter, creature: Creature) -> bool:
    if encounter.in_combat:
        return bool(encounter.detection.hidden_from(creature.id))
    return creature.stealth is not None or is_infiltrating(encounter, creature)


def _grid(encounter: Encounter, side: str) -> Grid:
    members = [
        one for one in encounter.sides[side] if not encounter.in_combat or encounter.detection.hidden_from(one.id)
    ]
    opponents = encounter.foes_of(members[0])
    sneakers, observers = members[:MOST_SNEAKERS], opponents[:MOST_OBSERVERS]
    return Grid(
        side,
        tuple((one.name, one.stealth, one.sheet.stealth) for one in sneakers),
        tuple(_observer(encounter, observer, sneakers) for observer in observers),
        len(members) - len(sneakers) + len(opponents) - len(observers),
        len([one for one in members if one.stealth is not None and rolls_as_group(encounter, one)]) > 1,
    )


def _observer(encounter: Encounter, observer: Creature, sneakers: list[Creature]) -> Observer:
    by_stealth = has_opening(encounter, StartFight) and encounter.is_exploring
    foretold = by_stealth and any(one.stealth is not None for one in sneakers)
    surprised, reason = finding_for(encounter, observer, encounter.opponents_of(observer)) if foretold else (None, "")
    awareness = observer.awareness if encounter.in_stealth_initiative else None
    cells = tuple(_cell(encounter, sneaker, observer) for sneaker in sneakers)
    return Observer(observer.name, observer.sheet.passive_perception, awareness, surprised, words(reason), cells)


def _cell(encounter: Encounter, sneaker: Creature, observer: Creature) -> Cell:
    hidden, why = verdict(encounter, sneaker, observer)
    reason = words(why)
    dc = stealth_dc(encounter, observer, sneaker)
    is_trying = _hides(encounter, sneaker) or hidden
    if not is_trying and encounter.is_exploring:
        reason = f"{reason}; {'it would have to beat' if isfinite(dc.need) else 'it is'} {words(dc.reason)}"
    need = int(dc.need) if isfinite(dc.need) and not encounter.in_combat else None
    return Cell(sneaker.name, hidden, is_trying, reason, need, exposure(encounter, observer, sneaker).line)
