"""The order in which a rule set's book prints a stat block. `views/printed` fills it in for every screen."""

from typing import Literal, NamedTuple

InLine = Literal[
    "initiative",
    "senses",
    "perception",
    "ac",
    "figure",
    "ac-parts",
    "hp",
    "saves",
    "dr",
    "immunities",
    "resistances",
    "weaknesses",
    "speed",
    "scores",
    "bab",
    "skills",
    "feats",
    "line",
    "other-features",
]
"""`figure` is one that only this game has. `line` is the sheet's own line of that heading."""
InRows = Literal["melee", "ranged", "options", "special", "innate", "spells", "traits", "other-lines"]


class Entry(NamedTuple):
    """`ids` are a figure's field, the features that belong on this line, or the tags of the actions that do."""

    shows: InLine
    label: str = ""
    ids: tuple[str, ...] = ()
    after: str = "; "


class Rows(NamedTuple):
    shows: InRows
    label: str = ""
    ids: tuple[str, ...] = ()


class Box(NamedTuple):
    """One input of the creature form: a sheet's field, or such as `save.con`, `speed.fly` and `line.Feats`."""

    field: str
    label: str
    example: str = "–"
    span: int = 1


class Part(NamedTuple):
    """`boxes` are its figures in the creature form. One that `is_acted_on` ends a wide screen's first column."""

    heading: str
    lines: tuple[tuple[Entry, ...] | Rows, ...]
    boxes: tuple[Box, ...] = ()
    is_acted_on: bool = False
