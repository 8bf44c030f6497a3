"""Who gets in, from where, and with how much."""

import re
import socket

import httpx
import ifaddr
import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ambuscade.model.errors import BadInput
from ambuscade.table import Table
from ambuscade.web import app
from ambuscade.web.server import network, switch
from ambuscade.web.server.viewer import Viewer

SCENE = "creatures: [{name: Wren, side: party}, {name: Borin, side: party}, {name: Mule, side: party, npc: true}]"
WREN = Viewer("seat", "Wren")
ROUTES = [route for router in app.ROUTERS for route in iter_route_contexts(router.routes)]
FOR_PLAYERS = {"/api/state", "/socket", "/seat", "/tv", "/socket/seat", "/socket/tv", "/join/{key}"}
ON_THE_MAP = {"/map/drawing", "/map/tile/{column}/{row}", "/map/walk", "/map/door", "/map/token/{key}", "/map/distance"}
FOR_SEATS = {"/api/commands", "/map/aim", "/map/ping"}
STAND_IN_LAN = "127.0.0.2"


def status_at(served, route, headers):
    path = re.sub(r"{.*?}", "1", route.path)
    if route.methods:
        # Without these, a route would find fault with the request before it looked at who sent it.
        asked = {"params": {"line": "next", "to": "A1"}, "json": {"at": "A1"}} if path.startswith("/map/") else {}
        return served.http.request(min(route.methods), path, headers=headers, **asked).status_code
    try:
        served.socket(path.removeprefix("/socket/"), additional_headers=headers)
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 101


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer guess"}, {"Authorization": b"Bearer \xe9"}])
def test_every_route_needs_a_key(serve, headers):
    served = serve(SCENE)
    assert {status_at(served, route, headers) for route in ROUTES if route.methods} == {401}


def test_every_socket_needs_a_key(serve):
    served = serve(SCENE)
    assert {status_at(served, route, {}) for route in ROUTES if not route.methods} == {403}


@pytest.mark.parametrize(("who", "own"), [("Wren", FOR_SEATS), ("tv", set())], ids=["seat", "tv"])
def test_players_reach_only_their_own_routes(serve, who, own):
    served = serve(SCENE)
    reached = {route.path for route in ROUTES if status_at(served, route, served.headers(who)) != 403}
    assert {path for path in reached if path != "/"} == FOR_PLAYERS | ON_THE_MAP | own
    assert served.get("/", who).status_code != 200


def test_only_player_characters_get_seats(serve):
    ready = serve(SCENE).ready
    assert list(ready.seats) == ["Wren", "Borin"]
    assert len({ready.gm_key, ready.tv_key, *ready.seats.values()}) == 4


def test_a_link_becomes_a_cookie(serve):
    served = serve(SCENE)
    joined = served.http.get(f"/join/{served.key('Wren')}")
    assert (joined.status_code, joined.headers["location"]) == (303, WREN.home)
    assert "HttpOnly" in joined.headers["set-cookie"]
    assert served.http.get("/api/state").json()["players"]["seat"]["name"] == "Wren"
    assert served.http.get("/api/state?as=gm").status_code == 401


def test_one_browser_can_hold_the_gm_and_a_seat(serve):
    served = serve(SCENE)
    for who in ("gm", "Wren"):
        served.http.get(f"/join/{served.key(who)}")
    assert "state" in served.http.get("/api/state").json()
    assert "state" not in served.http.get(f"/api/state?as={WREN.tag}").json()


def test_the_gm_opens_the_shared_screen_without_the_gms_secrets(serve):
    served = serve(SCENE)
    assert served.get("/tv").headers["location"] == f"/join/{served.key('tv')}"


@pytest.mark.parametrize(
    "headers",
    [{"Host": "rebound.example"}, {"Host": "127.0.0.1.example"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}],
)
def test_other_sites_are_refused(serve, headers):
    served = serve(SCENE)
    reply = served.http.post("/api/commands", json={"line": "start"}, headers=served.headers(**headers))
    assert reply.status_code == 403
    assert served.table.encounter.phase == "exploring"


def test_a_socket_checks_its_origin(serve):
    served = serve(SCENE)
    assert served.socket("tv", "tv", origin=served.url).catch_up()
    with pytest.raises(InvalidStatus):
        served.socket("tv", "tv", origin="http://elsewhere.example")


def test_pages_may_load_nothing_from_elsewhere(serve):
    served = serve(SCENE)
    for reply in (served.get("/seat", "Wren"), served.http.get("/seat")):
        policy = reply.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert reply.headers["cache-control"] == "no-store"
    assert [served.get(path).status_code for path in ("/docs", "/openapi.json", "/static/%2e%2e/app.py")] == [404] * 3


def test_keys_survive_a_restart_until_they_are_revoked(serve, tmp_path):
    with Table.open(campaign=tmp_path / "campaign.db") as table:
        table.open_scene_text(SCENE.encode())
        first = serve(table)
        first.post("/players/revoke", {"tag": WREN.tag})
        renewed = first.key("Wren")
        first.stop()
    again = serve(campaign=tmp_path / "campaign.db").ready
    assert again.gm_key == first.ready.gm_key
    assert again.seats == {"Wren": renewed, "Borin": first.ready.seats["Borin"]}
    assert renewed != first.ready.seats["Wren"]


def test_revoking_cuts_that_seat_off_at_once(serve):
    served = serve(SCENE)
    old, wren, borin = served.headers("Wren"), served.socket("seat", "Wren"), served.socket("seat", "Borin")
    wren.catch_up()
    assert served.post("/players/revoke", {"tag": WREN.tag}).status_code == 200
    assert served.http.get("/api/state", headers=old).status_code == 401
    with pytest.raises(ConnectionClosed):
        wren.catch_up()
    assert borin.catch_up()


def test_revoking_all_keeps_only_the_browser_that_asked(serve):
    served = serve(SCENE)
    old = [served.headers(who) for who in ("gm", "tv", "Wren")]
    served.post("/players/revoke-all")
    assert [served.http.get("/api/state", headers=headers).status_code for headers in old] == [401] * 3
    assert "state" in served.http.get("/api/state").json()


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_huge_body_is_refused(serve, is_chunked):
    body = b" " * 200_000
    reply = serve(SCENE).post("/api/commands", who="Wren", content=iter([body]) if is_chunked else body)
    assert (reply.status_code, reply.json()["error"]) == (413, "That is too large. The limit is 0.125 MB.")


def test_a_port_in_use_is_named_or_passed_over(serve, monkeypatch):
    taken = serve().port
    with pytest.raises(BadInput, match=f"Port {taken} is already in use"):
        serve(port=taken)
    monkeypatch.setattr(network, "USUAL_PORTS", [taken, 0])
    assert serve(port=None).port != taken


@pytest.fixture
def lan(monkeypatch):
    """A second loopback address plays the local network, so that no test is ever reachable from outside."""
    try:
        socket.create_server((STAND_IN_LAN, 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")
    monkeypatch.setattr(network, "EVERYWHERE", STAND_IN_LAN)
    monkeypatch.setattr(network, "local_addresses", lambda: [STAND_IN_LAN])


def test_the_switch_opens_and_closes_the_network(serve, lan):
    served = serve(SCENE)
    url = f"http://{STAND_IN_LAN}:{served.port}/api/state"
    with pytest.raises(httpx.ConnectError):
        served.get(url, "Wren")
    window = served.socket("players")
    assert "<svg viewBox" not in str(window.catch_up())
    served.post("/players/network", {"open": True})
    assert served.get(url, "Wren").status_code == 200
    assert f"http://{STAND_IN_LAN}:{served.port}/join/{served.key('Wren')}" in str(window.catch_up())
    served.url = url.removesuffix("/api/state")
    phone = served.socket("seat", "Wren")
    phone.catch_up()
    served.post("/players/network", {"open": False})
    assert served.get(url, "Wren").json()["error"] == "The GM has closed the table to the network."
    with pytest.raises(ConnectionClosed):
        phone.catch_up()


def test_the_switch_is_remembered_for_one_evening_on_one_network(serve, lan, monkeypatch):
    first = serve(SCENE, lan=True)
    assert first.ready.lan_url == f"http://{STAND_IN_LAN}:{first.port}"
    second = serve(first.table)
    assert second.ready.lan_url is None
    second.post("/players/network", {"open": True})
    assert serve(first.table).ready.lan_url
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.3"])
    assert not switch.was_left_open(first.table.campaign)
    monkeypatch.setattr(switch, "REMEMBERED_SECONDS", -1)
    second.post("/players/network", {"open": True})
    assert not switch.was_left_open(first.table.campaign)


@pytest.mark.parametrize("first_is_open", [False, True])
def test_an_open_table_and_a_closed_one_never_share_a_port(serve, lan, first_is_open):
    taken = serve(lan=first_is_open).port
    with pytest.raises(BadInput, match=f"Port {taken} is already in use"):
        serve(port=taken, lan=not first_is_open)


@pytest.mark.parametrize("other", ["bridge100", "vmenet0", "utun3", "docker0", "Hyper-V Virtual Ethernet Adapter"])
def test_the_wifi_comes_before_a_virtual_machine_or_a_vpn(monkeypatch, other):
    named = {other: "192.168.64.1", "en0": "10.0.0.7", "lo0": "127.0.0.1"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.local_addresses() == ["10.0.0.7", "192.168.64.1"]


def test_a_renamed_characters_old_link_is_listed_until_it_is_revoked(serve):
    served = serve(SCENE)
    old, window = served.headers("Wren"), served.socket("players")
    served.do("set Wren name Robin")
    assert "Revoke Wren" in str(window.catch_up())
    served.post("/players/revoke", {"tag": WREN.tag})
    assert window.catch_up()[-1]["html"]["players-absent"] == ""
    assert served.http.get("/api/state", headers=old).status_code == 401
