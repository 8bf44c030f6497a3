"""What the GM can take away: the party, a scene, a backup, and the turn order for Roll20."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response
from starlette.background import BackgroundTask

from ambuscade.formats.party_sheet import party_csv, party_template
from ambuscade.formats.roll20 import mod_script, roll20_line
from ambuscade.web.live.rendering import page
from ambuscade.web.server.site import At, Gm

router = APIRouter()
BYTES = "application/octet-stream"


def _file(name: str, data: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=BYTES, headers={"Content-Disposition": disposition})


@router.get("/download/party")
def party(site: At) -> Response:
    return _file("party.csv", party_csv(member.sheet for member in site.table.campaign.party()))


@router.get("/download/template")
def template() -> Response:
    return _file("party-template.csv", party_template())


@router.get("/download/scene")
def scene(site: At, encounter: int | None = None) -> Response:
    exported = site.table.preparing.export(encounter)
    return _file(exported.name, exported.data)


@router.get("/download/backup")
def backup(site: At) -> Response:
    """It is sent from a file, since a campaign can be larger than the memory."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    file = site.table.campaign.back_up(Path(folder.name, f"campaign-{date.today()}.db"))
    return FileResponse(file, filename=file.name, media_type=BYTES, background=BackgroundTask(folder.cleanup))


@router.get("/download/roll20")
def roll20_script() -> Response:
    return _file("ambuscade-roll20.js", mod_script().encode())


@router.get("/dialog/roll20")
def roll20_dialog(site: At, viewer: Gm) -> Response:
    encounter = site.table.encounter
    return page("prepare/roll20.html", viewer, line=roll20_line(encounter), script=mod_script(), encounter=encounter)
