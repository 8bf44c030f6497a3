"""Whom a creature is aiming at. Unless the GM has picked one, that is worked out afresh after every step."""

from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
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
    ground, ranked, is_outside = ground_under(encounter), [], encounter.is_outside(creature)
    body = ground.body(creature, creature.at) if ground and creature.at else None
    in_sight = ground.sight_from(body.at).item if ground and body else None
    for other in encounter.living:
        if other.id == creature.id or (other.id != picked and encounter.is_outside(other) != is_outside):
            continue
        feet, obstacle = 0, "hidden" if creature.id in encounter.detection.hidden_from(other.id) else ""
        if ground and body and in_sight and (at := other.at):
            feet = ground.feet_apart(body, ground.body(other, at))
            obstacle = obstacle if in_sight(at.y, at.x) else "no sight"
        ranked.append(
            (not creature.opposes(other), other.is_fallen, bool(obstacle), feet, other.id, other.name, obstacle)
        )
    return tuple(
        _target(identity, name, obstacle, feet)
        for rank, (_, _, _, feet, identity, name, obstacle) in enumerate(sorted(ranked))
        if rank < MOST_TARGETS or identity == picked
    )


def _target(identity: int, name: str, obstacle: str, feet: int) -> Target:
    return Target(identity, name, f"{obstacle}, {feet} ft" if obstacle and feet else f"{feet} ft" if feet else obstacle)
