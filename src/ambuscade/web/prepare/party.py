"""The campaign's party and own creatures."""

from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter

from ambuscade.content.characters import LEVELS, ready_made_party
from ambuscade.formats.importers import Found
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput, Refusal
from ambuscade.model.fields import Name, Strict, validated
from ambuscade.model.words import listed
from ambuscade.storage.importing import Change, save
from ambuscade.storage.party.taking_up import follows_the_campaign, with_newcomer
from ambuscade.table import Table
from ambuscade.web.prepare.steps import Answer, command, edit, party_rules
from ambuscade.web.server.site import At

router = APIRouter()


class Named(Strict):
    name: Name


def is_under_way(table: Table) -> bool:
    """Whether the party is in a fight or an infiltration, which changes to the campaign reach only when it ends."""
    return table.has_encounter and not table.encounter.briefing.example and not table.encounter.is_exploring


def keep(table: Table, found: Iterable[Found]) -> list[Change]:
    """Saves them in the campaign. New characters also come to this encounter, even if its scene named its party."""
    with table.locked():
        changes = save(table.campaign, found)
        if table.has_encounter and follows_the_campaign(table.encounter):
            _bring(table, [one.found.sheet.name for one in changes if one.found.player and one.status == "new"])
    return changes


def _bring(table: Table, names: Iterable[str]) -> None:
    def with_them(encounter: Encounter) -> Encounter:
        for member in absent:
            encounter = with_newcomer(encounter, member)
        return encounter

    members = (table.campaign.member(name) for name in names if not table.encounter.named(name))
    if absent := [member for member in members if member]:
        edit(table, f"Bring in {listed(member.name for member in absent)}", with_them)


@router.post("/party/bring")
def bring(typed: dict[str, Any], site: At) -> Answer:
    """In mid-fight it is a late joiner, which `add` sees to."""
    table, name = site.table, validated(Named, typed).name
    with table.locked():
        if is_under_way(table) and (member := table.campaign.member(name)):
            command(table, "add", name, side=PARTY, npc=member.npc)
        _bring(table, [name])
    return {}


@router.post("/party/borrow")
def borrow(site: At, level: int = LEVELS[0]) -> Answer:
    """Ready-made characters, for a GM who wants to try a fight before entering anyone."""
    if level not in LEVELS:
        raise BadInput(f"The ready-made party comes at levels {listed(map(str, LEVELS))}.")
    table = site.table.preparing
    with table.locked():
        sheets = ready_made_party(level, party_rules(table))
        keep(table, [Found(sheet.name, sheet, True) for sheet in sheets if not table.campaign.member(sheet.name)])
    return {}


@router.post("/party/rest")
def rest(site: At) -> Answer:
    table = site.table
    with table.locked():
        if is_under_way(table):
            raise Refusal(f"Nobody can rest in the middle of {table.encounter.name}. End it at the table first.")
        table.campaign.rest(party_rules(table))
        hurt = [one.name for one in table.campaign.party() if one.health.wounds and one.health.life != "dead"]
    return {
        "message": f"The party has had a night’s rest. Still hurt: {listed(hurt)}." if hurt else "The party is rested."
    }


@router.post("/party/forget")
def forget_member(typed: dict[str, Any], site: At) -> Answer:
    site.table.campaign.forget(party=[validated(Named, typed).name])
    return {}


@router.post("/own/forget")
def forget_creature(typed: dict[str, Any], site: At) -> Answer:
    site.table.campaign.forget(creatures=[validated(Named, typed).name])
    return {}
