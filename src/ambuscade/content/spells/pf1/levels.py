"""Figures that grow with the caster's level. core.ini writes them in braces, with any cap after a bar.

`{L|10}` is the level up to 10, `{L/3}` a third of it, `{10L}` ten times it, and `{(L-1)/2+1|5}` magic missile's count.
`{1,2@7,3@11}` is 1, then 2 from level 7, and 3 from level 11.
"""

import re

from ambuscade.content.spells.lasting import rounds_in

_GROWING = re.compile(
    r"\{(?P<times>\d*)(?:L|\(L(?P<shift>[+-]\d+)\))(?:/(?P<every>\d+))?(?P<base>[+-]\d+)?(?:\|(?P<most>\d+))?\}"
    r"(?P<die>d\d+)?"
)
_STEPPED = re.compile(r"\{(\d+)((?:,\d+@\d+)+)\}")
_TIME = re.compile(r"(?P<count>\d+(?:d\d+(?:\+\d+)?)?) (?P<unit>round|min|hour|day)[a-z]*\.?(?P<each>/level)?")
_RANGES = {"close": (25, 5, 2), "medium": (100, 10, 1), "long": (400, 40, 1)}
"""The feet, and how many more for every so many levels."""


def at_level(text: str, level: int) -> str:
    """With each figure worked out. None is less than 1."""

    def worked_out(figure: re.Match[str]) -> str:
        steps = max(0, level + int(figure["shift"] or 0)) // int(figure["every"] or 1)
        total = int(figure["times"] or 1) * steps + int(figure["base"] or 0)
        return f"{max(1, min(total, int(figure['most'] or total)))}{figure['die'] or ''}"

    def reached(figure: re.Match[str]) -> str:
        return [figure[1], *(amount for amount, start in _steps(figure) if level >= start)][-1]

    return _STEPPED.sub(reached, _GROWING.sub(worked_out, text))


def _steps(figure: re.Match[str]) -> list[tuple[str, int]]:
    return [(amount, int(start)) for amount, start in re.findall(r"(\d+)@(\d+)", figure[2])]


def in_words(text: str) -> str:
    """`{L|10}d6` becomes `1d6/level (max 10d6)`."""

    def worded(figure: re.Match[str]) -> str:
        die, shift = figure["die"] or "", int(figure["shift"] or 0)
        each = f"{figure['times'] or 1}{die}" + (f" per {figure['every']} levels" if figure["every"] else "/level")
        sign = "+" * text[: figure.start()].endswith("+")
        base = int(figure["base"] or 0)
        each = f"{base}{die} + {each}" if base > 0 else f"{each} less {-base}{die}" if base else each
        past = f" past {-shift}" if shift < 0 else ", rounded up" * (shift > 0)
        return each + past + (f" (max {sign}{figure['most']}{die})" if figure["most"] else "")

    def stepped(figure: re.Match[str]) -> str:
        return f"{figure[1]} ({', '.join(f'{amount} from level {start}' for amount, start in _steps(figure))})"

    return _STEPPED.sub(stepped, _GROWING.sub(worded, text))


def range_at(spell_range: str, level: int) -> str:
    """`self`, `touch`, a number of feet, or `special`."""
    if spell_range in _RANGES:
        feet, more, every = _RANGES[spell_range]
        return f"{feet + more * (level // every)} ft"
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
