"""Finding creatures by what was typed. A seat's names are the party's own, so a refusal gives nobody away."""

from collections.abc import Iterable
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


class _Meaning(NamedTuple):
    identities: tuple[int, ...]
    label: str
    is_group: bool = False


class _Index(NamedTuple):
    """By folded name. The `whole` names may be typed in part."""

    whole: dict[str, _Meaning]
    exact: dict[str, _Meaning]


class Names:
    def __init__(self, encounter: Encounter, *, as_party: bool) -> None:
        knowledge = encounter.knowledge
        self._creatures, self._as_party = encounter.creatures, as_party
        self.labels = {
            one.id: knowledge.labels[one.id] if as_party else one.name
            for one in encounter.creatures.values()
            if not as_party or one.id in knowledge.seen
        }

    # Most commands name nobody, so this is found when it is first needed.
    @cached_property
    def _index(self) -> _Index:
        everyone = () if self._as_party else self._creatures.values()
        sides = tuple([(one.id, one.side) for one in everyone])
        rooms = tuple([(one.id, one.group) for one in everyone if one.group and not one.is_dead])
        return _index_of(tuple(self.labels.items()), sides, rooms)

    def _match(self, meaning: _Meaning) -> Match:
        return Match(tuple(self._creatures[one] for one in meaning.identities), meaning.label, meaning.is_group)

    @classmethod
    def of(cls, encounter: Encounter, *, as_party: bool = False) -> "Names":
        return _names_in(encounter, as_party)

    def exactly(self, typed: str) -> Match | None:
        meaning = self._index.exact.get(folded(typed)) or self._index.exact.get(folded(typed.rstrip(",")))
        return self._match(meaning) if meaning else None

    def starting(self, typed: str) -> list[Match]:
        prefix = folded(typed.rstrip(","))
        return [self._match(one) for key, one in self._index.whole.items() if key.startswith(prefix)] if prefix else []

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
        several = (match.label for match in self._index.exact.values() if groups and match.is_group)
        return [*self.labels.values(), *several]


@cached(4)
def _names_in(encounter: Encounter, as_party: bool) -> Names:
    return Names(encounter, as_party=as_party)


_Named = tuple[tuple[int, str], ...]


@cached(8, by="value")
def _index_of(labels: _Named, sides: _Named, rooms: _Named) -> _Index:
    whole = _groups(sides) | {folded(label): _Meaning((identity,), label) for identity, label in labels}
    kinds = [(identity, split_number(label)[0]) for identity, label in labels]
    plurals = _groups((identity, f"{kind}s") for identity, kind in kinds)
    plurals = {name: meaning for name, meaning in plurals.items() if len(meaning.identities) > 1}
    spaced = _groups((identity, room.replace("-", " ")) for identity, room in rooms)
    return _Index(whole, spaced | _groups(rooms) | plurals | _groups(kinds) | whole)


def _groups(members: Iterable[tuple[int, str]]) -> dict[str, _Meaning]:
    groups: dict[str, list[int]] = {}
    for identity, name in members:
        groups.setdefault(name, []).append(identity)
    return {folded(name): _Meaning(tuple(identities), name, is_group=True) for name, identities in groups.items()}
