"""Going back to a backup: one that Ambuscade made by itself, or one that the GM uploads."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import Response

from ambuscade.model.errors import BadInput
from ambuscade.storage import backups
from ambuscade.web.live.rendering import page
from ambuscade.web.prepare.files.uploads import held, let_go
from ambuscade.web.prepare.steps import Answer
from ambuscade.web.server.site import At, Gm, Site

router = APIRouter()


def _rolling(site: Site) -> dict[str, Path]:
    """By their time stamps. A request picks among these, and so never names a file."""
    path = site.table.campaign.path
    return {file.stem: file for file in (backups.backups_of(path) if path else ())}


def _restore(site: Site, backup: Path) -> Answer:
    site.main.table.restore(backup)
    let_go(site)
    return {"go": "/prepare"}


@router.get("/dialog/backups")
def dialog(site: At, viewer: Gm) -> Response:
    made = {stamp: (backups.made_at(file), backups.described(file)) for stamp, file in _rolling(site).items()}
    return page("prepare/backups.html", viewer, made=made)


@router.post("/backups/{stamp}/restore")
def restore_rolling(stamp: str, site: At) -> Answer:
    file = _rolling(site).get(stamp)
    if not file:
        raise BadInput("That backup is no longer kept. Open the list again.")
    return _restore(site, file)


@router.post("/uploads/{batch}/restore")
def restore_uploaded(batch: str, site: At) -> Answer:
    return _restore(site, held(site, batch)[0].path)
