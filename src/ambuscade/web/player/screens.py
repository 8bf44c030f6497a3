"""The players' phones and the shared screen. They draw nothing but the players' view and the party's map."""

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError

from ambuscade.model.cache import cached
from ambuscade.model.encounter import Encounter
from ambuscade.views.player.actions.menu import MenuName
from ambuscade.views.player.seat import SeatView, open_menu
from ambuscade.views.player.shared import OrderRow, PlayersView, players_view, view_of_seat
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Alone, Data, Piece, Pieces, Rows, fragment
from ambuscade.web.live.screens import Screen
from ambuscade.web.map.routes import map_piece
from ambuscade.web.server.site import Anyone, At, Site
from ambuscade.web.server.viewer import TV, Viewer

router = APIRouter()

SHARED, OWN, DICE, ACTIONS, MENU = (f"players/{name}.html" for name in ("shared", "own", "dice", "actions", "menu"))
_MENU_NAME = TypeAdapter(MenuName)
NEWS_SHOWN = 5
NO_ENCOUNTER = Encounter()
BATTLE_MAP, NOTHING = Markup("<battle-map></battle-map>"), Markup()


def _banner(view: PlayersView, seat: SeatView | None = None) -> Markup:
    own: tuple[int | None, ...] = ()
    if seat:
        turns_before = seat.turns_ended - seat.turn_is_over if seat.has_turn or seat.turn_is_over else None
        own = view.next == seat.name, turns_before, seat.loses_turn, seat.acting != seat.name
    return fragment(SHARED, "banner", view.phase, view.round, view.turn, view.next, view.rolling, view.arrived, *own)


def _row(view: PlayersView, index: int, row: OrderRow, *, is_own: bool = False) -> Markup:
    return _row_drawn(index, row, row.name == view.turn, is_own, index < len(view.rows))


@cached(4096)
def _row_drawn(index: int, row: OrderRow, is_current: bool, is_own: bool, is_in_order: bool) -> Markup:
    """A row that has not changed is the same object, and finding it by identity is quicker than by value."""
    return fragment(SHARED, "row", index, row, is_current, is_own, is_in_order)


@cached(4)
def _rows(encounter: Encounter) -> dict[str, Markup]:
    view = players_view(encounter)
    return {f"row-{index}": _row(view, index, row) for index, row in enumerate((*view.rows, *view.others))}


@cached(4)
def _for_everyone(encounter: Encounter) -> dict[str, Piece]:
    view = players_view(encounter)
    return {
        "banner": _banner(view),
        "order": Rows(_rows(encounter)),
        "news": fragment(SHARED, "news", view.news[-NEWS_SHOWN:]),
        "stage": BATTLE_MAP if encounter.map else NOTHING,
    }


def draw_tv(site: Site, viewer: Viewer, _: State) -> Pieces:
    encounter = site.table.encounter if site.table.has_encounter else NO_ENCOUNTER
    return _for_everyone(encounter) | {"map": map_piece(site, viewer)}


def draw_phone(site: Site, viewer: Viewer, state: State) -> Pieces:
    """What the shared screen shows, with the character's own place marked, and its sheet and actions."""
    encounter = site.table.encounter if site.table.has_encounter else NO_ENCOUNTER
    view, seat = players_view(encounter), view_of_seat(encounter, viewer.seat or "")
    pieces, everyone = dict(draw_tv(site, viewer, state)), (*view.rows, *view.others)
    index = next((index for index, row in enumerate(everyone) if seat and row.name == seat.name), None)
    if not seat or index is None:
        pieces |= dict.fromkeys(("asked", "rolled", "hiding", "offers", "sheet", "entered", "menu"), NOTHING)
        return pieces | {"dock": fragment(OWN, "absent", viewer.seat)}
    if seat.has_turn or seat.turn_is_over or view.next == seat.name:
        pieces["banner"] = _banner(view, seat)
    pieces["order"] = Rows(_rows(encounter) | {f"row-{index}": _row(view, index, everyone[index], is_own=True)})
    pieces["menu"] = _menu(encounter, seat, state)
    return {**pieces, **_own_pieces(seat, everyone[index], bool(view.rolling))}


def _menu(encounter: Encounter, seat: SeatView, state: State) -> Markup:
    """It is drawn only while the phone has it open."""
    if not state.get("menu"):
        return NOTHING
    try:
        menu = open_menu(encounter, seat.name, _MENU_NAME.validate_python(state["menu"]))
    except ValidationError:
        return NOTHING
    return (
        fragment(MENU, "menu", menu, any(one.kind == "cast" and one.line for one in seat.offers)) if menu else NOTHING
    )


@cached(64)
def _own_pieces(seat: SeatView, row: OrderRow, is_held_up: bool) -> Pieces:
    """What the end of a turn changes goes `Alone`: the same bytes are sent whether or not an unseen turn is next."""
    offers = () if is_held_up else seat.offers
    return {
        "turns-ended": Alone(Data(seat.turns_ended)),
        "asked": Alone(fragment(DICE, "asked", seat.asked, seat.questions, seat.hit_die)),
        "rolled": Alone(fragment(DICE, "rolled", seat.rolled)),
        "hiding": Alone(fragment(OWN, "hiding", seat.hiding, seat.blows)),
        "entered": Alone(fragment(DICE, "entered", seat.entered)),
        "offers": fragment(ACTIONS, "offers", offers, seat.main_kinds),
        "sheet": fragment(OWN, "sheet", seat.sheet),
        "dock": fragment(OWN, "dock", row, seat.death_saves, offers, bool(seat.asked)),
    }


PHONE = Screen(router, "seat", draw_phone, for_players=True)
TELEVISION = Screen(router, "tv", draw_tv, for_players=True)


@router.get("/seat")
def phone(site: At, viewer: Anyone) -> Response:
    if not viewer.seat:
        return RedirectResponse(viewer.home, 303)
    with site.table.locked():
        seat = view_of_seat(site.table.encounter, viewer.seat) if site.table.has_encounter else None
        return PHONE.page("players/phone.html", site, viewer, turn_is_over=bool(seat and seat.turn_is_over))


@router.get("/tv")
def television(site: At, viewer: Anyone) -> Response:
    if viewer.role != "tv":
        # With the GM's key, the map would show the GM's secrets to the whole room.
        return RedirectResponse(f"/join/{site.keys.of(TV)}" if viewer.is_gm else viewer.home, 303)
    return TELEVISION.page("players/tv.html", site, viewer)
