"""Pathfinder's ranges and durations, which grow with the caster's level."""

import re

from ambuscade.content.spells.lasting import rounds_in

_TIME = re.compile(r"(?P<count>\d+(?:d\d+(?:\+\d+)?)?) (?P<unit>round|min|hour|day)[a-z]*\.?(?P<each>/level)?")
_RANGES = {"close": (25, 5, 2), "medium": (100, 10, 1), "long": (400, 40, 1)}
"""The feet, and how many more for every so many levels."""


def range_at(spell_range: str, level: int, is_doubled: bool) -> str:
    """`self`, `touch`, a number of feet, or `special`."""
    if spell_range in _RANGES:
        feet, more, every = _RANGES[spell_range]
        return f"{(feet + more * (level // every)) * (2 if is_doubled else 1)} ft"
    if spell_range == "personal":
        return "self"
    return spell_range if re.fullmatch(r"touch|[1-9]\d* ft", spell_range) else "special"


def range_in_words(spell_range: str) -> str:
    if spell_range not in _RANGES:
        return spell_range
    feet, more, every = _RANGES[spell_range]
    return f"{spell_range} ({feet} ft + {more} ft/{f'{every} levels' if every > 1 else 'level'})"


def rounds_at(duration: str, level: int) -> int | str | None:
    """The first time that a duration names, in rounds or as dice of them. None if it names none."""
    time = _TIME.search(duration)
    if not time:
        return None
    if "d" in time["count"]:
        return time["count"] if time["unit"] == "round" else None
    unit = "minute" if time["unit"] == "min" else time["unit"]
    return rounds_in(f"{int(time['count']) * (level if time['each'] else 1)} {unit}")
