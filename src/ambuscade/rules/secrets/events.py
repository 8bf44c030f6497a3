"""What is found, sprung and read."""

from ambuscade.model.battlemap import Note, Trap
from ambuscade.model.creature import Creature
from ambuscade.model.events import Event
from ambuscade.model.rolls import Roll
from ambuscade.model.square import Square


class SecretFound(Event):
    """A trap, or else a secret door. `score` is passive unless it `was_rolled`. A find needs no `finder`."""

    finder: Creature | None
    at: Square
    dc: int
    trap: Trap | None = None
    score: int = 0
    was_rolled: bool = False


class SecretDoorUsed(Event):
    creature: Creature
    at: Square


class SearchesAround(Event):
    seeker: Creature
    roll: Roll


class NothingFound(Event):
    seeker: Creature


class TrapSprung(Event):
    trap: Trap
    victims: tuple[Creature, ...]


class TrapSet(Event):
    trap: Trap
    is_armed: bool


class NoteComesUp(Event):
    note: Note
