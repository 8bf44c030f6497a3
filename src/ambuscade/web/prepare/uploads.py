"""Files that the GM has dropped, held while they are previewed. Nothing here names a file on the laptop."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Query

from ambuscade.model import limits
from ambuscade.model.errors import BadInput
from ambuscade.model.words import one_line
from ambuscade.web.prepare.steps import Answer
from ambuscade.web.server.site import At, Site, upload

router = APIRouter()
FILES = 100
BYTES = limits.MAP_FILE_BYTES + limits.SCENE_FILE_BYTES


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


class Uploads:
    """Only the latest batch is held. Use it with the table locked."""

    def __init__(self, site: Site) -> None:
        self._batch = ""
        self._files: list[Upload] = []

    def add(self, batch: str, file: Upload) -> None:
        files = [*(self._files if batch == self._batch else ()), file]
        if len(files) > FILES or sum(len(one.data) for one in files) > BYTES:
            raise BadInput(f"Choose {FILES} files at most, and {BYTES // limits.MEGABYTE} MB in all.")
        self._batch, self._files = batch, files

    def of(self, batch: str) -> list[Upload]:
        if batch != self._batch or not self._files:
            raise BadInput("Those files are no longer held. Choose them again.")
        return self._files

    def clear(self) -> None:
        self._files = []


def held(site: Site, batch: str) -> list[Upload]:
    with site.table.locked():
        return site.part(Uploads).of(batch)


@router.post("/uploads/{batch}")
def hold(
    batch: str, name: Annotated[str, Query(max_length=300)], data: Annotated[bytes, upload(BYTES)], site: At
) -> Answer:
    with site.table.locked():
        site.part(Uploads).add(batch, Upload(one_line(name), data))
    return {}
