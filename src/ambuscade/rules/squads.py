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
    """As few and as even as the size allows: 7 make 3, 2 and 2."""
    options = encounter.options
    most = {"squads": options.squad_size, "together": count, "separate": 1}[options.identical]
    squads = ceil(count / most)
    return [count // squads + (index < count % squads) for index in range(squads)]


def _divided(encounter: Encounter, members: list[Creature]) -> list[list[Creature]]:
    squads, left = [], list(members)
    for size in squad_sizes(encounter, len(members)):
        if 1 < size < len(left):
            left = _huddled(left)
        squads.append(sorted(left[:size], key=lambda member: member.id))
        left = left[size:]
    return squads


def _huddled(members: list[Creature]) -> list[Creature]:
    """On a map, the outermost member and those nearest to it come first, so that no straggler is left over."""
    squares = {member.id: member.at for member in members if member.at}
    if len(squares) < len(members):
        return members
    middle = [sum(axis) / len(squares) for axis in zip(*squares.values(), strict=True)]
    outermost = max(squares.values(), key=lambda square: dist(square, middle))
    return sorted(members, key=lambda member: dist(squares[member.id], outermost))
