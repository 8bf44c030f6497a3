"""Which identical creatures share one initiative roll."""

from math import ceil, dist

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.dice.checks import next_supplied
from ambuscade.rules.ruleset import rules_of


def squads_of(encounter: Encounter, creatures: list[Creature]) -> list[list[Creature]]:
    """A squad that the GM chose stays whole. Any squad splits where only some are surprised or hidden."""
    chosen: dict[int, list[Creature]] = {}
    entries: dict[tuple[int, str], list[Creature]] = {}
    for creature in creatures:
        if creature.marks.squad:
            chosen.setdefault(creature.marks.squad, []).append(creature)
        else:
            entries.setdefault((creature.entry or -creature.id, creature.side), []).append(creature)
    squads = [*(squad for members in entries.values() for squad in _divided(encounter, members)), *chosen.values()]
    return [part for squad in squads for part in _on_the_same_terms(encounter, squad)]


def _on_the_same_terms(encounter: Encounter, squad: list[Creature]) -> list[list[Creature]]:
    parts: dict[tuple[bool, bool], list[Creature]] = {}
    for member in squad:
        is_slowed = encounter.part_of(member).surprise == "initiative"
        parts.setdefault((is_slowed, has_hidden_initiative(encounter, member)), []).append(member)
    return [parts[terms] for terms in sorted(parts)]


def has_hidden_initiative(encounter: Encounter, creature: Creature) -> bool:
    """Whether it rolls with advantage for being hidden from every opponent."""
    if not (rules_of(encounter).hiding.gives_initiative_advantage and encounter.in_combat) or creature.marks.away:
        return False
    opponents = encounter.foes_of(creature)
    return bool(opponents) and all(is_hidden_from(encounter, creature, opponent) for opponent in opponents)


def by_supplied_rolls(encounter: Encounter, squad: list[Creature]) -> list[list[Creature]]:
    """Members that were given different rolls keep their own. Those given none go with the first."""
    parts: dict[object, list[Creature]] = {}
    rolls = [(member, next_supplied(encounter, member, "initiative")) for member in squad]
    first = next((roll for _, roll in rolls if roll), None)
    for member, own in rolls:
        roll = own or first
        parts.setdefault(roll and (roll.total, roll.faces), []).append(member)
    return list(parts.values())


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
