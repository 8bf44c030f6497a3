"""A condition or a spell, as it lies on a creature."""

from dataclasses import dataclass

from ambuscade.model.abilities import Ability
from ambuscade.model.action import Action
from ambuscade.model.effects import Edge, Effect
from ambuscade.model.records import cached_property
from ambuscade.model.words import slug


@dataclass(frozen=True)
class ActiveEffect:
    """A timed one ends at that `edge` of a turn of the place `anchor`, `turns` from now."""

    label: str
    anchor: str | None = None
    edge: Edge = "start"
    turns: int = 0
    in_rounds: bool = False
    save_dc: int | None = None
    save_ability: Ability | None = None
    source: int | None = None
    concentration: bool = False
    """It ends when its source stops concentrating."""
    origin: str = ""
    """The action or spell that brought it."""
    magical: bool = False
    rule: Effect | None = None
    """What that action says of it."""
    level: int = 1
    count: int = 0
    """The saves in a row that were passed against a poison, or the rounds that a rage has lasted."""
    is_casting: bool = False
    """It does nothing but time a spell that its bearer has cast."""
    repeats: Action | None = None
    """What its bearer may use again while it lasts."""

    @property
    def anchored_to(self) -> int | None:
        """The creature whose turns time it."""
        return int(self.anchor.partition(":")[0]) if self.anchor else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The ids that it answers to: its own, and those of the conditions that come with it."""
        if self.is_casting:
            return ()
        rule = self.rule
        others = (slug(rule.name), *(rule.gives.includes if rule.gives else ())) if rule else ()
        return tuple(dict.fromkeys((slug(self.label), *others)))
