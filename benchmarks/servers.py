"""Ambuscade's server and the bare one that it is compared with, each in a process of its own.

The bare one commits one SQLite row for each command, and pushes 6 kB to every socket. It has Ambuscade's settings for
SQLite, uvicorn and the garbage collector, so neither compresses.
"""

import gc
import json
import multiprocessing
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse

from ambuscade import Table
from ambuscade.web.server.serving import Ready, serve

Opener = Callable[[Path], Table]

ROWS = [f'<li id="row-{i}" class="creature">Guard {i * i}</li>' for i in range(120)]
PUSHED = [json.dumps({"html": "".join(rows)}) for rows in (ROWS, ROWS[::-1])]
BARE_PAGE = """<!doctype html><ol id="order"></ol><script>
const socket = new WebSocket(`ws://${location.host}/socket/gm`);
socket.onopen = () => (document.body.dataset.live = "");
socket.onmessage = (event) => (document.getElementById("order").innerHTML = JSON.parse(event.data).html);
const headers = { "Content-Type": "application/json" };
addEventListener("keydown", (event) => {
  event.preventDefault();
  fetch("/api/commands", { method: "POST", headers, body: '{"line": "next"}' });
});
</script>"""


@contextmanager
def serving(file: Path, opener: Opener | None) -> Iterator[Ready]:
    """Without a table to open, it is the bare server."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(file, theirs, opener))
    process.start()
    try:
        assert ours.poll(120), "The server did not start."
        yield ours.recv()
    finally:
        process.terminate()
        process.join()


def _serve(file: Path, pipe: Connection, opener: Opener | None) -> None:
    if opener:
        serve(opener(file), port=0, ready=pipe.send)
        return

    class Announcing(uvicorn.Server):
        async def main_loop(self) -> None:
            url = f"http://127.0.0.1:{self.servers[0].sockets[0].getsockname()[1]}"
            gc.freeze()
            pipe.send(Ready(url, "key", dict.fromkeys("123456", ""), "", None))
            await super().main_loop()

    settings = {"ws": "websockets-sansio", "ws_per_message_deflate": False, "access_log": False, "proxy_headers": False}
    Announcing(uvicorn.Config(_bare_app(file), port=0, log_level="error", timeout_keep_alive=600, **settings)).run()


def _bare_app(file: Path) -> FastAPI:
    database = sqlite3.connect(file, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (line)")
    app, sockets = FastAPI(), []

    @app.get("/join/{key}")
    async def page() -> HTMLResponse:
        return HTMLResponse(BARE_PAGE)

    @app.websocket("/socket/{screen}")
    async def watch(socket: WebSocket) -> None:
        await socket.accept()
        sockets.append(socket)
        with suppress(WebSocketDisconnect):
            while True:
                await socket.send_json({"pong": (await socket.receive_json())["ping"]})

    @app.post("/api/commands")
    async def command(body: dict[str, str]) -> dict[str, bool]:
        with database:
            row = database.execute("INSERT INTO rows VALUES (?)", (body["line"],)).lastrowid
        for socket in sockets:
            await socket.send_text(PUSHED[row % 2])
        return {"ok": True}

    return app
