"""Changing the current encounter from a form. Each change is a step that can be undone, and a refusal is raised."""

from collections.abc import Callable, Mapping
from typing import Any

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.options import RulesId
from ambuscade.model.words import quoted
from ambuscade.table import Reply, Table

Answer = dict[str, Any]
"""What a form is told: perhaps a `message` or a `dialog` to show, or a page to `go` to."""


def command(table: Table, verb: str, /, *words: object, **fields: object) -> None:
    settings = (f"{field}={_word(value)}" for field, value in fields.items())
    _accepted(table.run(" ".join([verb, *map(_word, words), *settings])))


def edit(table: Table, label: str, change: Callable[[Encounter], Encounter]) -> None:
    _accepted(table.edit(label, change))


def usual_rules(table: Table) -> RulesId:
    """The rule set that the GM last chose. Before any choice, it is that of the newest encounter of their own."""
    newest = max((one for one in table.encounters() if not one.example), key=lambda one: one.id, default=None)
    return table.campaign.rules() or (newest.rules if newest else "dnd2014")


def rules_in_use(table: Table) -> RulesId:
    with table.locked():
        return table.encounter.rules if table.has_encounter else usual_rules(table)


def party_rules(table: Table) -> RulesId:
    """The party is no part of an example, whatever is on the table."""
    with table.locked():
        table = table.preparing
        return usual_rules(table) if table.has_encounter and table.encounter.briefing.example else rules_in_use(table)


def differing(new: Mapping[str, Any], old: object) -> dict[str, Any]:
    return {field: value for field, value in new.items() if value != getattr(old, field)}


def _word(value: object) -> str:
    return quoted(str(value).lower() if isinstance(value, bool) else str(value))


def _accepted(reply: Reply) -> None:
    if reply.error:
        raise Refusal(reply.error)
