"""Putting what was imported into a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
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
    members = {folded(member.name): member.sheet for member in campaign.party()}
    for found in {(one.player, folded(one.sheet.name)): one for one in creatures}.values():
        known = members.get(folded(found.sheet.name)) if found.player else campaign.creature(found.sheet.name)
        found = replace(found, sheet=_updated(known, found)) if known else found
        altered = [name for name in Sheet.model_fields if known and getattr(known, name) != getattr(found.sheet, name)]
        planned.append(Change(found, "new" if not known else "updated" if altered else "unchanged", tuple(altered)))
    return planned


def _updated(known: Sheet, found: Found) -> Sheet:
    """A sheet of a few columns changes only those. A token's picture stays until a file brings another."""
    if found.given is None:
        return found.sheet.model_copy(update={"picture": found.sheet.picture or known.picture})
    return known.changed({field: getattr(found.sheet, field) for field in found.given})


def save(campaign: Campaign, creatures: Iterable[Found]) -> list[Change]:
    """Characters join the party and monsters the campaign's own creatures, all or none.

    A known name is updated, and a character keeps its wounds. A fight under way gets them when it ends.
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
