"""Finding creatures by what was typed. A seat's names are the party's own, so a refusal gives nobody away."""

from functools import cached_property
from typing import NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import did_you_mean
from ambuscade.model.words import folded, listed, split_number


class Match(NamedTuple):
    creatures: tuple[Creature, ...]
    label: str
    is_group: bool = False


class Names:
    def __init__(self, encounter: Encounter, *, as_party: bool) -> None:
        knowledge = encounter.knowledge
        self._creatures, self._as_party = encounter.creatures, as_party
        self.labels = {
            one.id: knowledge.labels[one.id] if as_party else one.name
            for one in encounter.creatures.values()
            if not as_party or one.id in knowledge.seen
        }

    # Most commands name nobody, so these are built when they are first needed.
    @cached_property
    def _whole(self) -> dict[str, Match]:
        sides: dict[str, list[Creature]] = {}
        for creature in () if self._as_party else self._creatures.values():
            sides.setdefault(creature.side, []).append(creature)
        singles = {folded(label): Match((self._creatures[one],), label) for one, label in self.labels.items()}
        return _groups(sides) | singles

    @cached_property
    def _exact(self) -> dict[str, Match]:
        kinds: dict[str, list[Creature]] = {}
        for identity, label in self.labels.items():
            kinds.setdefault(split_number(label)[0], []).append(self._creatures[identity])
        plurals = {f"{kind}s": members for kind, members in kinds.items() if len(members) > 1}
        rooms: dict[str, list[Creature]] = {}
        for creature in () if self._as_party else self._creatures.values():
            if creature.group and not creature.is_dead:
                rooms.setdefault(creature.group, []).append(creature)
        spaced = {name.replace("-", " "): members for name, members in rooms.items()}
        return _groups(spaced) | _groups(rooms) | _groups(plurals) | _groups(kinds) | self._whole

    @classmethod
    def of(cls, encounter: Encounter, *, as_party: bool = False) -> "Names":
        return _names_in(encounter, as_party)

    def exactly(self, typed: str) -> Match | None:
        return self._exact.get(folded(typed)) or self._exact.get(folded(typed.rstrip(",")))

    def starting(self, typed: str) -> list[Match]:
        prefix = folded(typed.rstrip(","))
        return [match for key, match in self._whole.items() if key.startswith(prefix)] if prefix else []

    def find(self, typed: str) -> Match | None:
        if match := self.exactly(typed):
            return match
        candidates = self.starting(typed)
        return candidates[0] if len(candidates) == 1 else None

    def why_not(self, typed: str) -> str:
        if candidates := self.starting(typed):
            return f"`{typed[:80]}` could be {listed((match.label for match in candidates), 'or')}."
        advice = did_you_mean(typed, self.labels.values())
        if advice:
            return f"Nobody here is called `{typed[:80]}`; {advice}"
        here = f" Try {listed(self.labels.values(), 'or')}." if self.labels else ""
        return f"Nobody here is called `{typed[:80]}`.{here}"

    def why_not_one(self, match: Match) -> str:
        members = (self.labels[creature.id] for creature in match.creatures)
        return f"`{match.label}` could be {listed(members, 'or')}. Name one."

    def choices(self, *, groups: bool) -> list[str]:
        """Creatures in the scene's order, and then the groups."""
        several = (match.label for match in self._exact.values() if groups and match.is_group)
        return [*self.labels.values(), *several]


@cached(4)
def _names_in(encounter: Encounter, as_party: bool) -> Names:
    return Names(encounter, as_party=as_party)


def _groups(members: dict[str, list[Creature]]) -> dict[str, Match]:
    return {folded(name): Match(tuple(creatures), name, is_group=True) for name, creatures in members.items()}
