"""How often an action can be used, and the other actions that it is made of."""

import re
from typing import Literal, NamedTuple

from ambuscade.model.cache import cached

Period = Literal["turn", "round", "short-rest", "long-rest", "recharge"]

_PERIODS: dict[str, Period] = {
    "turn": "turn",
    "round": "round",
    "short": "short-rest",
    "rest": "short-rest",
    "long": "long-rest",
    "hour": "short-rest",
    **dict.fromkeys(("day", "week", "month", "year"), "long-rest"),
}
_OUTSIDE_BRACKETS = r"(?![^(]*\))"
_USE = re.compile(r"(?:(\d{1,2}) )?(.*?)(?: \(level (\d)\))?")


class Limit(NamedTuple):
    """`recharge` is the lowest face of a d6 that brings it back. Otherwise it is back after so many `rounds`."""

    times: int
    per: Period
    recharge: int | None = None
    rounds: str = ""


class Use(NamedTuple):
    """One step of a Multiattack. `names` are actions or spells to choose from, the usual one first."""

    names: tuple[str, ...]
    times: int = 1
    level: int | None = None


Routine = tuple[Use, ...]


@cached(256, by="value")
def read_limit(text: str) -> Limit | None:
    """Reads `Recharge 5-6`, `1d4 rounds`, `3/Day`, `2/Short Rest` and `Recharges after a Short or Long Rest`."""
    words = text.casefold()
    if rolled := re.search(r"recharges? (?:on )?([1-6])", words):
        return Limit(1, "recharge", int(rolled[1]))
    if counted := re.search(r"(\d+) ?(?:/|per |a )\s*(turn|round|short|rest|long|hour|day|week|month|year)", words):
        return Limit(int(counted[1]), _PERIODS[counted[2]])
    if waited := re.search(r"\b([1-9]\d{0,2}(?:d[1-9]\d?(?:\+\d)?)?) rounds\b(?! ?/| per| a )", words):
        return Limit(1, "recharge", rounds=waited[1])
    if rested := re.search(r"recharges? after an? (short|long)", words):
        return Limit(1, _PERIODS[rested[1]])
    return None


@cached(1024, by="value")
def read_routines(text: str) -> tuple[Routine, ...]:
    """Reads `Bite + 2 Claw`. A `/` is a choice for one step, and a `|` begins another whole routine."""
    return tuple(tuple(map(_use, _split(routine, r"\+(?!\d)"))) for routine in _split(text, r"\|"))


def _split(text: str, mark: str) -> list[str]:
    return [piece.strip() for piece in re.split(mark + _OUTSIDE_BRACKETS, text) if piece.strip()]


def _use(text: str) -> Use:
    step = _USE.fullmatch(text)
    assert step
    return Use(tuple(_split(step[2], "/")) or (text,), int(step[1] or 1), int(step[3]) if step[3] else None)
