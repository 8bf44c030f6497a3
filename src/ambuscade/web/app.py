"""The application: every router, behind the gate."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from ambuscade.web import api, prepare
from ambuscade.web.gm import screen as gm_screen
from ambuscade.web.map import routes as map_routes
from ambuscade.web.odds import fights
from ambuscade.web.odds import panel as odds_panel
from ambuscade.web.player import invitations
from ambuscade.web.player import screens as player_screens
from ambuscade.web.server import access
from ambuscade.web.server.refusals import explain_refusals
from ambuscade.web.server.site import Site

ROUTERS = [
    api.router,
    access.router,
    gm_screen.router,
    map_routes.router,
    odds_panel.router,
    fights.router,
    invitations.router,
    player_screens.router,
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
