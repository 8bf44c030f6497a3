"""The odds in words, the same in the terminal and on the GM's screen."""

from fractions import Fraction

from ambuscade.analysis.estimate import Estimate
from ambuscade.analysis.surprise import Odds
from ambuscade.model.words import split_number

ROLLING = {"together": "as one", "squads": "in squads", "separate": "singly"}


def percent(chance: float | Fraction) -> str:
    """Only what is certain is rounded to 0% or 100%."""
    whole = round(100 * chance)
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 > 100 * chance else f"{whole}%"


def interval(chance: Estimate) -> str:
    return f"{100 * chance.low:.1f} to {100 * chance.high:.1f}%"


def margin(*figures: Estimate) -> float:
    """The furthest that any of these may be off."""
    return max(max(figure.high - figure.value, figure.value - figure.low) for figure in figures)


def by_kind(odds: Odds) -> list[tuple[str, Fraction]]:
    """Each opponent's chance, with numbered creatures that share one on a single line: "Goblin ×4"."""
    alike: dict[tuple[str, Fraction], list[str]] = {}
    for name, chance in odds.surprised.items():
        alike.setdefault((split_number(name)[0], chance), []).append(name)
    return [(f"{kind} ×{len(names)}" if names[1:] else names[0], chance) for (kind, chance), names in alike.items()]
