"""Playing through HAProxy, with TLS, over a line that is slow and drops its connections. All of it is on loopback."""

import asyncio
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import suppress

import httpx
import pytest
from browsing import LAPTOP, check_page
from playwright.sync_api import expect
from serving import PATIENCE
from websockets.sync.client import connect

from ambuscade.web.server import serving

HAPROXY = shutil.which("haproxy") or shutil.which("/usr/sbin/haproxy")
pytestmark = pytest.mark.skipif(not (HAPROXY and shutil.which("openssl")), reason="It needs haproxy and openssl.")

SCENE = """
map: {size: [20, 12]}
creatures:
  - {name: Wren, side: party, hp: 20, at: B2}
  - {name: Orc, hp: 15, at: C2}
  - {name: Borin, side: party, hp: 30, at: B3}
"""
DELAY_EACH_WAY = 0.1
CONFIG = """
defaults
    mode http
    option forwardfor
    timeout connect 20s
    timeout client 60s
    timeout server 60s
    timeout tunnel {idle}s
listen table
    bind fd@{listener} ssl crt {pem}
    server ambuscade 127.0.0.1:{port}
"""


class SlowLine:
    """Carries TCP to a port, late."""

    def __init__(self, to):
        self._to, self._ends = to, []
        self.loses_answers = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    async def _connect(self, near_in, near_out):
        far_in, far_out = await asyncio.open_connection("127.0.0.1", self._to)
        self._ends += [near_out, far_out]
        await asyncio.gather(self._carry(near_in, far_out), self._carry(far_in, near_out, is_answer=True))

    async def _carry(self, reader, writer, is_answer=False):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not (is_answer and self.loses_answers):
                    self._loop.call_later(DELAY_EACH_WAY, writer.write, data)
        await asyncio.sleep(2 * DELAY_EACH_WAY)
        writer.close()

    def drop_everything(self):
        async def drop():
            while self._ends:
                self._ends.pop().transport.abort()
            self.loses_answers = False

        self._run(drop())

    def close(self):
        async def finish():
            self._server.close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

        self.drop_everything()
        self._run(finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


@pytest.fixture
def online(serve, tmp_path):
    """`online(idle=60)` gives the table, and the line on which it is reached at `served.ready.public_url`."""
    pem, running = tmp_path / "table.pem", []
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=table.example"
    subprocess.run([*make.split(), "-keyout", f"{pem}.key", "-out", pem], check=True, capture_output=True)

    def start(idle=60):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            line = SlowLine(listener.getsockname()[1])
            url = f"https://table.example:{line.port}"
            served = serve(SCENE, "total initiative Wren=20 Orc=10 Borin=5", "start", public_url=url)
            config = tmp_path / "haproxy.cfg"
            config.write_text(CONFIG.format(idle=idle, listener=listener.fileno(), pem=pem, port=served.port))
            running.append((line, subprocess.Popen([HAPROXY, "-db", "-f", config], pass_fds=[listener.fileno()])))
        return served, line

    yield start
    for line, proxy in running:
        proxy.kill()
        proxy.wait()
        line.close()


def test_a_player_on_a_laptop_plays_through_lost_answers_and_dropped_connections(online, browser):
    served, line = online()
    with browser.new_context(ignore_https_errors=True, **LAPTOP) as context:
        page = context.new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(error))
        page.goto(f"{served.ready.public_url}/join/{served.key('Wren')}")
        page.wait_for_selector("body[data-live] .map-token")
        assert [cookie["secure"] for cookie in context.cookies()] == [True]
        stage = page.locator("#stage").bounding_box()
        assert stage["width"] * stage["height"] > 0.7 * 1366 * 768
        check_page(page)

        ended = threading.Event()
        served.table.watch(ended.set)
        line.loses_answers = True
        page.get_by_role("button", name="End turn").click()
        assert ended.wait(PATIENCE)
        with page.expect_response("**/api/commands*") as retry:
            line.drop_everything()
        assert retry.value.ok
        expect(page.locator("h1")).to_have_text("Orc’s turn")
        assert served.table.encounter.current.name == "Orc"

        line.drop_everything()
        served.do("damage Wren 7")
        expect(page.locator("#dock .points")).to_contain_text("13/20")
        expect(page.locator("#cut-off")).to_be_hidden()
    gm = served.headers(Host=served.ready.public_url.removeprefix("https://"))
    assert httpx.get(f"https://127.0.0.1:{line.port}/", headers=gm, verify=False, trust_env=False).status_code == 403


def test_a_silent_socket_outlives_the_proxys_patience(online, monkeypatch):
    monkeypatch.setattr(serving, "KEEP_ALIVE_SECONDS", 0.2)
    served, line = online(idle=3)
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    options = {"sock": socket.create_connection(("127.0.0.1", line.port)), "ssl": trusting, "ping_interval": None}
    address = f"wss://table.example:{line.port}/socket/tv"
    with connect(address, additional_headers=served.headers("tv"), **options) as tv:
        tv.recv(PATIENCE)
        with pytest.raises(TimeoutError):
            tv.recv(4)
        served.do("next")
        assert "Orc" in tv.recv(PATIENCE)
