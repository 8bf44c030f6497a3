"""What one roll sets off: a grab or a trip after a hit, a rend, a cleave, and the margin of a maneuver."""

from collections.abc import Iterator

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.reach import ADJACENT
from ambuscade.model.result import Row, RowOutcome
from ambuscade.model.uses import read_routines
from ambuscade.model.words import folded
from ambuscade.rules.areas.distance import feet_between, feet_to_strike
from ambuscade.rules.combat.behaviours import Sequel
from ambuscade.rules.combat.results.settling import HITS, armour_of, first_outcome
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rulesets.pf1 import maneuvers
from ambuscade.rulesets.pf1.defences import immunities_of

CLEAVE = "cleave"
_FALLS = (Effect(name="prone"),)


def sequels_of(encounter: Encounter, row: Row, first: RowOutcome) -> Iterator[Sequel]:
    source, target = encounter.creatures[row.source or 0], encounter.creatures[row.target]
    if not row.spared and (kind := maneuvers.kind_of(row.action)):
        yield from _by_the_margin(row, first, kind, source, target)
    if first not in (*HITS, "affected", "failed"):
        return
    actions = (
        *_free_maneuvers(encounter, row, source, target),
        *(_set_off(encounter, row, source) if row.attack else ()),
    )
    yield from (Sequel(action, target) for action in actions)
    if first == "critical":
        yield from (Sequel(action, target) for action in _after_a_critical(row, source))
    if CLEAVE in row.action.tags and (row.follows is None or source.has("great-cleave")):
        yield from _cleaving(encounter, row, source, target)


def _by_the_margin(row: Row, first: RowOutcome, kind: str, source: Creature, target: Creature) -> Iterator[Sequel]:
    made = row.attack
    margin = made.roll.total - (armour_of(row) or 0) if made and made.roll else 0
    if first not in HITS:
        if kind == "trip" and margin <= -10 and not row.ruled and maneuvers.FREE not in row.action.tags:
            yield Sequel(Action(name="Tripped in return", effects=_FALLS), source)
    elif kind == "bull-rush" and not maneuvers.is_too_large(source, kind, target):
        yield Sequel(Action(name="Driven back", push=5 + max(0, margin) // 5 * 5), target)
    elif kind == "overrun" and margin >= 5 and not maneuvers.is_too_large(source, kind, target):
        yield Sequel(Action(name="Knocked down", effects=_FALLS), target)


def _earlier_hits(encounter: Encounter, row: Row) -> list[Row]:
    """Its source's on the same target. A sequel stands straight after the row that set it off."""
    return [
        other
        for other in encounter.result.rows
        if (other.source, other.target) == (row.source, row.target)
        if (other.follows or other.number) < row.number and first_outcome(encounter, other) in HITS
    ]


def _free_maneuvers(encounter: Encounter, row: Row, source: Creature, target: Creature) -> Iterator[Action]:
    """None is tried on a target that is already down, or already held by an earlier blow."""
    for rider in (one for one in row.action.riders if one.maneuver):
        kind = rider.maneuver
        is_moot = (kind == "trip" and target.is_under("prone")) or any(
            maneuvers.kind_of(other.action) == kind for other in _earlier_hits(encounter, row)
        )
        is_safe = kind in immunities_of(encounter, target) or (kind == "trip" and target.height > 0)
        if not (is_moot or is_safe or maneuvers.is_too_large(source, kind, target, rider.up_to_size)):
            yield maneuvers.free_maneuver(encounter, source, row.action, rider, target)


def _set_off(encounter: Encounter, row: Row, source: Creature) -> Iterator[Action]:
    """The traits that come `after` so many hits, on the hit that makes up the number."""
    for trait in (one for one in source.sheet.actions if one.after):
        for use in (use for routine in read_routines(trait.after) for use in routine):
            names = {folded(name).removesuffix("s") for name in use.names}
            earlier = sum(_is_among(one.action, names) for one in _earlier_hits(encounter, row) if one is not row)
            if _is_among(row.action, names) and earlier + 1 == use.times:
                yield trait


def _is_among(action: Action, names: set[str]) -> bool:
    return folded(action.name).removesuffix("s") in names or ("grapple" in names and "grapple" in action.tags)


def _after_a_critical(row: Row, source: Creature) -> Iterator[Action]:
    if maneuvers.COUP in row.action.tags and row.damage:
        yield Action(name="Death blow", save="con", dc=10 + row.damage, kills=True)
    if source.has("bleeding-critical"):
        yield Action(name="Bleeding Critical", effects=(Effect(name="bleed", damage="2d6"),))
    elif source.has("staggering-critical"):
        effects = (Effect(name="staggered", rounds="1d4+1"), Effect(name="staggered", rounds="1", if_saved=True))
        yield Action(name="Staggering Critical", save="con", dc=10 + (source.sheet.bab or 0), effects=effects)
    elif source.has("sickening-critical"):
        yield Action(name="Sickening Critical", effects=(Effect(name="sickened", rounds="10"),))


def _cleaving(encounter: Encounter, row: Row, source: Creature, target: Creature) -> Iterator[Sequel]:
    """Into a foe within reach that is beside the last, and that it has not struck yet."""
    rows = encounter.result.rows
    struck = {one.target for one in rows if CLEAVE in one.action.tags and one.number <= row.number}
    for foe in encounter.opponents_of(source) if encounter.map and source.at else ():
        is_open = foe.at and foe.id not in struck and not (foe.is_fallen or is_hidden_from(encounter, foe, source))
        is_near = (feet_between(encounter, foe, target) or 0) <= ADJACENT
        if is_open and is_near and (feet_to_strike(encounter, source, foe) or 0) <= (row.action.span.melee or 0):
            yield Sequel(row.action, foe)
            return
