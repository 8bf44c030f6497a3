"""A server that is killed, a phone that stops reading, and a seat that floods."""

import json
import multiprocessing
import socket
import threading
from itertools import count
from random import Random

import httpx
import pytest
from fastapi import APIRouter
from markupsafe import Markup
from serving import PATIENCE, serve_until_killed
from websockets.exceptions import ConnectionClosed

from ambuscade.table import Table
from ambuscade.web import app
from ambuscade.web.live import hub
from ambuscade.web.live.screens import Screen
from ambuscade.web.server import pace

SCENE = "creatures: [{name: Wren, side: party}, {name: Borin, side: party}, {name: Troll, hp: 100000}]"
KILLS = 50
PRELOADED = [
    "ambuscade.web.server.serving",
    "httpx",
    "pytest",
    "websockets.sync.client",
    "anyio._backends._asyncio",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
]


def test_no_acknowledged_command_is_lost_to_a_kill(tmp_path):
    campaign, random, ids = tmp_path / "campaign.db", Random(1), count()
    with Table.open(campaign=campaign) as table:
        table.open_scene_text(SCENE.encode())
    # Forking from a process that has already imported the server saves a second on each start.
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    processes.set_forkserver_preload(PRELOADED)
    acknowledged, command = 0, {"line": "damage Troll 1", "id": "first"}
    for _ in range(KILLS):
        ours, theirs = processes.Pipe()
        server = processes.Process(target=serve_until_killed, args=(campaign, theirs), daemon=True)
        server.start()
        assert ours.poll(PATIENCE)
        ready = ours.recv()
        killer = threading.Timer(random.uniform(0, 0.03), server.kill)
        headers = {"Authorization": f"Bearer {ready.gm_key}"}
        gm = httpx.Client(base_url=ready.url, headers=headers, trust_env=False, verify=False, timeout=PATIENCE)
        # The command that the last kill cut short is sent again, as a page would: it must count exactly once.
        with gm, pytest.raises(httpx.TransportError):
            for sent in count():
                reply = gm.post("/api/commands", json=command).json()
                acknowledged += 1
                assert reply["state"]["creatures"]["Troll"]["hp"] == 100_000 - acknowledged
                command["id"] = str(next(ids))
                if sent == 0:
                    killer.start()
        server.join()
    with Table.open(campaign=campaign) as table:
        assert table.encounter.named("Troll").health.wounds - acknowledged in (0, 1)
    assert acknowledged >= KILLS


@pytest.fixture
def add_screen(monkeypatch):
    router = APIRouter()
    monkeypatch.setattr(app, "ROUTERS", [*app.ROUTERS, router])
    return lambda name, draw: Screen(router, name, draw, for_players=True)


def test_a_phone_that_stops_reading_stalls_nobody_and_is_owed_only_the_latest(serve, add_screen):
    steps, padding = 40, "." * 500_000
    add_screen(
        "big", lambda site, *_: {"text": Markup(f"{site.table.encounter.named('Troll').health.wounds}{padding}")}
    )
    served = serve(SCENE)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    line.connect(("127.0.0.1", served.port))
    asleep, awake = served.socket("big", "Wren", sock=line, max_queue=1), served.socket("big", "Borin")
    for step in range(1, steps + 1):
        assert served.command("damage Troll 1").status_code == 200
        assert awake.catch_up()[-1]["html"]["text"] == f"{step}{padding}"
    missed = asleep.catch_up()
    assert missed[-1]["html"]["text"] == f"{steps}{padding}"
    assert len(missed) < steps


def test_a_seat_that_floods_is_slowed_and_nobody_else_is(serve, monkeypatch):
    monkeypatch.setattr(pace, "BURST", 20)
    monkeypatch.setattr(pace, "PER_SECOND", 0)
    served = serve(SCENE)
    replies = [served.command("total stealth Wren=1", "Wren") for _ in range(25)]
    assert [reply.status_code for reply in replies[20:]] == [429] * 5
    assert "too much at once" in replies[-1].json()["error"]
    assert served.command("total stealth Borin=1", "Borin").status_code == 200
    assert all(served.command("damage Troll 1").status_code == 200 for _ in range(25))
    chatter = served.socket("seat", "Borin")
    with pytest.raises(ConnectionClosed):
        for _ in range(25):
            chatter.catch_up()


@pytest.mark.parametrize("message", ["nonsense", b"\0", json.dumps({"state": 3}), " " * 100_000], ids=range(4))
def test_a_socket_that_talks_nonsense_is_closed(serve, message):
    phone = serve(SCENE).socket("seat", "Wren")
    with pytest.raises(ConnectionClosed):
        phone.connection.send(message)
        phone.catch_up()


def test_a_seats_oldest_socket_makes_way(serve, monkeypatch):
    monkeypatch.setattr(hub, "SOCKETS_PER_PLAYER", 1)
    served = serve(SCENE)
    old = served.socket("seat", "Wren")
    old.catch_up()
    assert served.socket("seat", "Wren").catch_up()
    with pytest.raises(ConnectionClosed):
        old.catch_up()


def test_a_screen_that_fails_says_so_and_spares_the_others(serve, add_screen):
    add_screen("broken", lambda *_: 1 / 0)
    served = serve(SCENE)
    assert served.socket("broken", "Wren").catch_up() == [{"error": hub.UNDRAWN}]
    assert served.socket("seat", "Borin").catch_up()


def test_screens_that_show_the_same_are_drawn_once(serve, add_screen):
    drawn = []
    add_screen("counted", lambda _, viewer, __: drawn.append(viewer.role) or {})
    served = serve(SCENE)
    sockets = [served.socket("counted", who) for who in ("tv", "tv", "tv", "Wren")]
    for each in sockets:
        each.catch_up()
    drawn.clear()
    served.do("damage Troll 1")
    assert [each.catch_up() for each in sockets] == [[]] * 4
    assert sorted(drawn) == ["seat", "tv"]


def test_only_the_rows_that_changed_are_sent(serve):
    served = serve(SCENE, "start")
    tv = served.socket("tv", "tv")
    tv.catch_up()
    served.do("damage Troll 1")
    [update] = tv.catch_up()
    assert list(update["rows"]["order"]) == ["changed"]
    assert ["Troll" in row for row in update["rows"]["order"]["changed"].values()] == [True]
