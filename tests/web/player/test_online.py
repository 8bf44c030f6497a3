"""The public address: who gets in there, and the tunnel that the Players window runs."""

import json
import os
import sys

import pytest
from serving import PATIENCE
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ambuscade.cli import main
from ambuscade.web.server import pace, tunnel
from ambuscade.web.server.public import PublicAddress

SCENE = "creatures: [{name: Wren, side: party}, {name: Borin, side: party}]"
PUBLIC = "https://table.example"
THERE = {"Host": "table.example"}
STAND_IN = """
import sys, time
print("INF Requesting new quick Tunnel on trycloudflare.com...", *sys.argv[1:], file=sys.stderr, flush=True)
{then}
"""
SUCCEEDS = 'print("INF |  https://red-fox.trycloudflare.com  |", file=sys.stderr, flush=True); time.sleep(60)'
FAILS = """sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')"""


def state(served, who, **headers):
    return served.http.get("/api/state", headers=served.headers(who, **headers))


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        (" HTTPS://Table.Example:443/ ", "table.example"),
        ("table.example:8443", "table.example:8443"),
        ("https://höhle.example", "xn--hhle-5qa.example"),
    ],
)
def test_an_address_is_read_as_a_browser_writes_it(typed, host):
    assert PublicAddress.read(typed).host == host


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("http://table.example", "is not encrypted"),
        ("https://table.example/dnd", "has a path"),
        ("https://table.example:port", "is not an address"),
        ("https://a; script-src *", "is not an address"),
        ("https://me@table.example", "is not an address"),
        ("", "is not an address"),
    ],
)
def test_a_bad_address_is_refused_before_anything_opens(typed, fault, tmp_path, capsys):
    assert main(["serve", "--public-url", typed, "--campaign", str(tmp_path / "campaign.db")]) == 2
    assert fault in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_it_is_closed_unless_asked_for(serve):
    assert state(serve(SCENE), "Wren", **THERE).status_code == 403


@pytest.mark.parametrize(
    "sign", [THERE, {"Host": "table.example:443"}, {"X-Forwarded-For": "192.0.2.1"}, {"Origin": PUBLIC}], ids=str
)
def test_players_get_in_there_and_the_gm_does_not(serve, sign):
    served = serve(SCENE, public_url=PUBLIC)
    assert [state(served, who, **sign).status_code for who in ("Wren", "tv", "gm")] == [200, 200, 403]
    assert served.http.get(f"/join/{served.key()}", headers=sign).status_code == 403
    assert served.http.post("/players/revoke-all", headers=served.headers("Wren", **sign)).status_code == 403
    assert state(served, "gm").status_code == 200


def test_the_gms_socket_and_other_sites_are_refused_there(serve):
    served = serve(SCENE, public_url=PUBLIC)
    with pytest.raises(InvalidStatus):
        served.socket("tv", "gm", origin=PUBLIC)
    for origin in ("http://table.example", "https://elsewhere.example", served.url):
        assert state(served, "Wren", Origin=origin, **THERE).status_code == 403


def test_cookies_are_secure_only_there(serve):
    served = serve(SCENE, public_url=PUBLIC)
    there, here = (served.http.get(f"/join/{served.key('Wren')}", headers=sign) for sign in (THERE, {}))
    assert "; Secure" in there.headers["set-cookie"]
    assert "Secure" not in here.headers["set-cookie"]
    assert "connect-src 'self' wss://table.example;" in there.headers["content-security-policy"]


def test_wrong_keys_shut_a_sender_out_for_a_while_but_nobody_who_has_joined(serve, monkeypatch):
    served, link = serve(SCENE, public_url=PUBLIC), "/join/{}".format

    def get(path, sender, **more):
        return served.http.get(path, headers={"X-Forwarded-For": sender, **THERE, **more})

    cookie = get(link(served.key("Wren")), "192.0.2.1").headers["set-cookie"].partition(";")[0]
    tries = [get(link("guess"), f"10.0.0.{number}, 192.0.2.1").status_code for number in range(12)]
    assert tries == [401] * 10 + [429] * 2
    assert get(link(served.key("Borin")), "192.0.2.1").status_code == 429
    assert get(link(served.key("Borin")), "192.0.2.2").status_code == 303
    assert get("/api/state", "192.0.2.1", Cookie=cookie).status_code == 200
    monkeypatch.setattr(pace, "WRONG_KEY_SECONDS", 0)
    assert get(link(served.key("Borin")), "192.0.2.1").status_code == 303


def test_stopping_cuts_off_those_who_came_that_way(serve):
    served = serve(SCENE, public_url=PUBLIC)
    far, near = served.socket("seat", "Wren", origin=PUBLIC), served.socket("seat", "Borin")
    far.catch_up()
    served.post("/players/internet", {"open": False})
    with pytest.raises(ConnectionClosed):
        far.catch_up()
    assert near.catch_up()
    assert state(served, "Wren", **THERE).status_code == 403


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a stand-in in cloudflared's place. The real one is never looked for."""
    if os.name == "nt":
        pytest.skip("The stand-in is a script.")
    program = tmp_path / "cloudflared"
    monkeypatch.setattr(tunnel, "USUAL_PLACES", [str(program)])

    def install(then):
        program.write_text(f"#!{sys.executable}{STAND_IN.format(then=then)}")
        program.chmod(0o755)

    return install


def shown_when(window, words):
    while words not in (update := str(json.loads(window.connection.recv(PATIENCE)))):
        pass
    return update


def test_the_window_explains_the_choices_when_cloudflared_is_missing(serve, install):
    served = serve(SCENE)
    window = served.socket("players")
    assert "brew install cloudflared" in str(window.catch_up())
    assert "not installed" in served.post("/players/internet", {"open": True}).json()["error"]
    served.post("/players/public-url", {"url": "table.example"})
    assert f"{PUBLIC}/join/{served.key('Wren')}" in str(window.catch_up())


def test_the_window_runs_one_tunnel_which_ends_with_the_table(serve, install):
    install(SUCCEEDS)
    served = serve(SCENE)
    window = served.socket("players")
    assert "Start a tunnel" in str(window.catch_up())
    served.post("/players/internet", {"open": True})
    process = served.site.internet.tunnel._process
    served.post("/players/internet", {"open": True})
    assert f"https://red-fox.trycloudflare.com/join/{served.key('Wren')}" in shown_when(window, "can join at")
    assert process.args[1:] == ["tunnel", "--no-autoupdate", "--url", served.url]
    assert state(served, "Wren", Host="red-fox.trycloudflare.com").status_code == 200
    served.stop()
    assert process.poll() is not None


def test_a_tunnel_that_fails_says_why(serve, install):
    install(FAILS)
    served = serve(SCENE)
    window = served.socket("players")
    served.post("/players/internet", {"open": True})
    assert "no such host" in shown_when(window, "has stopped")
    assert served.site.internet.address is None
