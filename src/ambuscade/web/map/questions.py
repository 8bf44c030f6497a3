"""What the GM's map asks as the pointer moves. None of it changes anything."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from ambuscade.rules.movement.space import require_ground
from ambuscade.web.map.asking import scene_with, square_named
from ambuscade.web.server.site import At, gm_only

router = APIRouter(dependencies=[gm_only])


@router.get("/path")
def path(creature: int, to: str, site: At, placing: bool = False, walking: bool = False) -> Any:
    from ambuscade.views.map.exposure import walk_preview

    return walk_preview(*scene_with(site, creature), square_named(to), placing=placing, walking=walking)


@router.get("/square")
def square(creature: int, to: str, site: At) -> Any:
    from ambuscade.views.map.exposure import square_preview

    return square_preview(*scene_with(site, creature), square_named(to))


@router.get("/quietest")
def quietest(creature: int, to: str, site: At) -> Any:
    from ambuscade.views.map.exposure import route_preview

    return route_preview(*scene_with(site, creature), square_named(to))


@router.get("/exposure")
def exposure(creature: int, site: At) -> Response:
    from ambuscade.views.map.exposure import exposure_overlay

    return JSONResponse(exposure_overlay(*scene_with(site, creature)))


@router.get("/patrols")
def patrols(site: At) -> Response:
    from ambuscade.views.map.gm import patrol_routes

    return JSONResponse(patrol_routes(site.table.encounter))


@router.get("/eyes")
def eyes(creature: int, site: At) -> Any:
    from ambuscade.views.map.eyes import through_the_eyes_of

    return through_the_eyes_of(*scene_with(site, creature))


@router.get("/march")
def march(to: str, site: At) -> Any:
    from ambuscade.views.map.dungeon import march_preview

    return march_preview(site.table.encounter, square_named(to))


@router.get("/hearers")
def who_would_hear(to: str, site: At) -> Any:
    from ambuscade.views.map.dungeon import hearers

    return hearers(site.table.encounter, square_named(to))


@router.get("/room")
def room(to: str, site: At) -> Any:
    from ambuscade.geometry.masks import pack

    ground = require_ground(site.table.encounter, square := square_named(to))
    return {"squares": pack(ground.rooms == ground.room_at(square))}


@router.get("/bestiary")
def bestiary(site: At) -> Response:
    with site.table.locked():
        return JSONResponse(list(site.table.bestiary.names(site.table.encounter.rules)))
