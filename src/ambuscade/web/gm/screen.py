"""The GM's screen."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from ambuscade import commands
from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.card import card_of, several_of
from ambuscade.views.gm.forecast import forecast_of
from ambuscade.views.gm.grid import grids_of
from ambuscade.views.gm.overview import GmView, gm_view
from ambuscade.views.gm.stage import Stage, stage_of
from ambuscade.views.gm.stat_block import stat_block_of
from ambuscade.web.gm.log import Log
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Data, Pieces, Rows, fragment
from ambuscade.web.live.screens import Screen
from ambuscade.web.live.staleness import turn_token
from ambuscade.web.map.routes import map_piece
from ambuscade.web.server.site import At, Gm, Site
from ambuscade.web.server.viewer import Viewer

router = APIRouter()
NOTHING = Markup()


def _selected(encounter: Encounter, state: State, turn: str) -> list[Creature]:
    """A selection lasts for the turn in which it was made."""
    identities = state.get("selected")
    if state.get("during") != turn or not isinstance(identities, list):
        return []
    return [encounter.creatures[one] for one in identities if isinstance(one, int) and one in encounter.creatures]


def _draw(site: Site, viewer: Viewer, state: State) -> Pieces:
    table = site.table
    if not table.has_encounter:
        return {"focus": Data(None)}
    encounter = table.encounter
    selected = _selected(encounter, state, turn_token(table, viewer))
    alone = selected[0] if len(selected) == 1 else None
    focus = selected[-1] if selected else encounter.current
    view = gm_view(encounter, alone)
    shows_map = encounter.map is not None and state.get("board") != "grid"
    # Without a map or a grid, the middle of the screen is free for the stat block.
    is_roomy = encounter.in_combat and not encounter.map
    # Several selected are the targets of whoever has the turn, whose stat block is still wanted.
    shown = focus if len(selected) < 2 else encounter.current if is_roomy else None
    stage = stage_of(encounter, alone)
    block = stat_block_of(encounter, shown) if shown else None
    sheet = fragment("gm/sheet.html", "sheet", block, not stage.pathfinder) if block else NOTHING
    setting = (
        encounter.setting.light,
        encounter.options.player_dice == "ask",
        encounter.is_exploring,
        encounter.clock.miles,
    )
    hint = fragment("gm/stage.html", "hint", view.hint)
    is_waiting = bool(encounter.pending and not view.preview)
    heading = (encounter.name, rules_of(encounter).name, view.phase, view.round)
    return {
        "heading": fragment("gm/top.html", "heading", *heading),
        "step": fragment("gm/top.html", "step", view.next_step),
        "history": fragment("gm/top.html", "history", table.can_undo, table.can_redo),
        "table-menu": fragment("gm/top.html", "setting", *setting, stage.has_map),
        "order": _order(view),
        "stage": fragment("gm/stage.html", "stage", stage, shows_map),
        "asks": fragment("gm/stage.html", "asks", view.asks, is_waiting, view.blow, bool(selected)),
        "hint": NOTHING if shows_map else hint,
        "side-hint": hint if shows_map else NOTHING,
        "turn-tools": fragment("gm/stage.html", "turn_tools", stage),
        "board": NOTHING if shows_map else _board(encounter, stage),
        "wide-sheet": sheet if is_roomy else NOTHING,
        "card": _card(encounter, view, selected, focus),
        "sheet": NOTHING if is_roomy else sheet,
        "log": site.part(Log).rows(),
        "preview-body": fragment("gm/preview.html", "preview", view.preview) if view.preview else NOTHING,
        "conditions": fragment("gm/forms.html", "conditions", (*sorted(rules_of(encounter).conditions), *EFFECTS)),
        "map": map_piece(site, viewer),
        "focus": Data(
            {
                "phase": encounter.phase,
                "map": shows_map,
                "previewing": view.preview is not None,
                "spares": rules_of(encounter).vocabulary.knockout,
                "damage": encounter.turn and encounter.turn.last_damage,
                "saved": list(encounter.turn.saved) if encounter.turn else [],
            }
        ),
    }


def _order(view: GmView) -> Rows:
    rows = {}
    for index, group in enumerate(view.groups):
        rows[f"group-{index}"] = fragment("gm/order.html", "title", index, group.title, group.drag)
        rows |= {f"row-{row.key}": fragment("gm/order.html", "row", row, index, group.drag) for row in group.rows}
    return Rows(rows)


def _board(encounter: Encounter, stage: Stage) -> Markup:
    notes = encounter.briefing.notes if encounter.is_exploring else ""
    return fragment("gm/grid.html", "board", grids_of(encounter), stage.phase, stage.has_map, notes, stage.pathfinder)


def _card(encounter: Encounter, view: GmView, selected: list[Creature], focus: Creature | None) -> Markup:
    if len(selected) > 1:
        return fragment("gm/card.html", "several", several_of(encounter, selected))
    row = next((row for group in view.groups for row in group.rows if focus and row.key == str(focus.id)), None)
    if not focus or not row:
        return NOTHING
    return fragment("gm/card.html", "card", row, card_of(encounter, focus), bool(selected))


SCREEN = Screen(router, "gm", _draw)


@router.get("/")
def home(site: At, viewer: Gm) -> Response:
    if not site.table.has_encounter:
        return RedirectResponse("/prepare")
    return SCREEN.page("gm/page.html", site, viewer, commands=commands.COMMANDS)


@router.get("/completions")
def completions(site: At, _: Gm, text: Annotated[str, Query(max_length=limits.LINE_LENGTH)] = "") -> object:
    table = site.table
    found = commands.complete(table.encounter, text, table.bestiary)
    verb = "".join(text.casefold().split()[:1])
    command = next((command for command in commands.COMMANDS if command.name == verb), None)
    forecast = forecast_of(table.encounter, text, table.bestiary)
    return {
        "completions": [completion._asdict() for completion in found],
        "usages": command.usages if command else [],
        "summary": command.summary if command else "",
        "forecast": forecast._asdict() if command else None,
    }


@router.get("/rulings.md")
def rulings(site: At, _: Gm) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="rulings.md"'}
    return Response(site.table.log_as_markdown(), media_type="text/markdown", headers=headers)
