"""A button, and the one way from a move to its button: it is there only if the rules allow the move."""

from typing import NamedTuple

from ambuscade.commands import line_of
from ambuscade.model.creature import NEUTRAL, PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import quoted
from ambuscade.rules.moves import Move, why_not
from ambuscade.rules.ruleset import rules_of
from ambuscade.wording import refusal_words


class Button(NamedTuple):
    """It sends a `line` and `then` another, or has the map `aim` one, or goes to a `page`, or changes the screen.

    `tell` is that change, as JSON. One that does none of these cannot be pressed now, and its `note` says why.
    """

    label: str
    line: str
    symbol: str = ""
    note: str = ""
    key: str = ""
    page: str = ""
    then: str = ""
    aim: str = ""
    tell: str = ""
    tool: str = ""
    """A tool of the map that it takes up."""


def button_for(
    encounter: Encounter, move: Move, label: str, symbol: str = "", note: str = "", key: str = "", preview: bool = False
) -> Button:
    """With the refusal as its note, if the move is not legal."""
    if refusal := why_not(encounter, move):
        return Button(label, "", symbol, refusal_words(refusal), key)
    return Button(label, "preview " * preview + line_of(move), symbol, note, key)


def usable(*buttons: Button) -> tuple[Button, ...]:
    return tuple(button for button in buttons if button.line)


def likely_to_sneak(encounter: Encounter) -> str:
    """The side that is hiding, or else one that has planned an ambush. The party's plan is only kept from before."""
    sides, planners = sides_of(encounter), {encounter.creatures[identity].side for identity in encounter.plan}
    hiding = [side for side in sides if any(one.sneak for one in encounter.sides[side])]
    planned = [side for side in sides if side in planners and side != PARTY]
    return (*hiding, *planned, *sides, PARTY)[0]


def has_opening(encounter: Encounter, kind: type[Move]) -> bool:
    """Whether the rule set has this way to begin a fight, or to prepare for one."""
    return kind in rules_of(encounter).opening.moves


def sides_of(encounter: Encounter) -> list[str]:
    """The sides that can fight, the party first."""
    return sorted((side for side in encounter.sides if side != NEUTRAL), key=lambda side: side != PARTY)


def side_name(side: str) -> str:
    return side.replace("-", " ")


def side_word(encounter: Encounter, side: str) -> str:
    """A side as WHO. A creature that has the side's name would be taken for it."""
    return " ".join(quoted(one.name) for one in encounter.sides[side]) if encounter.named(side) else quoted(side)
