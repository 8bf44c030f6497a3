"""The application: every router, behind the gate."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from ambuscade.web import access, api, gm, inviting, maps, odds, players, prepare
from ambuscade.web.refusals import explain_refusals
from ambuscade.web.site import Site

ROUTERS = [
    api.router,
    access.router,
    gm.router,
    maps.router,
    odds.router,
    inviting.router,
    players.router,
    prepare.router,
]


def build_app(site: Site) -> FastAPI:
    app = FastAPI(
        openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    )
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    # The Windows registry often calls these plain text, which a browser refuses to run or draw.
    for kind, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(access.Gate, site=site)
    explain_refusals(app)
    return app
