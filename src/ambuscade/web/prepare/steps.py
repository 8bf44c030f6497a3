"""Changing the current encounter from a form. Each change is a step that can be undone, and a refusal is raised."""

from collections.abc import Callable, Mapping
from typing import Any

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.options import RulesId
from ambuscade.model.words import quoted
from ambuscade.table import Reply, Table

Answer = dict[str, Any]
"""What a form is told: perhaps a `message` to show, or a page to `go` to."""


def command(table: Table, verb: str, /, *words: object, **fields: object) -> None:
    settings = (f"{field}={_word(value)}" for field, value in fields.items())
    _accepted(table.run(" ".join([verb, *map(_word, words), *settings])))


def edit(table: Table, label: str, change: Callable[[Encounter], Encounter]) -> None:
    _accepted(table.edit(label, change))


def rules_in_use(table: Table) -> RulesId:
    with table.locked():
        return table.encounter.rules if table.has_encounter else "dnd2014"


def differing(new: Mapping[str, Any], old: object) -> dict[str, Any]:
    return {field: value for field, value in new.items() if value != getattr(old, field)}


def _word(value: object) -> str:
    return quoted(str(value).lower() if isinstance(value, bool) else str(value))


def _accepted(reply: Reply) -> None:
    if reply.error:
        raise Refusal(reply.error)
