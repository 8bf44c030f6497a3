"""A real server on loopback, and clients for its routes and sockets."""

import json
import threading
from concurrent.futures import Future
from contextlib import ExitStack

import httpx
import pytest
from websockets.sync.client import connect

from ambuscade.table import Table
from ambuscade.web.server.public import PublicAddress
from ambuscade.web.server.serving import Server
from ambuscade.web.server.viewer import GM, TV, Viewer

PATIENCE = 20


def viewer_of(who):
    return {"gm": GM, "tv": TV}.get(who) or Viewer("seat", who)


class Served:
    """Serves a table from a thread. `who` is "gm", "tv" or a character's name."""

    def __init__(self, table, port=0, lan=False, public_url=None):
        self.table = table
        self._closing = ExitStack()
        started = Future()
        self._server = Server(table, port, lan, started.set_result, public_url and PublicAddress.read(public_url))
        self.site = self._server.site

        def run():
            try:
                self._server.run()
            except Exception as error:
                started.set_exception(error)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        self.ready = started.result(PATIENCE)
        self.url, self.port = self.ready.url, self.site.network.port
        self.http = self._closing.enter_context(
            httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=PATIENCE)
        )

    def stop(self):
        self._closing.close()
        self._server.should_exit = True
        self._thread.join(PATIENCE)

    def key(self, who="gm"):
        return self.site.keys.of(viewer_of(who))

    def headers(self, who="gm", **more):
        return {"Authorization": f"Bearer {self.key(who)}", **more}

    def get(self, path, who="gm", **options):
        return self.http.get(path, headers=self.headers(who), **options)

    def post(self, path, body=None, who="gm", **options):
        return self.http.post(path, json=body, headers=self.headers(who), **options)

    def command(self, line, who="gm", **fields):
        return self.post("/api/commands", {"line": line, **fields}, who)

    def do(self, *lines):
        for line in lines:
            reply = self.table.run(line)
            assert reply.ok, f"{line}: {reply.error}"

    def socket(self, screen, who="gm", **options):
        options = {"additional_headers": self.headers(who), "max_size": None, "close_timeout": 0.2, **options}
        address = f"{self.url.replace('http', 'ws')}/socket/{screen}"
        return Socket(self._closing.enter_context(connect(address, proxy=None, **options)))


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self._pings = 0

    def catch_up(self, **state):
        """Every update since the last call, without the pongs. Keywords are told to the server as the page's state."""
        self._pings += 1
        self.connection.send(json.dumps({"ping": self._pings, "state": state or None}))
        updates, pong = [], None
        while pong != self._pings:
            update = json.loads(self.connection.recv(PATIENCE))
            pong = update.pop("pong", None)
            updates += [update] if update else []
        return updates


@pytest.fixture
def serve():
    """`serve(scene, *lines)`: the scene is YAML text, an example's name, a Table, or None for an empty campaign."""
    with ExitStack() as closing:

        def start(scene=None, *lines, seed=1, campaign=None, **options):
            table = scene
            if not isinstance(scene, Table):
                table = closing.enter_context(Table.open(campaign=campaign, seed=seed))
                if scene and ":" in scene:
                    table.open_scene_text(scene.encode())
                elif scene:
                    table.open_example(scene)
            served = Served(table, **options)
            closing.callback(served.stop)
            served.do(*lines)
            return served

        yield start


def serve_until_killed(campaign, pipe):
    """For a process of its own. It sends its address and keys down the pipe."""
    Server(Table.open(campaign=campaign), 0, False, pipe.send).run()
