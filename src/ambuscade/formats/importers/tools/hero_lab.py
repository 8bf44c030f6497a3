"""Hero Lab's portfolios: a zip file that holds each character's stat block as text and as XML."""

import io
import zipfile
import zlib
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.markup import parsed_xml
from ambuscade.formats.importers.stat_blocks import blocks_in, candidates_of
from ambuscade.formats.text import decode
from ambuscade.model import limits
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId

SOURCE = "Hero Lab"
_TEXTS = "statblocks_text/"
_MOST_FILES = 1000


def is_portfolio(data: bytes) -> bool:
    return _TEXTS.encode() in data or b"herolab/portfolio.xml" in data


def candidates_in(data: bytes, rules: RulesId) -> list[Candidate]:
    files = _unpacked(data)
    candidates = []
    for path in sorted(name for name in files if name.startswith(_TEXTS)):
        stem, text = PurePosixPath(path).stem, decode(files[path])
        found = candidates_of(blocks_in(text, rules), text) or [Candidate(stem, "", _unreadable)]
        xml = files.get(f"statblocks_xml/{stem}.xml")
        candidates += [replace(one, where=stem, read=partial(_draft, one, xml, files)) for one in found]
    if not candidates:
        raise BadInput("this portfolio has no stat blocks; open it in Hero Lab and save it again")
    return candidates


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            wanted = (_TEXTS, "statblocks_xml/", "images/")
            parts = [part for part in packed.infolist() if part.filename.startswith(wanted) and not part.is_dir()]
            if len(parts) > _MOST_FILES or sum(part.file_size for part in parts) > 2 * limits.CREATURE_FILE_BYTES:
                raise BadInput("this portfolio is too large once it is unpacked; save fewer characters in one")
            return {part.filename: packed.open(part).read(part.file_size) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, LookupError):
        raise BadInput("this is not a whole Hero Lab portfolio; open it and save it again") from None


def _draft(candidate: Candidate, xml: bytes | None, files: dict[str, bytes]) -> Draft:
    draft = candidate.read()
    character = parsed_xml(decode(xml)).find(".//character") if xml else None
    if character is not None:
        draft.player = character.get("role") == "pc"
        image = character.find("images/image")
        draft.set_picture(files.get(f"images/{'' if image is None else image.get('filename')}", b""))
    return draft


def _unreadable() -> Draft:
    raise BadInput("its stat block is neither 5e's nor Pathfinder's")
