"""Files that the GM has dropped, held while they are previewed. Nothing here names a file on the laptop."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool

from ambuscade.model import limits
from ambuscade.model.errors import BadInput
from ambuscade.model.words import one_line
from ambuscade.web.prepare.steps import Answer
from ambuscade.web.server.site import At, Site

router = APIRouter()
FILES = 100
BYTES = limits.MAP_FILE_BYTES + limits.SCENE_FILE_BYTES
BACKUP_BYTES = 20_000 * limits.MEGABYTE
TOO_MUCH = f"Choose {FILES} files at most, and {BYTES // limits.MEGABYTE} MB in all."
_BACKUP = b"SQLite format"


@dataclass(frozen=True)
class Upload:
    """It waits on disk, since a backup can be larger than the memory."""

    name: str
    path: Path
    size: int
    is_backup: bool

    @property
    def data(self) -> bytes:
        return self.path.read_bytes()


class Uploads:
    """Only the latest batch is held. Use it with the table locked."""

    def __init__(self, site: Site) -> None:
        self.folder = Path(site.closing.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self._batch = ""
        self._files: list[Upload] = []

    def add(self, batch: str, file: Upload) -> None:
        if batch != self._batch:
            self.clear()
        files = [*self._files, file]
        is_lone_backup = file.is_backup and len(files) == 1
        if len(files) > FILES or (sum(one.size for one in files) > BYTES and not is_lone_backup):
            raise BadInput(TOO_MUCH)
        self._batch, self._files = batch, files

    def of(self, batch: str) -> list[Upload]:
        if batch != self._batch or not self._files:
            raise BadInput("Those files are no longer held. Choose them again.")
        return self._files

    def clear(self) -> None:
        for file in self._files:
            file.path.unlink(missing_ok=True)
        self._files = []


def held(site: Site, batch: str) -> list[Upload]:
    with site.table.locked():
        return site.main.part(Uploads).of(batch)


def let_go(site: Site) -> None:
    with site.table.locked():
        site.main.part(Uploads).clear()


@router.post("/uploads/{batch}")
async def hold(batch: str, name: Annotated[str, Query(max_length=300)], request: Request, site: At) -> Answer:
    def add(file: Upload) -> None:
        with site.table.locked():
            uploads.add(batch, file)

    uploads = await run_in_threadpool(site.main.part, Uploads)
    path, promised = uploads.folder / token_hex(8), int(request.headers.get("content-length", 0))
    request.state.body_limit = BACKUP_BYTES
    try:
        await run_in_threadpool(add, Upload(one_line(name), path, *await _receive(request.stream(), path, promised)))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return {}


async def _receive(chunks: AsyncIterator[bytes], path: Path, promised: int) -> tuple[int, bool]:
    """Its size, and whether it is a backup. Only a backup may be larger than `BYTES`."""
    size, start = 0, b""
    try:
        with path.open("wb") as file:
            async for chunk in chunks:
                size, start = size + len(chunk), (start + chunk[: len(_BACKUP)])[: len(_BACKUP)]
                if max(size, promised) > BYTES and not _BACKUP.startswith(start):
                    raise HTTPException(413, f"That is too large. {TOO_MUCH}")
                await run_in_threadpool(file.write, chunk)
    except OSError as error:
        raise BadInput(f"That file could not be held: {error.strerror}. Free some space, and try again.") from None
    return size, start == _BACKUP
