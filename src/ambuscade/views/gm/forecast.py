"""What a line would do, shown while it is being typed."""

from random import Random
from typing import NamedTuple

from ambuscade import commands
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import AmbuscadeError
from ambuscade.model.words import listed

MOST_LINES = 6


class Forecast(NamedTuple):
    lines: tuple[str, ...]
    is_refused: bool = False


class _TrialDice:
    """Dice of the trial's own, so that it neither uses up nor shows the table's."""

    def __init__(self) -> None:
        self._random = Random(0)
        self.were_rolled = False

    def randint(self, least: int, most: int, /) -> int:
        self.were_rolled = True
        return self._random.randint(least, most)


def forecast_of(encounter: Encounter, line: str, bestiary: Bestiary) -> Forecast:
    """The rulings that the line would bring or, where dice decide them, only whom it would touch."""
    if line.strip().casefold() in ("undo", "redo"):
        return Forecast(())
    dice = _TrialDice()
    try:
        outcome = commands.run(encounter, line, dice, bestiary)
    except AmbuscadeError as error:
        return Forecast((str(error),), is_refused=True)
    if dice.were_rolled:
        touched = [one.name for one in outcome.encounter.creatures.values() if one != encounter.creatures.get(one.id)]
        return Forecast((f"The dice decide, for {listed(touched, most=12)}." if touched else "The dice decide.",))
    more = len(outcome.rulings) - MOST_LINES
    return Forecast((*outcome.rulings[:MOST_LINES], *[f"And {more} more."] * (more > 0)))
