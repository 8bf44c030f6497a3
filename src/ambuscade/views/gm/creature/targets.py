"""Whom a creature is aiming at. Unless the GM has picked one, that is worked out afresh after every step."""

from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import ground_under

MOST_TARGETS = 100


class Target(NamedTuple):
    id: int
    name: str
    note: str


class TargetPick(NamedTuple):
    """`targets` has the likeliest first. `edge` is the GM's own word on the next attack.

    Several that are `selected` are the targets of an area, in place of the one.
    """

    targets: tuple[Target, ...] = ()
    target: Creature | None = None
    edge: Edge | None = None
    selected: tuple[Creature, ...] = ()


def takes_turns(encounter: Encounter, creature: Creature) -> bool:
    """A watcher's turn is its proposal."""
    return encounter.in_combat or is_infiltrating(encounter, creature)


def pick_target(
    encounter: Encounter, creature: Creature, picked: int | None = None, edge: Edge | None = None
) -> TargetPick:
    if not takes_turns(encounter, creature) or creature.reserve or not creature.is_conscious:
        return TargetPick()
    targets = targets_for(encounter, creature, picked)
    chosen = next((one for one in targets if one.id == picked), targets[0] if targets else None)
    return TargetPick(targets, encounter.creatures[chosen.id] if chosen else None, edge)


def targets_for(encounter: Encounter, creature: Creature, picked: int | None = None) -> tuple[Target, ...]:
    """Opponents that are standing and in its sight come first, the nearest at the top."""
    ground, ranked = ground_under(encounter), []
    for other in encounter.living:
        if other.id == creature.id or (
            other.id != picked and encounter.is_outside(other) != encounter.is_outside(creature)
        ):
            continue
        feet = (ground and feet_between(encounter, creature, other)) or 0
        is_walled_off = ground and creature.at and other.at and not ground.sees(creature.at, other.at)
        is_hidden = encounter.detection.of(creature.id, other.id) is False
        obstacle = "no sight" if is_walled_off else "hidden" if is_hidden else ""
        ranked.append((not creature.opposes(other), other.is_fallen, bool(obstacle), feet, other.id, obstacle))
    return tuple(
        Target(
            identity, encounter.creatures[identity].name, ", ".join(filter(None, (obstacle, f"{feet} ft" * bool(feet))))
        )
        for rank, (*_, feet, identity, obstacle) in enumerate(sorted(ranked))
        if rank < MOST_TARGETS or identity == picked
    )
