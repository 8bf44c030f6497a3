"""Where a scene and its map come from: this computer's disk, an upload, or a zip of both."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from ambuscade.formats.scene.document import BadLine, line_of, parse
from ambuscade.formats.scene.drawing import FindFile
from ambuscade.formats.scene.reading import Scene, build_scene
from ambuscade.formats.text import decode
from ambuscade.model import limits
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import BadField, BadInput, did_you_mean
from ambuscade.model.party import Carried
from ambuscade.model.words import folded, one_line

_ZIP = b"PK\x03\x04"
_ZIP_BYTES = limits.MAP_FILE_BYTES + limits.SCENE_FILE_BYTES


def read_scene_file(path: Path, bestiary: Bestiary, carried: Carried) -> Scene:
    """A scene on this computer, whose map is looked for beside it. Raises `BadInput`."""

    def beside(name: str) -> bytes:
        file = path.parent / name.replace("\\", "/")
        try:
            if not file.is_file():
                raise BadInput(f"{file} is not there; a map's path starts from the scene's folder")
        except OSError as error:
            raise BadInput(f"{name[:80]} cannot be read: {error.strerror}") from None
        return _contents(file, limits.MAP_FILE_BYTES)

    return _read(_contents(path, _ZIP_BYTES), str(path), beside, bestiary, carried)


def read_scene(data: bytes, name: str, files: Mapping[str, bytes], bestiary: Bestiary, carried: Carried) -> Scene:
    """A scene whose map is looked for among `files`, and never on disk. Raises `BadInput`."""
    advice = "choose the scene and its map together, or put both in one zip file"
    return _read(data, one_line(name)[:200], _among(files, files.__getitem__, advice), bestiary, carried)


def _contents(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}") from None
    return _no_larger(data, most, str(path))


def _no_larger(data: bytes, most: int, name: str) -> bytes:
    if len(data) > most:
        raise BadInput(f"{name} is too large: the most is {most // limits.MEGABYTE} MB")
    return data


def _last_part(name: str) -> PurePosixPath:
    return PurePosixPath(PurePosixPath(name.replace("\\", "/")).name)


def _among(names: Iterable[str], read: Callable[[str], bytes], advice: str) -> FindFile:
    """A browser tells only a file's name, so folders do not count."""
    known = {folded(_last_part(name).name): name for name in names}

    def find(name: str) -> bytes:
        wanted = _last_part(name).name
        if folded(wanted) not in known:
            raise BadInput(f"{wanted} did not come with the scene; {did_you_mean(wanted, known.values()) or advice}")
        return read(known[folded(wanted)])

    return find


def _read(data: bytes, name: str, find_file: FindFile, bestiary: Bestiary, carried: Carried) -> Scene:
    if data.startswith(_ZIP):
        data, find_file = _unzipped(data, name)
    if b'"pixels_per_grid"' in data[:2000]:
        raise BadInput(f"{name} is a map, not a scene. Name it in a scene, as `map: {{file: {_last_part(name)}}}`.")
    if data.startswith(b"{\\rtf"):
        raise BadInput(f"{name} was saved as rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).")
    _no_larger(data, limits.SCENE_FILE_BYTES, name)
    title = one_line(_last_part(name).stem)[: limits.NAME_LENGTH]
    document = None
    try:
        document = parse(decode(data))
        if not document:
            raise BadInput("this scene is empty; it needs at least a `name` or some `creatures`")
        return build_scene(document, title if folded(title) else "Encounter", find_file, bestiary, carried)
    except BadLine as fault:
        raise BadInput(f"{name}, line {fault.line}: {fault}") from None
    except BadField as fault:
        raise BadInput(f"{name}, line {line_of(document, fault.path)}: {fault}") from None
    except BadInput as fault:
        raise BadInput(f"{name}: {fault}") from None


def _unzipped(data: bytes, name: str) -> tuple[bytes, FindFile]:
    faults = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
    damaged = "this zip file is damaged or locked; make it again"

    def read(member: str, most: int = limits.MAP_FILE_BYTES) -> bytes:
        # Python unpacks only these two kinds a little at a time.
        if archive.getinfo(member).compress_type not in (0, 8):
            raise BadInput("this zip file is packed in an unusual way; make it again with the ordinary setting")
        try:
            with archive.open(member) as file:
                return _no_larger(file.read(most + 1), most, one_line(member)[:80])
        except faults:
            raise BadInput(damaged) from None

    try:
        archive = ZipFile(BytesIO(data))
    except faults:
        raise BadInput(f"{name}: {damaged}") from None
    members = [member for member in archive.namelist() if not _last_part(member).name.startswith(".")]
    scenes = [member for member in members if member.casefold().endswith((".yaml", ".yml"))]
    try:
        if len(scenes) != 1:
            raise BadInput(f"a zipped scene holds exactly one .yaml file, and this holds {len(scenes)}")
        return read(scenes[0], limits.SCENE_FILE_BYTES), _among(members, read, "put it in the zip file too")
    except BadInput as fault:
        raise BadInput(f"{name}: {fault}") from None
