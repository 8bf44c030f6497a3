"""The campaign's party and own creatures, and keeping an encounter that is being prepared in step with them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter

from ambuscade.formats.examples import DEMO, read_example
from ambuscade.formats.importers import Found
from ambuscade.model import limits
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fields import Name, Strict, validated
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import listed
from ambuscade.storage import Health, Member
from ambuscade.storage.importing import Change, save
from ambuscade.table import Table
from ambuscade.web.prepare.bestiary import Shelf
from ambuscade.web.prepare.steps import Answer, command, edit
from ambuscade.web.server.site import At, Site

router = APIRouter()


class Named(Strict):
    name: Name


def is_being_prepared(table: Table) -> bool:
    """Whether the current encounter is the GM's own, with nothing under way in it."""
    if not table.has_encounter:
        return False
    return not table.encounter.example and table.encounter.phase == "exploring" and not table.encounter.pending


def is_under_way(table: Table) -> bool:
    """Whether the party is in the middle of something, which changes to the campaign must not touch."""
    return table.has_encounter and not table.encounter.example and not is_being_prepared(table)


def in_preparation(table: Table, name: str) -> Creature | None:
    """That member of the party, if it is in an encounter that is being prepared."""
    creature = table.encounter.named(name) if is_being_prepared(table) else None
    return creature if creature and creature.side == PARTY else None


def with_sheet(creature: Creature, sheet: Sheet) -> Creature:
    return Member(creature.sheet, health=Health.of(creature)).wounding(replace(creature, sheet=sheet))


def keep(site: Site, found: Iterable[Found]) -> list[Change]:
    """Saves them in the campaign. An encounter that is being prepared gets the characters too; a fight never does."""
    table = site.table
    with table.locked():
        changes = save(table.campaign, found)
        characters = [change for change in changes if change.found.player]
        if is_being_prepared(table) and _with_characters(table.encounter, characters) != table.encounter:
            label = f"Bring in {listed(change.found.sheet.name for change in characters)}"
            edit(table, label, lambda encounter: _with_characters(encounter, characters))
    site.part(Shelf).changed()
    return changes


def _with_characters(encounter: Encounter, changes: list[Change]) -> Encounter:
    """One that the campaign knew, but that is not in the encounter, was left out on purpose."""
    creatures, serial = dict(encounter.creatures), encounter.serial
    for change in changes:
        sheet = change.found.sheet
        present = encounter.named(sheet.name)
        if present and present.side == PARTY:
            creatures[present.id] = with_sheet(present, sheet)
        elif not present and change.status == "new" and len(creatures) < limits.CREATURES:
            serial += 1
            creatures[serial] = Creature(serial, sheet.name, sheet, serial, PARTY)
    return replace(encounter, creatures=creatures, serial=serial)


@router.post("/party/borrow")
def borrow(site: At) -> Answer:
    """The demo's characters, for a GM who wants to try a fight before entering anyone."""
    cast = [one for one in read_example(DEMO).encounter.creatures.values() if one.is_player]
    keep(site, [Found(one.name, one.sheet, True) for one in cast if not site.table.campaign.member(one.name)])
    return {}


@router.post("/party/rest")
def rest(site: At) -> Answer:
    table = site.table
    with table.locked():
        table.campaign.rest()
        if is_being_prepared(table) and table.campaign.with_wounds(table.encounter) is not table.encounter:
            edit(table, "The party rests", table.campaign.with_wounds)
    site.refresh()
    return {"message": "The party is rested."}


@router.post("/party/forget")
def forget_member(typed: dict[str, Any], site: At) -> Answer:
    table, name = site.table, validated(Named, typed).name
    with table.locked():
        if creature := in_preparation(table, name):
            command(table, "remove", creature.name)
        table.campaign.forget(party=[name])
    site.refresh()
    return {}


@router.post("/own/forget")
def forget_creature(typed: dict[str, Any], site: At) -> Answer:
    site.table.campaign.forget(creatures=[validated(Named, typed).name])
    site.part(Shelf).changed()
    return {}
