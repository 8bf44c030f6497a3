"""What a rest restores is the rule set's to say."""

from typing import Protocol

from ambuscade.model.creature import Creature
from ambuscade.model.setting import RestKind
from ambuscade.rules.step import Step


class Resting(Protocol):
    @property
    def has_hit_dice(self) -> bool: ...

    @property
    def least_from_a_hit_die(self) -> int: ...

    def recover(self, step: Step, creature: Creature, kind: RestKind) -> None:
        """Gives a living member of the party all that a finished rest gives."""
