"""What the rules report about real dice."""

from ambuscade.model.creature import Creature
from ambuscade.model.events import Event
from ambuscade.model.rolls import Supplied


class RollKept(Event):
    """`name` is the rule set's own for the check."""

    creature: Creature
    roll: Supplied
    name: str


class RollsForgotten(Event):
    pass


class Cancelled(Event):
    line: str
