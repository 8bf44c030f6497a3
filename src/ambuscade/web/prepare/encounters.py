"""Starting, resuming, copying and deleting encounters."""

from itertools import count

from fastapi import APIRouter

from ambuscade.web.prepare.steps import Answer
from ambuscade.web.server.site import At

router = APIRouter()


@router.post("/encounters")
def new(site: At) -> Answer:
    """Under the rules that the GM last prepared for."""
    with site.table.locked():
        own = [listing for listing in site.table.encounters() if not listing.example]
        taken = {listing.name for listing in own}
        name = next(name for number in count(len(own) + 1) if (name := f"Encounter {number}") not in taken)
        if not own:
            # Scripts need names that hold still. A table needs everyone to mean the same goblin.
            site.table.campaign.set_options({"renumber": True})
        site.table.new_encounter(name, own[0].rules if own else "dnd2014")
    return {"go": "/prepare/encounter"}


@router.post("/examples/{name}")
def example(name: str, site: At) -> Answer:
    site.table.open_example(name)
    return {"go": "/"}


@router.post("/encounters/{number}/resume")
def resume(number: int, site: At, edit: bool = False) -> Answer:
    site.table.resume(number)
    return {"go": "/prepare/encounter" if edit else "/"}


@router.post("/encounters/{number}/duplicate")
def duplicate(number: int, site: At) -> Answer:
    site.table.duplicate(number)
    site.refresh()
    return {"message": "Copied, as it stood before play began."}


@router.post("/encounters/{number}/delete")
def delete(number: int, site: At) -> Answer:
    site.table.delete(number)
    return {}
