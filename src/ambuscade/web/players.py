"""The players' phones and the shared screen. They draw nothing but the players' view and the party's map."""

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from ambuscade.views.players import PlayersView, Row, players_view
from ambuscade.web.hub import State
from ambuscade.web.maps import map_piece
from ambuscade.web.rendering import Piece, Pieces, Rows, fragment
from ambuscade.web.screens import Screen
from ambuscade.web.site import Anyone, At, Site
from ambuscade.web.viewer import TV, Viewer

router = APIRouter()

SHARED, OWN, DICE = "players/shared.html", "players/own.html", "players/dice.html"
NEWS_SHOWN = 5


def _view(site: Site, viewer: Viewer) -> PlayersView:
    return players_view(site.table.encounter, viewer.seat) if site.table.has_encounter else PlayersView()


def _row(view: PlayersView, index: int, row: Row, *, is_own: bool = False) -> Markup:
    return fragment(SHARED, "row", index, row, row.name == view.turn, is_own, index < len(view.rows))


def _order(site: Site, view: PlayersView) -> Rows:
    """The rows are drawn once for all the screens, and then each phone marks its own."""
    everyone, memo = (*view.rows, *view.others), site.table.encounter.memo if site.table.has_encounter else {}
    if Rows not in memo:
        memo[Rows] = {f"row-{index}": _row(view, index, row) for index, row in enumerate(everyone)}
    own = view.seat.name if view.seat else None
    marked = {f"row-{i}": _row(view, i, row, is_own=True) for i, row in enumerate(everyone) if row.name == own}
    return Rows(memo[Rows] | marked)


def _common(site: Site, viewer: Viewer, view: PlayersView) -> dict[str, Piece]:
    own, has_turn = (view.seat.name, view.seat.has_turn) if view.seat else (None, False)
    battle_map = map_piece(site, viewer)
    return {
        "banner": fragment(SHARED, "banner", view.phase, view.round, view.turn, view.next, view.rolling, own, has_turn),
        "order": _order(site, view),
        "news": fragment(SHARED, "news", view.news[-NEWS_SHOWN:]),
        "stage": Markup("<battle-map></battle-map>" if battle_map.value else ""),
        "map": battle_map,
    }


def draw_tv(site: Site, viewer: Viewer, _: State) -> Pieces:
    return _common(site, viewer, _view(site, viewer))


def draw_phone(site: Site, viewer: Viewer, _: State) -> Pieces:
    view = _view(site, viewer)
    seat, pieces = view.seat, _common(site, viewer, view)
    row = seat and next((row for row in (*view.rows, *view.others) if row.name == seat.name), None)
    if not seat or not row:
        pieces |= dict.fromkeys(("asked", "rolled", "offers", "sheet"), Markup())
        return pieces | {"dock": fragment(OWN, "absent", viewer.seat)}
    offers = () if view.rolling else seat.offers
    return pieces | {
        "asked": fragment(DICE, "asked", seat.name, seat.asked),
        "rolled": fragment(DICE, "rolled", seat.rolled),
        "offers": fragment(OWN, "offers", offers),
        "sheet": fragment(OWN, "sheet", seat.name, seat.ac, seat.speed, seat.passive_perception, seat.checks),
        "dock": fragment(OWN, "dock", row, seat.death_saves, offers, bool(seat.asked)),
    }


PHONE = Screen(router, "seat", draw_phone, for_players=True)
TELEVISION = Screen(router, "tv", draw_tv, for_players=True)


@router.get("/seat")
def phone(site: At, viewer: Anyone) -> Response:
    return PHONE.page("players/phone.html", site, viewer) if viewer.seat else RedirectResponse(viewer.home, 303)


@router.get("/tv")
def television(site: At, viewer: Anyone) -> Response:
    if viewer.role != "tv":
        # With the GM's key, the map would show the GM's secrets to the whole room.
        return RedirectResponse(f"/join/{site.keys.of(TV)}" if viewer.is_gm else viewer.home, 303)
    return TELEVISION.page("players/tv.html", site, viewer)
