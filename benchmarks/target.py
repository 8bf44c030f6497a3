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
        return f"{'met' if self.is_met else 'MISSED':8}{self.title}: {figure}\n{'':8}  {self.detail}.{wrong}"
