"""A command changes little, and eight screens are drawn after it. These keep a view from being worked out twice."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from ambuscade.model.cache import cached
from ambuscade.model.encounter import Encounter

T = TypeVar("T")


def once(view: Callable[[Encounter], T]) -> Callable[[Encounter], T]:
    """For a view that follows from the encounter alone, and that several screens ask for."""

    return cached(2)(view)


class Latest(Generic[T]):
    """The last answer for each key, such as a creature's id. The rules keep what they leave alone, so it is quick."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, T]] = {}

    def get(self, key: Hashable, basis: object, make: Callable[..., T], *arguments: Any) -> T:
        """`make(*arguments)`, unless `basis`, which must hold all that the answer depends on, is as it was."""
        kept = self._kept.get(key)
        answer = kept[1] if kept and kept[0] == basis else make(*arguments)
        # The newer basis is kept, since the next one will hold the very same objects.
        self._kept[key] = basis, answer
        return answer


def rules_in_force(encounter: Encounter) -> tuple[object, ...]:
    """What a creature's looks depend on, beside the creature itself."""
    sneakers = encounter.infiltration and encounter.infiltration.side
    return encounter.rules, encounter.options, encounter.features, encounter.phase, sneakers
