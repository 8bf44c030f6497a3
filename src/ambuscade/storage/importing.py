"""Putting what was imported into a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ambuscade.formats.importers.imported import Found
from ambuscade.model import limits
from ambuscade.model.errors import BadInput
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.storage.campaign import Campaign


@dataclass(frozen=True)
class Change:
    """What saving does to one creature. `fields` are the figures that an update alters."""

    found: Found
    status: Literal["new", "updated", "unchanged"]
    fields: tuple[str, ...] = ()


def changes(campaign: Campaign, creatures: Iterable[Found]) -> list[Change]:
    """What `save` would do, for a preview. Of two with one name, the later counts."""
    planned = []
    for found in {(one.player, folded(one.sheet.name)): one for one in creatures}.values():
        if found.player:
            member = campaign.member(found.sheet.name)
            known = member.sheet if member else None
        else:
            known = campaign.creature(found.sheet.name)
        altered = [name for name in Sheet.model_fields if known and getattr(known, name) != getattr(found.sheet, name)]
        planned.append(Change(found, "new" if not known else "updated" if altered else "unchanged", tuple(altered)))
    return planned


def save(campaign: Campaign, creatures: Iterable[Found]) -> list[Change]:
    """Characters join the party and monsters the campaign's own creatures, all or none.

    A known name is updated, and a character keeps its wounds. Encounters that have begun are left as they are.
    """
    with campaign.lock:
        planned = changes(campaign, creatures)
        joining = sum(change.found.player and change.status == "new" for change in planned)
        if joining and len(campaign.party()) + joining > limits.CREATURES:
            raise BadInput(f"a party holds {limits.CREATURES} at most; if these are monsters, import them as foes")
        altered = [change.found for change in planned if change.status != "unchanged"]
        campaign.keep(
            party=[found.sheet for found in altered if found.player],
            creatures=[found.sheet for found in altered if not found.player],
        )
    return planned
