"""From a command to eight screens, against a bare FastAPI app that commits one row and pushes 6 kB to eight sockets.

The screens are the GM's, with its odds panel's socket too, the shared one and six phones. Each server has a process of
its own, and they take turns. The clients offer to compress, as browsers do. The baseline has uvicorn's defaults, and
accepts. Ambuscade declines, which is quicker, so the ratio to a baseline that declines too is given as well.
"""

import asyncio
import json
import multiprocessing
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from time import perf_counter
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from games import Game
from target import Target
from websockets.asyncio.client import ClientConnection, connect

from ambuscade.web.server.serving import Ready, serve

WARM_UP = 40
PUSHED = json.dumps(
    {"html": "".join(f'<li id="row-{i}" class="creature">Guard {i * i}</li>' for i in range(200))[:5500]}
)


class Bare(NamedTuple):
    compresses: bool


BASELINES = [Bare(compresses=True), Bare(compresses=False)]


def bare_server(file: Path, pipe: Connection, bare: Bare) -> None:
    database = sqlite3.connect(file, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (line)")
    app, sockets = FastAPI(), []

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
            database.execute("INSERT INTO rows VALUES (?)", (body["line"],))
        for socket in sockets:
            await socket.send_text(PUSHED)
        return {"ok": True}

    class Announcing(uvicorn.Server):
        async def main_loop(self) -> None:
            url = f"http://127.0.0.1:{self.servers[0].sockets[0].getsockname()[1]}"
            pipe.send(Ready(url, "", dict.fromkeys("123456", ""), "", None))
            await super().main_loop()

    Announcing(
        uvicorn.Config(app, port=0, log_level="error", timeout_keep_alive=600, ws_per_message_deflate=bare.compresses)
    ).run()


def our_server(file: Path, pipe: Connection, game: Game) -> None:
    serve(game.open(file), port=0, ready=pipe.send)


class Client:
    def __init__(
        self, ready: Ready, http: tuple[asyncio.StreamReader, asyncio.StreamWriter], screens: list[ClientConnection]
    ) -> None:
        self._ready, self._http, self._screens, self._pings = ready, http, screens, 0

    async def timed(self, line: str) -> float:
        """Milliseconds until the answer and the last update have both come."""
        self._pings += 1
        body = json.dumps({"line": line, "id": str(self._pings)})
        head = (
            f"POST /api/commands HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self._ready.gm_key}\r\n"
            f"Prefer: return=minimal\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        reader, writer = self._http
        listening = [asyncio.create_task(self._last_update(screen)) for screen in self._screens[1:]]
        start = perf_counter()
        writer.write((head + body).encode())
        answer = await reader.readuntil(b"\r\n\r\n") + await reader.readuntil(b"}")
        assert answer.startswith(b"HTTP/1.1 200"), answer
        assert "error" not in json.loads(await self._screens[0].recv())
        answered = perf_counter()
        # A screen that has nothing new is sent nothing, so a ping finds out that no more is coming.
        # The pause keeps the pings out of the updates' way, and within a seat's allowance.
        await asyncio.sleep(0.025)
        for screen in self._screens[1:]:
            await screen.send(json.dumps({"ping": self._pings}))
        return (max(answered, *await asyncio.gather(*listening)) - start) * 1000

    async def _last_update(self, screen: ClientConnection) -> float:
        arrived, update = 0.0, {}
        while "pong" not in update:
            update = json.loads(await screen.recv())
            assert "error" not in update
            arrived = perf_counter() if update.keys() - {"pong"} else arrived
        return arrived


@asynccontextmanager
async def client_of(file: Path, game: Game | Bare) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        ours, theirs = multiprocessing.Pipe()
        server = our_server if isinstance(game, Game) else bare_server
        process = multiprocessing.get_context("spawn").Process(target=server, args=(file, theirs, game))
        process.start()
        stack.callback(process.join)
        stack.callback(process.terminate)
        assert ours.poll(120), "The server did not start."
        ready: Ready = ours.recv()
        phones = [("seat", key) for key in islice(ready.seats.values(), 6)]
        panel = [("odds", ready.gm_key)] if isinstance(game, Game) else []
        screens = []
        for name, key in [("gm", ready.gm_key), ("tv", ready.tv_key), *phones, *panel]:
            address, headers = f"ws{ready.url[4:]}/socket/{name}", {"Authorization": f"Bearer {key}"}
            socket = connect(address, additional_headers=headers, max_size=None, proxy=None)
            screens.append(await stack.enter_async_context(socket))
        for screen in screens:
            await screen.send('{"ping": -1}')
            while "pong" not in json.loads(await screen.recv()):
                pass
        http = await asyncio.open_connection("127.0.0.1", int(ready.url.rpartition(":")[2]))
        stack.callback(http[1].close)
        yield Client(ready, http, screens)


async def race(folder: Path, games: list[Game | Bare], commands: int) -> list[list[float]]:
    """The times of each server's commands. A baseline is sent the last game's."""
    scripts = {game: list(islice(game.lines(), WARM_UP + commands)) for game in games if isinstance(game, Game)}
    times: list[list[float]] = [[] for _ in games]
    async with AsyncExitStack() as stack:
        own = Path(mkdtemp(dir=folder))
        clients = [await stack.enter_async_context(client_of(own / f"{i}.db", game)) for i, game in enumerate(games)]
        for number in range(WARM_UP + commands):
            for game, client, taken in zip(games, clients, times, strict=True):
                await asyncio.sleep(0.003)
                taken.append(await client.timed(scripts.get(game, scripts[games[-1]])[number]))
    return [taken[WARM_UP:] for taken in times]


def high(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def compared(title: str, figure: Callable[[list[float]], float], times: list[list[float]], limit: float) -> Target:
    base, uncompressed, ours = map(figure, times)
    detail = f"{ours:.1f} ms against {base:.1f} ms; "
    detail += f"{ours / uncompressed:.2f} times the {uncompressed:.1f} ms of a baseline that does not compress"
    return Target(title, ours / base, "at most", limit, detail)


def measure(folder: Path) -> Iterator[Target]:
    yield compared("12 creatures, no map, median", median, asyncio.run(race(folder, [*BASELINES, Game(6, 6)], 200)), 2)
    for doing, is_sneaking in (("sneaking", True), ("fighting", False)):
        title, game = f"58 creatures {doing}, 2,000 walls", Game(8, 50, 2000, is_sneaking)
        times = asyncio.run(race(folder, [*BASELINES, game], 200))
        yield compared(f"{title}, median", median, times, 4)
        yield compared(f"{title}, 95th percentile", high, times, 8)
        usual, crowded = map(median, asyncio.run(race(folder, [game, Game(8, 500, 2000, is_sneaking)], 80)))
        detail = f"{crowded:.1f} ms against {usual:.1f} ms"
        yield Target(f"500 foes against 50, {doing}", crowded / usual, "at most", 12, detail)
