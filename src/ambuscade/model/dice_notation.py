"""Dice in everyday notation: `2d6+3`, `2d20kh1`, `d8 - 1`."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from ambuscade.model import limits
from ambuscade.model.cache import cached
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.rolls import Dice

_TERM = re.compile(r"([+-])(?:(\d{0,4})d(\d{1,5}|%)(?:k([hl]?)(\d{1,4}))?|(\d{1,7}))", re.ASCII)


class Handful(NamedTuple):
    sign: int
    dice: int
    sides: int
    keep: int
    """How many are kept: the highest, or if it is negative the lowest."""


class Formula(NamedTuple):
    text: str
    handfuls: tuple[Handful, ...]
    bonus: int

    @property
    def average(self) -> float:
        """Exact, unless only some of the dice are kept."""
        return self.bonus + sum(one.sign * abs(one.keep) * (one.sides + 1) / 2 for one in self.handfuls)


class Throw(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()


@cached(4096, by="value")
def formula(text: str) -> Formula:
    # Spaces may stand only beside a sign: `5 3` is a slip, and never 53.
    plain = re.sub(r" ?([+-]) ?", r"\1", " ".join(text.casefold().replace("−", "-").split()))
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    if _TERM.sub("", signed) or len(signed) > 200:
        raise OpenRefusal(f"`{text[:40]}` is neither a number nor dice. Write something like 7 or 2d6+3.")
    handfuls, bonus = [], 0
    for mark, count, sides, end, keep, number in _TERM.findall(signed):
        sign, dice = -1 if mark == "-" else 1, int(count or 1)
        if number:
            bonus += sign * int(number)
        else:
            kept = min(int(keep or dice), dice) * (-1 if end == "l" else 1)
            handfuls.append(Handful(sign, dice, 100 if sides == "%" else int(sides), kept))
    if sum(one.dice for one in handfuls) > limits.DICE or not all(
        0 < one.sides <= limits.DIE_SIDES for one in handfuls
    ):
        raise OpenRefusal(f"Roll {limits.DICE} dice at most, of 1 to {limits.DIE_SIDES} sides.")
    if abs(bonus) > limits.NUMBER:
        raise OpenRefusal(f"{bonus} is too large: the limit is {limits.NUMBER}.")
    return Formula(plain, tuple(handfuls), bonus)


def _checked(value: Any) -> str:
    try:
        return formula(str(value)).text if value != "" else ""
    except OpenRefusal as refusal:
        raise ValueError(str(refusal)) from None


DiceText = Annotated[str, BeforeValidator(_checked)]
"""A field that holds dice, a number, or nothing."""


def throw(dice: Dice, what: Formula) -> Throw:
    total, shown = what.bonus, []
    for handful in what.handfuls:
        faces = [dice.randint(1, handful.sides) for _ in range(handful.dice)]
        total += handful.sign * sum(sorted(faces, reverse=handful.keep > 0)[: abs(handful.keep)])
        shown += faces
    return Throw(total, tuple(shown))


def dice_only(text: str) -> str:
    """`2d6+1d4`, of `2d6+3+1d4`."""
    signed = "+" + formula(text).text.removeprefix("+") if text[0] != "-" else formula(text).text
    return "".join(term[0] for term in _TERM.finditer(signed) if not term[6]).removeprefix("+")


def summed(*texts: str) -> str:
    """Several formulas as one."""
    return "+".join(filter(None, texts)).replace("+-", "-")
