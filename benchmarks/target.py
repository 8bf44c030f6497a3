"""What every benchmark yields."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Target:
    """`found` is a ratio to the baseline, unless it has a `unit`. A quick answer that is wrong meets nothing."""

    title: str
    found: float
    bound: Literal["at most", "at least"]
    limit: float
    detail: str
    unit: str = "times"
    is_right: bool = True

    @property
    def is_met(self) -> bool:
        return self.is_right and (self.found <= self.limit if self.bound == "at most" else self.found >= self.limit)

    def __str__(self) -> str:
        figure = f"{self.found:,.{0 if self.found >= 100 else 2}f} {self.unit} ({self.bound} {self.limit:g})"
        wrong = "" if self.is_right else " THE ANSWERS DIFFER."
        missed = "" if self.is_met or wrong else f", missed by {abs(self.found / self.limit - 1):.0%}"
        return f"{'met' if self.is_met else 'MISSED':8}{self.title}: {figure}{missed}\n{'':8}  {self.detail}.{wrong}"


def compared(title: str, ours: float, base: float, limit: float) -> Target:
    """Two times in milliseconds, of which ours may be at most `limit` times the baseline's."""
    ours_shown, base_shown = (f"{taken:,.{2 if taken < 1 else 1 if taken < 100 else 0}f} ms" for taken in (ours, base))
    return Target(title, ours / base, "at most", limit, f"{ours_shown} against {base_shown}")
