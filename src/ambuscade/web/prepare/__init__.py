"""Everything under /prepare: the welcome page, the party, the encounter's roster, imports and exports."""

from fastapi import APIRouter

from ambuscade.web.prepare import bestiary, encounters, homebrew, pages, party
from ambuscade.web.prepare.files import downloads, importing, restoring, uploads
from ambuscade.web.prepare.forms import creatures, settings
from ambuscade.web.server.site import gm_only

router = APIRouter()
router.include_router(pages.router)
for _part in (bestiary, creatures, downloads, encounters, homebrew, importing, party, restoring, settings, uploads):
    router.include_router(_part.router, prefix="/prepare", dependencies=[gm_only])
