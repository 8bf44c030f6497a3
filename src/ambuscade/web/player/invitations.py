"""The GM's Players window: a code and a link for each seat, who is connected, the switches, and revoking."""

from collections import Counter
from dataclasses import dataclass

import segno
from fastapi import APIRouter, HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from ambuscade.model.cache import cached
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Pieces, Rows, fragment, render
from ambuscade.web.live.screens import Screen
from ambuscade.web.server import network, tunnel
from ambuscade.web.server.access import with_cookie
from ambuscade.web.server.public import PublicAddress
from ambuscade.web.server.site import At, Site, gm_only
from ambuscade.web.server.switch import remember_switch
from ambuscade.web.server.viewer import GM, TV, Viewer

router = APIRouter(dependencies=[gm_only])
TEMPLATE = "players/invitations.html"


@dataclass(frozen=True)
class Invitation:
    """`code` is drawn only while a phone could reach the link."""

    viewer: Viewer
    link: str
    local_link: str
    code: Markup | None
    devices: int


class Switch(BaseModel):
    open: bool


class OwnAddress(BaseModel):
    url: str = Field(max_length=300)


class Revocation(BaseModel):
    tag: str


@cached(64, by="value")
def qr_code(link: str) -> Markup:
    drawing = segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return Markup(drawing)


def draw(site: Site, _: Viewer, state: State) -> Pieces:
    on_wifi = [site.network.url(one) for one in network.local_addresses()] if site.network.is_open else []
    public = site.internet.address
    addresses = [public.url, *on_wifi] if public else on_wifi
    address = state["address"] if state.get("address") in addresses else next(iter(addresses), None)
    devices = Counter(viewer.tag for viewer in site.hub.viewers())

    def invitation(viewer: Viewer) -> Invitation:
        path = f"/join/{site.keys.of(viewer)}"
        link = (address or site.network.url()) + path
        return Invitation(viewer, link, path, qr_code(link) if address else None, devices[viewer.tag])

    seats = site.seats()
    cards = {f"invite-{viewer.tag}": fragment(TEMPLATE, "card", invitation(viewer)) for viewer in (*seats, TV)}
    reach = render(
        "players/reach.html",
        is_open=site.network.is_open,
        is_on_wifi=bool(on_wifi),
        internet=site.internet,
        local_url=site.network.url(),
        has_cloudflared=bool(tunnel.cloudflared()),
        addresses=addresses,
        address=address,
        has_seats=bool(seats),
    )
    here = {viewer.tag for viewer in seats}
    absent = tuple(one for one in site.keys.holders() if one.seat is not None and one.tag not in here)
    return {
        "players-reach": reach,
        "players-absent": fragment(TEMPLATE, "absent", absent),
        "players-invitations": Rows(cards),
    }


Screen(router, "players", draw)


@router.post("/players/network")
async def switch_network(switch: Switch, site: At) -> dict[str, object]:
    await site.network.listen(is_open=switch.open)
    site.refresh()
    await run_in_threadpool(remember_switch, site.table.campaign, is_open=switch.open)
    return {"ok": True}


@router.post("/players/internet")
async def switch_internet(switch: Switch, site: At) -> dict[str, object]:
    if switch.open:
        site.internet.open_tunnel(site.network.url())
    else:
        site.internet.close()
    site.refresh()
    return {"ok": True}


@router.post("/players/public-url")
async def use_own_address(address: OwnAddress, site: At) -> dict[str, object]:
    site.internet.use(PublicAddress.read(address.url))
    site.refresh()
    return {"ok": True}


@router.post("/players/revoke")
def revoke(revocation: Revocation, site: At) -> dict[str, object]:
    viewer = next((one for one in site.keys.holders() if one.tag == revocation.tag and not one.is_gm), None)
    if viewer is None:
        raise HTTPException(404, "There is no such seat.")
    site.keys.revoke(viewer)
    site.refresh()
    return {"ok": True, "message": f"The old link for {viewer.seat or 'the shared screen'} no longer works."}


@router.post("/players/revoke-all")
def revoke_all(site: At) -> Response:
    """The GM's own key too. This browser is handed the new one."""
    site.keys.renew(site.keys.holders())
    site.refresh()
    reply = JSONResponse({"ok": True, "message": "Everyone has a new link. The old ones no longer work."})
    return with_cookie(reply, site, GM, site.keys.of(GM))
