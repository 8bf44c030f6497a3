"""Who has noticed whom, once turns are being taken. Before that, the Stealth totals decide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ambuscade.model.records import cached_property

_NOBODY: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Detection:
    """`noticed[observer][target]` holds the pairs that have been settled.

    Any other pair is hidden if the target is a sneaker in Stealth Initiative, and otherwise noticed.
    """

    noticed: dict[int, dict[int, bool]] = field(default_factory=dict)

    def of(self, observer: int, target: int) -> bool | None:
        row = self.noticed.get(observer)
        return row.get(target) if row else None

    def located_by(self, observer: int) -> frozenset[int]:
        row = self.noticed.get(observer)
        return frozenset(target for target, noticed in row.items() if noticed) if row else _NOBODY

    def hidden_from(self, target: int) -> frozenset[int]:
        return self.hiders.get(target, _NOBODY)

    @cached_property
    def hiders(self) -> dict[int, frozenset[int]]:
        """For each creature that is settled as hidden, whom it is hidden from."""
        found: dict[int, set[int]] = {}
        for observer, row in self.noticed.items():
            for target in (target for target, noticed in row.items() if not noticed):
                found.setdefault(target, set()).add(observer)
        return {target: frozenset(observers) for target, observers in found.items()}

    def settled(self, observers: Iterable[int], target: int, *, noticed: bool) -> "Detection":
        rows = {one: self.noticed.get(one, {}) | {target: noticed} for one in observers}
        return Detection(self.noticed | rows) if rows else self

    def without(self, drops: Callable[[int, int, bool], bool]) -> "Detection":
        """`drops` is given each observer, target and whether it is noticed."""
        rows = {
            observer: {target: noticed for target, noticed in row.items() if not drops(observer, target, noticed)}
            for observer, row in self.noticed.items()
        }
        kept = {observer: row for observer, row in rows.items() if row}
        return self if kept == self.noticed else Detection(kept)
