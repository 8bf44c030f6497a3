"""One of the GM's own creatures, when the encounter's figures for it are not the ones that the campaign keeps."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter

from ambuscade.model.creature import Creature
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import Name, Strict, validated
from ambuscade.model.party import with_sheet
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.table import Table
from ambuscade.web.prepare.steps import Answer, edit
from ambuscade.web.server.site import At

router = APIRouter()


class Choice(Strict):
    name: Name
    figures: Literal["encounter", "kept"]


def mismatches(table: Table, own: list[Sheet]) -> dict[str, list[Creature]]:
    """By the kept creature's name, those of that kind in the encounter that have other figures."""
    if not table.has_encounter or table.encounter.briefing.example:
        return {}
    kept, members = {folded(sheet.name): sheet for sheet in own}, set(table.lineup.members.values())
    found: dict[str, list[Creature]] = {}
    for creature in table.encounter.creatures.values():
        sheet = kept.get(folded(creature.sheet.name))
        if sheet and creature.id not in members and creature.sheet != sheet:
            found.setdefault(sheet.name, []).append(creature)
    return found


@router.post("/own/match")
def match(typed: dict[str, Any], site: At) -> Answer:
    """Gives the kept creature the encounter's figures, or the other way round."""
    table, choice = site.table, validated(Choice, typed)
    with table.locked():
        sheet = table.campaign.creature(choice.name)
        others = mismatches(table, [sheet]).get(sheet.name) if sheet else None
        if not sheet or not others:
            raise BadInput(f"{choice.name} already has the same figures in both places.")
        if choice.figures == "encounter":
            table.campaign.keep(creatures=[others[0].sheet])
            return {"message": f"Later encounters get this {sheet.name}."}
        changed = {one.id: with_sheet(one, sheet) for one in others}
        edit(
            table,
            f"Changed: {sheet.name}",
            lambda encounter: replace(encounter, creatures=encounter.creatures | changed),
        )
    return {}
