"""What the GM is told about the party's knowledge."""

from ambuscade.model.creature import Creature
from ambuscade.model.events import Event


class KnownByOtherNumbers(Event):
    """Each creature, with the players' name for it."""

    labels: list[tuple[Creature, str]]


class Renumbered(Event):
    """Each creature as it was, with its new name."""

    names: list[tuple[Creature, str]]
