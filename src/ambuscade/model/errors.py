"""The ways in which Ambuscade says no. Each message is written for a game master."""

from collections.abc import Iterable
from difflib import get_close_matches


class AmbuscadeError(Exception):
    """Anything that is shown as a message, never as a traceback."""


class BadInput(AmbuscadeError):
    """A file or a value that cannot be used."""


class BadField(BadInput):
    """A bad value, with the path to it, so that a scene file can give the line."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class Refusal(AmbuscadeError):
    """A command that the rules do not allow. The reason may hold secrets, so only the GM reads it."""


class OpenRefusal(Refusal):
    """A refusal whose reason a player may read."""


class NotYours(OpenRefusal):
    """A seat asked for something that is not that seat's to do."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """ "did you mean `stealth`?", or nothing when no choice is close."""
    by_lower = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold()[:80], by_lower, n=1, cutoff=0.7)
    return f"did you mean `{by_lower[close[0]]}`?" if close else ""
