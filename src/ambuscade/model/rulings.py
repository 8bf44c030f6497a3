"""What a command decided, and what it asks."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.abilities import Ability
from ambuscade.model.creature import Marks
from ambuscade.model.rolls import Roll, Supplied, Wanted
from ambuscade.model.square import Square

PromptKind = Literal[
    "concentration",
    "death-save",
    "stabilize",
    "save",
    "wake",
    "hide",
    "waive",
    "rage",
    "opportunity",
    "reaction",
    "smite",
    "inspiration",
    "reroll",
    "legendary-resistance",
]
SAVES: tuple[PromptKind, ...] = ("concentration", "death-save", "stabilize", "save")
QUESTIONS: tuple[PromptKind, ...] = ("wake", "hide", "waive", "rage")
OFFERS: tuple[PromptKind, ...] = ("reaction", "smite", "inspiration", "reroll", "legendary-resistance", "opportunity")
"""What a creature could do about a roll. A seat may answer its own."""


@dataclass(frozen=True)
class Prompt:
    """A question that does not hold up play. Saves are answered with `save`, and the rest with `yes` or `no`."""

    kind: PromptKind
    creature: int
    dc: int | None = None
    label: str = ""
    ability: Ability | None = None
    target: int | None = None
    at: Square | None = None
    """For an opportunity attack: who provoked it, and from where."""
    was_prone: bool = False
    """It was provoked by standing up, and comes before that."""
    ended_marks: Marks | None = None
    """For a failed signal that the GM may waive: the marks that it ended."""
    row: int | None = None
    """The row of the result that it is about."""
    source: int | None = None
    """Whose effect a save is against, or whose blow a reaction answers."""


@dataclass(frozen=True)
class Pending:
    """A command that waits for players' dice or, as a preview, for the GM's word. It runs again when they come.

    `made` keeps the product's own rolls for that run. The fields after it show how it stands so far.
    """

    line: str
    seat: str | None = None
    preview: bool = False
    wanted: tuple[Wanted, ...] = ()
    made: tuple[Supplied, ...] = ()
    rolls: tuple[Roll, ...] = ()
    findings: tuple[tuple[int, bool, str], ...] = ()
    """Whether each creature would be surprised, and why."""
    order: tuple[int, ...] = ()
