"""Which identical creatures share one initiative roll."""

from math import ceil, dist

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter


def squads_of(encounter: Encounter, creatures: list[Creature]) -> list[list[Creature]]:
    """A squad of which only some roll with disadvantage for surprise splits in two."""
    entries: dict[tuple[int, str], list[Creature]] = {}
    for creature in creatures:
        entries.setdefault((creature.entry or -creature.id, creature.side), []).append(creature)
    return [
        part
        for members in entries.values()
        for squad in _divided(encounter, members)
        for slowed in (False, True)
        if (part := [member for member in squad if (member.surprise == "initiative") == slowed])
    ]


def squad_sizes(encounter: Encounter, count: int) -> list[int]:
    """The fewest squads that will do, with sizes that differ by one at most."""
    options = encounter.options
    most = {"squads": options.squad_size, "together": count, "separate": 1}[options.identical]
    squads = ceil(count / most)
    return [count // squads + (index < count % squads) for index in range(squads)]


def _divided(encounter: Encounter, members: list[Creature]) -> list[list[Creature]]:
    squads, left, sizes = [], list(members), squad_sizes(encounter, len(members))
    by_nearness = sizes[0] > 1 and all(member.at for member in members)
    while sizes:
        size = sizes[0]
        if by_nearness and len(sizes) > 1:
            left, size = _huddled(left, set(sizes))
        sizes.remove(size)
        squads.append(sorted(left[:size], key=lambda member: member.id))
        left = left[size:]
    return squads


def _huddled(members: list[Creature], sizes: set[int]) -> tuple[list[Creature], int]:
    """The outermost member and those nearest to it come first, with the size that ends at the widest gap."""
    squares = {member.id: member.at for member in members if member.at}
    middle = [sum(axis) / len(squares) for axis in zip(*squares.values(), strict=True)]
    outermost = max(squares.values(), key=lambda square: dist(square, middle))
    feet = {identity: dist(square, outermost) for identity, square in squares.items()}
    nearest = sorted(members, key=lambda member: feet[member.id])
    return nearest, max(sizes, key=lambda size: (feet[nearest[size].id] - feet[nearest[size - 1].id], size))
