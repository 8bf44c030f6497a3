"""The battle map's piece of a live screen, and the routes that its element calls.

The views are imported where they are used, so that a table without a map never loads the geometry.
"""

import base64
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Query
from fastapi.responses import JSONResponse, Response

from ambuscade.model.errors import OpenRefusal
from ambuscade.rules.movement.space import require_ground
from ambuscade.web.live.rendering import Data
from ambuscade.web.map import files, questions
from ambuscade.web.map.asking import played_by, square_named
from ambuscade.web.map.pictures import SharedPictures
from ambuscade.web.map.pings import Pings
from ambuscade.web.server.site import Anyone, At, Gm, Site
from ambuscade.web.server.viewer import Viewer

router = APIRouter(prefix="/map")
router.include_router(questions.router)
router.include_router(files.router)

_ONLY_WATCHES = "The shared screen only watches."
_KEPT_FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable"}


def map_piece(site: Site, viewer: Viewer) -> Data:
    """What `<battle-map>` draws, as the piece named `map`. The table must be locked."""
    if not site.table.has_encounter or not site.table.encounter.map:
        return Data(None)
    from ambuscade.views.map.gm import gm_map
    from ambuscade.views.map.party import party_map

    encounter, ping = site.table.encounter, site.part(Pings).latest
    if viewer.is_gm:
        return Data({**gm_map(encounter), "picture": site.table.encounter.map.picture, "ping": ping})
    own, picture = played_by(encounter, viewer), site.part(SharedPictures).of(encounter)
    label = encounter.knowledge.labels.get(own.id) if own else None
    return Data({**party_map(encounter), "own": label, "picture": picture and picture.fingerprint, "ping": ping})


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
    return Response(picture, media_type="image/jpeg", headers=_KEPT_FOR_GOOD)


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
    own = played_by(encounter, viewer)
    if not own:
        raise OpenRefusal("This screen has no character in the scene.")
    return known_walk(encounter, own, square_named(to))


@router.get("/door")
def own_door(number: int, site: At, viewer: Anyone) -> Any:
    from ambuscade.views.map.party import door_line

    encounter = site.table.encounter
    own = played_by(encounter, viewer)
    return {"line": own and door_line(encounter, own, number)}


@router.get("/aim")
def aim(
    line: Annotated[str, Query(max_length=1000)], to: Annotated[str, Query(max_length=200)], site: At, viewer: Anyone
) -> Any:
    """`to` is a square, or several with commas between them."""
    from ambuscade.views.map.aiming import aim_preview

    if not (viewer.is_gm or viewer.seat):
        raise HTTPException(403, _ONLY_WATCHES)
    squares = [square_named(name) for name in to.split(",")]
    with site.table.locked():
        return aim_preview(site.table.encounter, line, squares, site.table.bestiary, viewer.seat)


@router.get("/token/{key}")
def token_picture(key: str, site: At, viewer: Anyone) -> Response:
    from ambuscade.views.map.party import creatures_shown
    from ambuscade.views.map.tokens import picture_among

    encounter = site.table.encounter
    picture = picture_among(encounter.present if viewer.is_gm else creatures_shown(encounter), key)
    if not picture:
        raise OpenRefusal("Nobody on the map has that picture.")
    return Response(base64.b64decode(picture.partition(",")[2]), media_type="image/webp", headers=_KEPT_FOR_GOOD)


@router.get("/distance")
def distance(start: str, to: str, site: At, _: Anyone) -> Any:
    """In a straight line, as ranges are counted, so it says nothing of what lies between."""
    ends = square_named(start), square_named(to)
    return {"feet": require_ground(site.table.encounter, *ends).feet(*ends)}


@router.post("/ping")
def ping(at: Annotated[str, Body(embed=True)], site: At, viewer: Anyone) -> Any:
    if not (viewer.is_gm or viewer.seat):
        raise HTTPException(403, _ONLY_WATCHES)
    require_ground(site.table.encounter, square := square_named(at))
    site.part(Pings).send(square, viewer.seat or "GM")
    return {}
