"""Figures that grow with a level: the caster's in Pathfinder, the slot's in 5e. An entry writes them in braces.

`{L|10}` is the level, capped at 10. `{L/3}` is a third of it, and `{10L}` ten times it.
`{(L-1)/2+1|5}` is 1, and 1 more for every two levels past the first, up to 5.
`{1,2@7,3@11}` is 1, then 2 from level 7, and 3 from level 11.
"""

import re

_GROWING = re.compile(
    r"\{(?P<times>\d*)(?:L|\(L(?P<shift>[+-]\d+)\))(?:/(?P<every>\d+))?(?P<base>[+-]\d+)?(?:\|(?P<most>\d+))?\}"
    r"(?P<die>d\d+)?"
)
_STEPPED = re.compile(r"\{(\d+)((?:,\d+@\d+)+)\}")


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
