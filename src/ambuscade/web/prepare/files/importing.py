"""Opening what the GM has dropped: creatures, by way of a preview, or a scene."""

import re
from collections import Counter
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response

from ambuscade.formats.importers import COLUMN_FIELDS
from ambuscade.formats.scene import read_scene
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import validated
from ambuscade.model.words import counted, listed
from ambuscade.rulesets import RULE_SETS
from ambuscade.storage.importing import changes
from ambuscade.web.live.rendering import page, render
from ambuscade.web.prepare.files.preview import Corrected, Preview, preview_of
from ambuscade.web.prepare.files.scenes import Terms, open_scene
from ambuscade.web.prepare.files.uploads import Upload, held, let_go
from ambuscade.web.prepare.party import is_under_way, keep
from ambuscade.web.prepare.steps import Answer, party_rules
from ambuscade.web.server.site import At, Gm, Site

router = APIRouter()
ROWS_SHOWN = 100
_SCENE_FIELD = re.compile(rb"(?im)^(?:\xef\xbb\xbf|\xff\xfe)?(?:creatures|rules|map|light|options) *:")
_STAT_BLOCK = re.compile(rb"(?m)^(?:```+ *statblock|stats *: *\[|statblock *:)")
_MAP = re.compile(rb'^(?:\x89PNG|\xff\xd8\xff|RIFF)|"pixels_per_grid"')
_ZIPPED_SCENE = re.compile(rb"(?is)PK\x01\x02.{42}[^\0]{1,300}\.ya?ml")


def _kind(file: Upload) -> Literal["backup", "scene", "map", "creatures"]:
    if file.is_backup:
        return "backup"
    data = file.data
    if _MAP.search(data[:2000]):
        return "map"
    if data.startswith(b"PK\x03\x04"):
        return "scene" if _ZIPPED_SCENE.search(data[-20_000:]) else "creatures"
    if _STAT_BLOCK.search(data[:20_000]):
        return "creatures"
    is_scene = file.name.casefold().endswith((".yaml", ".yml")) or _SCENE_FIELD.search(data[:20_000])
    return "scene" if is_scene else "creatures"


def _previews(site: Site, batch: str, corrected: list[Corrected]) -> list[Preview]:
    rules = party_rules(site.table)
    by_file = dict(enumerate(corrected))
    return [preview_of(file, rules, by_file.get(index, Corrected())) for index, file in enumerate(held(site, batch))]


@router.get("/dialog/import")
def dialog(viewer: Gm, pasting: bool = False) -> Response:
    return page("prepare/import.html", viewer, pasting=pasting)


@router.post("/uploads/{batch}/open")
def open_files(batch: str, site: At, typed: dict[str, Any] | None = None, as_scene: bool = False) -> Answer:
    """A scene becomes a new encounter, with the other files for its map. Of anything else it says what `kind` it is."""
    files, table = held(site, batch), site.main.table
    scenes = [file for file in files if _kind(file) == "scene"] or [
        one for one in files[:as_scene] if not one.is_backup
    ]
    if len(scenes) > 1:
        raise BadInput("Open one scene at a time.")
    if not scenes:
        kind = _kind(files[0]) if len(files) == 1 else "creatures"
        if kind == "map":
            let_go(site)
        return {"kind": kind}
    with table.locked():
        beside = {file.name: file.data for file in files}
        scene = read_scene(scenes[0].data, scenes[0].name, beside, table.bestiary, table.campaign.carried())
        answer = open_scene(table, scene, validated(Terms, typed) if typed else None, batch)
    if "go" in answer:
        let_go(site)
    return answer


@router.post("/uploads/{batch}/preview")
def preview(batch: str, corrected: list[Corrected], site: At) -> Answer:
    table, previews = site.table, _previews(site, batch, corrected)
    with table.locked():
        planned = changes(table.campaign, (one for file in previews for one in file.chosen))
        under_way = is_under_way(site.main.table)
    html = render(
        "prepare/preview.html",
        previews=previews,
        planned={(change.found.player, change.found.sheet.name): change for change in planned},
        summary=_summary(Counter(change.found.player for change in planned)),
        is_under_way=under_way,
        column_fields=COLUMN_FIELDS,
        most=ROWS_SHOWN,
        words=RULE_SETS[party_rules(table)].vocabulary,
    )
    return {"html": html}


@router.post("/uploads/{batch}/import")
def import_files(batch: str, corrected: list[Corrected], site: At) -> Answer:
    found = [one for file in _previews(site, batch, corrected) for one in file.chosen]
    if not found:
        raise BadInput("There is nothing to import.")
    players = Counter(change.found.player for change in keep(site.table.preparing, found))
    let_go(site)
    where = " Monsters are at the top of the bestiary." if players[False] else ""
    return {"message": f"Imported {_summary(players)}.{where}"}


def _summary(players: Counter[bool]) -> str:
    return listed(counted(players[one], "character" if one else "monster") for one in (True, False) if players[one])
