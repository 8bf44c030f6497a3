"""Starting, resuming, copying and deleting encounters."""

from itertools import count

from fastapi import APIRouter

from ambuscade.formats.scene import empty_scene
from ambuscade.storage.campaign import NoBackup
from ambuscade.web.live.rendering import render
from ambuscade.web.prepare.steps import Answer, usual_rules
from ambuscade.web.server.site import At

router = APIRouter()


@router.post("/encounters")
def new(site: At) -> Answer:
    table = site.main.table
    with table.locked():
        own = [listing for listing in table.encounters() if not listing.example]
        taken = {listing.name for listing in own}
        name = next(name for number in count(len(own) + 1) if (name := f"Encounter {number}") not in taken)
        if not own:
            # Scripts need names that hold still. A table needs everyone to mean the same goblin.
            table.campaign.set_options({"renumber": True})
        table.prepare_scene(empty_scene(name, usual_rules(table), table.campaign.carried()))
    return {"go": "/prepare/encounter"}


@router.post("/examples/{name}")
def example(name: str, site: At) -> Answer:
    site.main.table.open_example(name)
    return {"go": "/"}


@router.post("/encounters/{number}/resume")
def resume(number: int, site: At, edit: bool = False) -> Answer:
    if edit:
        site.main.table.prepare(number)
        return {"go": "/prepare/encounter"}
    site.main.table.resume(number)
    return {"go": "/"}


@router.post("/encounters/{number}/duplicate")
def duplicate(number: int, site: At) -> Answer:
    site.main.table.duplicate(number)
    site.refresh()
    return {"message": "Copied, as it stood before play began."}


@router.post("/encounters/{number}/delete")
def delete(number: int, site: At, without_backup: bool = False) -> Answer:
    try:
        site.main.table.delete(number, without_backup=without_backup)
    except NoBackup:
        return {"dialog": render("prepare/no_backup.html", number=number)}
    return {}
