"""The battle map's piece of a live screen, and the routes that its element calls.

The views are imported where they are used, so that a table without a map never loads the geometry.
"""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import JSONResponse, Response

from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput, OpenRefusal, Refusal
from ambuscade.model.square import Square
from ambuscade.rules.movement.walking import require_ground
from ambuscade.rules.scene.drawing import left_behind, with_map
from ambuscade.web.live.rendering import Data
from ambuscade.web.map.pictures import SharedPictures
from ambuscade.web.server.site import Anyone, At, Gm, Site, upload
from ambuscade.web.server.viewer import Viewer

router = APIRouter(prefix="/map")


def map_piece(site: Site, viewer: Viewer) -> Data:
    """What `<battle-map>` draws, as the piece named `map`. The table must be locked."""
    if not site.table.has_encounter or not site.table.encounter.map:
        return Data(None)
    from ambuscade.views.map.gm import gm_map
    from ambuscade.views.map.party import party_map

    encounter = site.table.encounter
    if viewer.is_gm:
        return Data({**gm_map(encounter), "picture": site.table.encounter.map.picture})
    own, picture = _character_of(encounter, viewer), site.part(SharedPictures).of(encounter)
    label = encounter.knowledge.labels.get(own.id) if own else None
    return Data({**party_map(encounter), "own": label, "picture": picture and picture.fingerprint})


@router.get("/drawing")
def drawing(site: At, viewer: Anyone) -> Response:
    from ambuscade.views.map.drawing import plan_of
    from ambuscade.views.map.party import explored_plan

    encounter = site.table.encounter
    if viewer.is_gm:
        whole = plan_of(require_ground(encounter).map)
        return JSONResponse({**whole.drawing, "key": whole.key})
    plan, picture = explored_plan(encounter), site.part(SharedPictures).of(encounter)
    return JSONResponse({**plan.drawing, "key": plan.key, "tiling": picture and picture.tiling()})


@router.get("/picture/{key}")
def whole_picture(key: str, site: At, _: Gm) -> Response:
    picture = site.table.campaign.picture(key) if key == require_ground(site.table.encounter).map.picture else None
    if picture is None:
        raise HTTPException(404, "That is not this map's picture.")
    return Response(picture, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400, immutable"})


@router.get("/tile/{column}/{row}")
def tile(column: int, row: int, site: At, _: Anyone) -> Response:
    picture = site.part(SharedPictures).of(site.table.encounter)
    data = picture and picture.tile(column, row)
    if not data:
        raise OpenRefusal("The party has not explored that part of the map.")
    return Response(data, media_type="image/jpeg")


@router.get("/walk")
def own_walk(to: str, site: At, viewer: Anyone) -> Any:
    from ambuscade.views.map.party import known_walk

    encounter = site.table.encounter
    own = _character_of(encounter, viewer)
    if not own:
        raise OpenRefusal("This screen has no character in the scene.")
    return known_walk(encounter, own, _square(to))


@router.get("/path")
def path(creature: int, to: str, site: At, _: Gm, placing: bool = False, walking: bool = False) -> Any:
    from ambuscade.views.map.exposure import walk_preview

    return walk_preview(*_scene_with(site, creature), _square(to), placing=placing, walking=walking)


@router.get("/square")
def square(creature: int, to: str, site: At, _: Gm) -> Any:
    from ambuscade.views.map.exposure import square_preview

    return square_preview(*_scene_with(site, creature), _square(to))


@router.get("/quietest")
def quietest(creature: int, to: str, site: At, _: Gm) -> Any:
    from ambuscade.views.map.exposure import route_preview

    return route_preview(*_scene_with(site, creature), _square(to))


@router.get("/exposure")
def exposure(creature: int, site: At, _: Gm) -> Response:
    from ambuscade.views.map.exposure import exposure_overlay

    return JSONResponse(exposure_overlay(*_scene_with(site, creature)))


@router.get("/patrols")
def patrols(site: At, _: Gm) -> Response:
    from ambuscade.views.map.gm import patrol_routes

    return JSONResponse(patrol_routes(site.table.encounter))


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
        lost = left_behind(site.table.encounter, found.map)
        label = ". ".join(("A map was added", *lost))
        reply = site.table.edit(label, lambda encounter: with_map(encounter, found.map, found.fixtures))
    if reply.error:
        raise BadInput(reply.error)
    size = f"The map is {found.map.width} by {found.map.height} squares."
    return {"message": "\n".join((size, *found.notes, *lost))}


def _character_of(encounter: Encounter, viewer: Viewer) -> Creature | None:
    own = encounter.named(viewer.seat) if viewer.seat else None
    return own if own and own.is_player and own.id in encounter.knowledge.seen else None


def _scene_with(site: Site, identity: int) -> tuple[Encounter, Creature]:
    encounter = site.table.encounter
    if identity not in encounter.creatures:
        raise Refusal("That creature is no longer in the encounter.")
    return encounter, encounter.creatures[identity]


def _square(name: str) -> Square:
    try:
        return Square.named(name)
    except ValueError as error:
        raise OpenRefusal(f"{error}.") from None
