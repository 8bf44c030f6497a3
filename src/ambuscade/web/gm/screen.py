"""The GM's screen."""

from html import escape

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from ambuscade import commands
from ambuscade.model.cache import cached
from ambuscade.model.damage import DAMAGE_TYPES
from ambuscade.model.encounter import Encounter
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.ruleset import rules_of
from ambuscade.table import Table
from ambuscade.views.gm.creature.card import card_of, several_of
from ambuscade.views.gm.creature.stat_block import stat_block_of
from ambuscade.views.gm.creature.targeting import targeting_of
from ambuscade.views.gm.creature.targets import Target
from ambuscade.views.gm.grid import grids_of
from ambuscade.views.gm.order import Row, row_of
from ambuscade.views.gm.overview import GmView, gm_view
from ambuscade.views.gm.stage import Stage, stage_of, turn_tools_of
from ambuscade.views.gm.tactics import tactic_panel
from ambuscade.web.gm import typing_aids
from ambuscade.web.gm.focus import Focus, focus_of
from ambuscade.web.gm.log import Log
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Data, Pieces, Rows, fragment
from ambuscade.web.live.screens import Screen
from ambuscade.web.live.staleness import turn_token
from ambuscade.web.map.routes import map_piece
from ambuscade.web.server.site import At, Gm, Site
from ambuscade.web.server.viewer import Viewer

router = APIRouter()
router.include_router(typing_aids.router)
NOTHING = Markup()


def _draw(site: Site, viewer: Viewer, state: State) -> Pieces:
    table = site.table
    if not table.has_encounter:
        return {"focus": Data(None)}
    encounter = table.encounter
    focus = focus_of(encounter, state, turn_token(table, viewer))
    shows_map = encounter.map is not None and state.get("board") != "grid"
    view = gm_view(encounter, focus.alone, focus.unfolded, shows_map)
    rules = rules_of(encounter)
    return {
        **_top(table, view),
        "order": _order(view),
        "ending": fragment("gm/order.html", "ending", encounter.in_combat),
        **_centre(encounter, view, focus, shows_map),
        **_details(encounter, focus, shows_map),
        "log": site.part(Log).rows(),
        "preview-body": fragment("gm/preview.html", "preview", view.preview) if view.preview else NOTHING,
        "conditions": fragment("gm/forms.html", "conditions", (*sorted(rules.conditions), *EFFECTS)),
        "map": map_piece(site, viewer),
        "focus": Data(
            {
                "map": shows_map,
                "previewing": view.preview is not None,
                "waiting": encounter.pending is not None,
                "spares": rules.vocabulary.knockout,
                "actor": focus.actor and focus.actor.id,
                "target": focus.pick.target and focus.pick.target.id,
                "opponents": [one.id for one in encounter.opponents_of(focus.actor)]
                if focus.actor and focus.pick.target and shows_map
                else [],
            }
        ),
    }


def _top(table: Table, view: GmView) -> Pieces:
    encounter = table.encounter
    setting = encounter.setting.light, encounter.options.player_dice == "ask", encounter.is_exploring
    return {
        "heading": fragment(
            "gm/top.html", "heading", encounter.name, rules_of(encounter).name, view.phase, view.round, view.clock
        ),
        "step": fragment("gm/top.html", "step", view.next_step),
        "history": fragment("gm/top.html", "history", *_retraced(table)),
        "table-menu": fragment(
            "gm/top.html",
            "setting",
            *setting,
            encounter.clock.miles,
            encounter.map is not None,
            encounter.options.players_move,
            encounter.options.tactics,
        ),
    }


def _retraced(table: Table) -> tuple[str | None, str | None]:
    """What undo would take back and redo would bring again. None where there is nothing."""
    undone, redone = table.to_undo, table.to_redo
    return (undone.line[:80] if undone else "") if table.can_undo else None, redone.line[:80] if redone else None


def _order(view: GmView) -> Rows:
    rows = {}
    groups = tuple((one.group.name, one.title) for one in view.sections if one.group)
    for index, section in enumerate(view.sections):
        if section.group:
            rows[f"group-{section.group.name}"] = fragment("gm/dungeon.html", "group", section.group, groups)
        else:
            rows[f"section-{index}"] = fragment("gm/order.html", "title", index, section.title, section.drag)
        rows.update([_row(row, index, section.drag) for row in section.rows])
    return Rows(rows)


@cached(4096)
def _row(row: Row, section: int, drag: str) -> tuple[str, Markup]:
    """A row that has not changed is the same object, and finding it by identity is quicker than by value."""
    return f"row-{row.key}", fragment("gm/order.html", "row", row, section, drag)


def _centre(encounter: Encounter, view: GmView, focus: Focus, shows_map: bool) -> Pieces:
    stage = stage_of(encounter, focus.alone)
    hint = fragment("gm/stage.html", "hint", view.hint)
    targeting = (
        targeting_of(encounter, focus.using, focus.pick, shows_map) if focus.using and not encounter.pending else None
    )
    is_waiting = bool(encounter.pending and not view.preview)
    return {
        "stage": fragment("gm/stage.html", "stage", stage, shows_map),
        "hint": NOTHING if shows_map else hint,
        "side-hint": hint if shows_map else NOTHING,
        "asks": fragment(
            "gm/questions.html", "questions", view.questions, is_waiting, view.attack, bool(focus.selected)
        ),
        "result": fragment("gm/result.html", "result", view.result) if view.result else NOTHING,
        "using": fragment("gm/targeting.html", "targeting", targeting) if targeting else NOTHING,
        "board": NOTHING if shows_map else _board(encounter, stage),
    }


def _board(encounter: Encounter, stage: Stage) -> Markup:
    notes = encounter.briefing.notes if encounter.is_exploring else ""
    return fragment("gm/grid.html", "board", grids_of(encounter), encounter.phase, stage.has_map, notes, stage.starts)


def _details(encounter: Encounter, focus: Focus, shows_map: bool) -> Pieces:
    # Without a map or a grid, the middle of the screen is free for the stat block.
    is_roomy = encounter.in_combat and not encounter.map
    shown = focus.actor if is_roomy or len(focus.selected) < 2 else None
    sheet = (
        fragment("gm/sheet.html", "sheet", stat_block_of(encounter, shown, focus.pick, shows_map)) if shown else NOTHING
    )
    return {
        "card": _card(encounter, focus),
        "tactic": fragment("gm/tactic.html", "tactic", tactic) if (tactic := tactic_panel(encounter)) else NOTHING,
        "turn-tools": fragment("gm/stage.html", "turn_tools", turn_tools_of(encounter)),
        "wide-sheet": sheet if is_roomy else NOTHING,
        "sheet": NOTHING if is_roomy else sheet,
    }


def _card(encounter: Encounter, focus: Focus) -> Markup:
    if len(focus.selected) > 1:
        return fragment("gm/card.html", "several", several_of(encounter, focus.selected))
    if not focus.actor:
        return NOTHING
    card = card_of(encounter, focus.actor, focus.pick)
    options = "".join([_target(one, one.id == card.target) for one in card.targets])
    return fragment("gm/card.html", "card", row_of(encounter, focus.actor), card, Markup(options), bool(focus.selected))


def _target(target: Target, is_picked: bool) -> str:
    """There may be a hundred, each with a new distance in each turn, and a template is too slow for that."""
    words = f"{target.name} · {target.note}" if target.note and not is_picked else target.name
    return f'<option data-id="{target.id}" value="{target.id}"{" selected" * is_picked}>{escape(words)}</option>'


SCREEN = Screen(router, "gm", _draw)


@router.get("/")
def home(site: At, viewer: Gm) -> Response:
    if not site.table.has_encounter:
        return RedirectResponse("/prepare")
    return SCREEN.page("gm/page.html", site, viewer, commands=commands.COMMANDS, damage_types=DAMAGE_TYPES)


@router.get("/rulings.md")
def rulings(site: At, _: Gm) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="rulings.md"'}
    return Response(site.table.log_as_markdown(), media_type="text/markdown", headers=headers)
