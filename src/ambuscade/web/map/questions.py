"""What the GM's map asks as the pointer moves. None of it changes anything."""

import asyncio
import threading
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, Response

from ambuscade.model.errors import Refusal
from ambuscade.model.reach import Area
from ambuscade.model.square import Body
from ambuscade.model.zone import Template
from ambuscade.rules.movement.space import require_ground
from ambuscade.web.map.asking import scene_with, square_named
from ambuscade.web.server.site import At, gm_only

router = APIRouter(dependencies=[gm_only])


@router.get("/path")
def path(creature: int, to: str, site: At, placing: bool = False) -> Any:
    from ambuscade.views.map.walks import walk_preview

    return walk_preview(*scene_with(site, creature), square_named(to), placing=placing)


@router.get("/square")
def square(creature: int, to: str, site: At) -> Any:
    from ambuscade.views.map.exposure import square_preview

    return square_preview(*scene_with(site, creature), square_named(to))


@router.get("/menu")
def menu(to: str, site: At, creature: int | None = None) -> Any:
    from ambuscade.views.map.square_menu import square_menu

    encounter = site.table.encounter
    return square_menu(encounter, square_named(to), encounter.creatures.get(creature or 0))


@router.get("/quietest")
async def quietest(creature: int, to: str, site: At, request: Request) -> Any:
    """The search stops when the page stops waiting for it."""
    is_given_up = threading.Event()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        is_given_up.set()

    def search() -> Any:
        from ambuscade.analysis.route import Cancelled
        from ambuscade.views.map.walks import route_preview

        try:
            return route_preview(*scene_with(site, creature), square_named(to), is_given_up.is_set)
        except Cancelled:
            return None

    watching = asyncio.create_task(watch())
    try:
        return await asyncio.to_thread(search)
    finally:
        watching.cancel()
        is_given_up.set()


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


@router.get("/attacks")
def attacks(creature: int, site: At) -> Any:
    from ambuscade.views.map.aiming import attack_preview

    encounter, target = scene_with(site, creature)
    if not encounter.current:
        raise Refusal("It is nobody's turn.")
    return attack_preview(encounter, encounter.current, target)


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


@router.get("/area")
def area(shape: Literal["sphere", "cube"], feet: Annotated[int, Query(ge=1, le=1000)], to: str, site: At) -> Any:
    from ambuscade.geometry.masks import pack

    ground = require_ground(site.table.encounter, square := square_named(to))
    return {"squares": pack(ground.area(Template(Area(shape, feet), Body(square), square)))}


@router.get("/bestiary")
def bestiary(site: At) -> Response:
    with site.table.locked():
        return JSONResponse(list(site.table.bestiary.names(site.table.encounter.rules)))
