"""The files that the GM drops on the map: a new map, or a picture for a token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter

from ambuscade import wording
from ambuscade.model import limits
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput, Refusal
from ambuscade.model.records import replace
from ambuscade.rules.drawing.whole_map import left_behind, with_map
from ambuscade.web.map.asking import scene_with
from ambuscade.web.server.site import At, upload

router = APIRouter()


@router.post("/file")
def take_file(
    data: Annotated[bytes, upload(limits.MAP_FILE_BYTES)],
    site: At,
    width: int | None = None,
    left: int = 0,
    top: int = 0,
    right: int = 0,
    bottom: int = 0,
    portals: Literal["doors", "windows", "ask"] = "doors",
) -> Any:
    """Nothing changes while the GM has a question to answer: the answer then gives `pixels` or `open_portals`."""
    from ambuscade.formats.uvtt import Margins, NeedsPortalKind, NeedsWidth, read_map

    if not site.table.has_encounter:
        raise Refusal("Open an encounter first, and then add its map.")
    try:
        found = read_map(data, width, margins=Margins(left, top, right, bottom), portals=portals)
    except NeedsWidth as plain:
        return {"pixels": plain.pixels}
    except NeedsPortalKind as unclear:
        return {"open_portals": unclear.count}
    with site.table.locked():
        if found.picture:
            site.table.campaign.add_picture(found.picture)
        lost = list(filter(None, [wording.words(left_behind(site.table.encounter, found.map))]))
        label = ". ".join(("A map was added", *lost))
        reply = site.table.edit(label, lambda encounter: with_map(encounter, found.map, found.fixtures))
    if reply.error:
        raise BadInput(reply.error)
    size = f"The map is {found.map.width} by {found.map.height} squares."
    return {"message": "\n".join((size, *found.notes, *lost))}


@router.post("/token")
def take_token_picture(data: Annotated[bytes, upload(limits.MAP_FILE_BYTES)], creature: int, site: At) -> Any:
    """An empty file takes the picture away. Creatures of one kind share it: Goblin 1's is Goblin 2's."""
    from ambuscade.formats.pictures import token_picture

    picture = token_picture(data) if data else ""
    chosen = scene_with(site, creature)[1]

    def pictured(encounter: Encounter) -> Encounter:
        kin = (one for one in encounter.creatures.values() if (one.kind, one.side) == (chosen.kind, chosen.side))
        changed = {one.id: replace(one, sheet=one.sheet.model_copy(update={"picture": picture})) for one in kin}
        return replace(encounter, creatures=encounter.creatures | changed)

    reply = site.table.edit(f"{chosen.kind} has {'a new' if picture else 'no'} picture", pictured)
    if reply.error:
        raise BadInput(reply.error)
    return {}
