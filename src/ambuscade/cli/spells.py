"""`ambuscade spells`."""

import json as json_text
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ambuscade.cli.shared import RulesOption, Switch, plain_console

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ambuscade.model.spell import Spell


def spells(*name: str, rules: RulesOption = "dnd2014", json: Switch = False) -> None:
    """Look up a spell, or list them all.

    Parameters
    ----------
    name
        A name, a part of one, a school or a level: fireball, wall, illusion 2, cantrip.
    rules
        The rule set, which chooses the edition.
    json
        Print JSON, for scripts.
    """
    from ambuscade.content.spells import BuiltInSpells, books_of
    from ambuscade.model.errors import BadInput, did_you_mean
    from ambuscade.model.words import counted, one_line

    book, own, wanted = BuiltInSpells(), books_of(rules)[0], " ".join(name)
    exact = book.find(wanted, rules)
    found = [exact] if exact else book.search(wanted, rules)
    if not found:
        advice = did_you_mean(wanted, book.names(rules)) or "no built-in spell has that name, school or level"
        raise BadInput(f"`{one_line(wanted)[:80]}`: {advice}")
    assumed = [f"{one.name} is from the other edition" for one in found if not own.find(one.name)]
    if json:
        print(json_text.dumps({"spells": [spell.published() for spell in found], "assumed": assumed}))
        return
    console = plain_console()
    console.print(_card(found[0]) if len(found) == 1 else _table(found))
    notes = assumed if len(found) == 1 else [counted(len(found), "spell")]
    console.print(" ".join([*(f"{note}." for note in notes), own.credit]), style="dim")


def _card(spell: "Spell") -> "RenderableType":
    from rich.console import Group
    from rich.panel import Panel
    from rich.table import Table
    from rich.text import Text

    figures = Table.grid(padding=(0, 2))
    figures.add_column(style="bold")
    for label, fact in spell.facts().items():
        figures.add_row(label, Text(fact))
    card = Group(figures, "", Text(spell.text))
    return Panel(card, title=Text(spell.name, "bold"), title_align="left", width=80)


def _table(found: Iterable["Spell"]) -> "RenderableType":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Name", style="bold", overflow="fold")
    for header in ("Level", "Time", "Range", "Duration"):
        table.add_column(header)
    for spell in found:
        table.add_row(
            spell.name, str(spell.level), spell.time, spell.range.partition(" (")[0], spell.facts()["Duration"]
        )
    return table
