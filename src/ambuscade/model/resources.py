"""What a creature has used up. It stays with a character from one encounter to the next, as wounds do."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Spent:
    """`uses` is by the name of the action, trait or innate spell, and `slots` by level."""

    uses: dict[str, int] = field(default_factory=dict)
    slots: dict[int, int] = field(default_factory=dict)
