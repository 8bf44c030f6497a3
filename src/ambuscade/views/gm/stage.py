"""The controls above the map or the grid, which change with the phase."""

from typing import NamedTuple

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Phase
from ambuscade.model.words import quoted
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.buttons import (
    Offer,
    ambush_by,
    infiltration_line,
    other_proposals,
    pathfinder_starts,
    side_word,
    sides_of,
)

MOST_SIDES = 3


class Stage(NamedTuple):
    phase: Phase
    has_map: bool
    sides: tuple[tuple[str, str], ...] = ()
    """The sides that could sneak, each with its word in a command."""
    ambushes: tuple[Offer, ...] = ()
    pathfinder: tuple[Offer, ...] = ()
    signallers: tuple[str, ...] = ()
    infiltrate: str = ""
    """The line that begins Stealth Initiative, if it can begin."""
    proposals: tuple[Offer, ...] = ()
    sneaker: str = ""
    """Whose free Stealth check comes with `next`."""
    noisemaker: str = ""


def stage_of(encounter: Encounter, selected: Creature | None) -> Stage:
    stage = Stage(encounter.phase, encounter.map is not None)
    if encounter.in_combat:
        return stage
    current = encounter.current
    sneaker = current if current and is_infiltrating(encounter, current) and current.is_conscious else None
    noisemaker = selected or sneaker
    stage = stage._replace(noisemaker=noisemaker.name if noisemaker and not noisemaker.reserve else "")
    if rules_of(encounter).opening.observers_roll:
        return stage._replace(pathfinder=pathfinder_starts(selected) if len(sides_of(encounter)) > 1 else ())
    if encounter.infiltration:
        return stage._replace(
            ambushes=(Offer("Ambush", f"preview ambush {quoted(encounter.infiltration.side)}", "target"),),
            proposals=other_proposals(encounter),
            sneaker=sneaker.name if sneaker else "",
        )
    sides = sides_of(encounter)[:MOST_SIDES]
    hiding = [side for side in sides if any(one.stealth is not None for one in encounter.sides[side])]
    with_stragglers = [
        side for side in sides if any(one.marks.away and not one.marks.signalled for one in encounter.sides[side])
    ]
    return stage._replace(
        sides=tuple((side, side_word(encounter, side)) for side in sides),
        ambushes=tuple(ambush_by(encounter, side) for side in hiding),
        signallers=tuple(one.name for side in with_stragglers for one in encounter.sides[side] if not one.marks.away)
        or tuple(one.name for side in hiding for one in encounter.sides[side] if encounter.map),
        infiltrate=infiltration_line(encounter) * (PARTY in sides and len(sides) > 1 and set(hiding) <= {PARTY}),
    )
