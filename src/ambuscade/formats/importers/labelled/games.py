"""Telling from a creature's labels which game it is of."""

import re
from collections.abc import Iterable

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.labelled import cells as common
from ambuscade.formats.importers.labelled import pathfinder
from ambuscade.formats.importers.labelled.headers import Meaning
from ambuscade.formats.importers.prose.text import Entry
from ambuscade.model.options import RulesId


def drafted(
    cells: Iterable[tuple[Meaning, str]],
    rules: RulesId,
    player: bool,
    entries: Iterable[Entry] = (),
    is_stat_block: bool = False,
) -> Draft:
    """Cells that could be of either game are taken to be of the one that is being played."""
    cells, entries = _with_subtype(list(cells)), list(entries)
    filled = {meaning.field: cell for meaning, cell in cells if cell.strip("-—– ")}
    is_marked = filled.keys() & pathfinder.ONLY_PATHFINDERS or re.search(r"(?i)touch:? \d", filled.get("ac", ""))
    is_fifth_edition = "attacks" in filled or any(entry.kind not in ("trait", "spells") for entry in entries)
    if is_marked or (rules == "pf1" and not is_fifth_edition and not is_stat_block):
        return pathfinder.drafted(cells, player, entries, is_stat_block)
    entries = [Entry("Spellcasting", one.text, "trait") if one.kind == "spells" else one for one in entries]
    draft = common.drafted(cells, player, entries, is_stat_block)
    draft.ignored += [f"its {field.replace('_', ' ')}" for field in filled if field in pathfinder.BESIDE_THE_FIGURES]
    return draft


def _with_subtype(cells: list[tuple[Meaning, str]]) -> list[tuple[Meaning, str]]:
    subtype = next((cell.strip("() ") for meaning, cell in cells if meaning.field == "subtype"), "")
    return [
        (meaning, f"{cell} ({subtype})" if meaning.field == "type" and subtype and "(" not in cell else cell)
        for meaning, cell in cells
    ]
