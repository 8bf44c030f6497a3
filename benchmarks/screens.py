"""From a command to eight screens, against a bare FastAPI app that commits one row and pushes 6 kB to eight sockets.

The screens are the GM's, with its odds panel's socket too, the shared one and six phones. Each server has a process of
its own, and they take turns.
"""

import asyncio
import json
import multiprocessing
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from time import perf_counter

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from games import Game
from target import Target
from websockets.asyncio.client import ClientConnection, connect

from ambuscade.web.server import Ready, serve

WARM_UP = 40


def bare_server(file: Path, pipe: Connection, _: None) -> None:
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
            await socket.send_text(f'{{"html": "{"x" * 6000}"}}')
        return {"ok": True}

    class Announcing(uvicorn.Server):
        async def main_loop(self) -> None:
            url = f"http://127.0.0.1:{self.servers[0].sockets[0].getsockname()[1]}"
            pipe.send(Ready(url, "", dict.fromkeys("123456", ""), "", None))
            await super().main_loop()

    Announcing(uvicorn.Config(app, port=0, log_level="error", timeout_keep_alive=600)).run()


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
async def client_of(file: Path, game: Game | None) -> AsyncIterator[Client]:
    """With no game, it is the baseline's."""
    async with AsyncExitStack() as stack:
        ours, theirs = multiprocessing.Pipe()
        server = our_server if game else bare_server
        process = multiprocessing.get_context("spawn").Process(target=server, args=(file, theirs, game))
        process.start()
        stack.callback(process.join)
        stack.callback(process.terminate)
        assert ours.poll(120), "The server did not start."
        ready: Ready = ours.recv()
        phones = [("seat", key) for key in islice(ready.seats.values(), 6)]
        panel = [("odds", ready.gm_key)] if game else []
        screens = []
        for name, key in [("gm", ready.gm_key), ("tv", ready.tv_key), *phones, *panel]:
            address, headers = f"ws{ready.url[4:]}/socket/{name}", {"Authorization": f"Bearer {key}"}
            socket = connect(address, additional_headers=headers, max_size=None, compression=None, proxy=None)
            screens.append(await stack.enter_async_context(socket))
        for screen in screens:
            await screen.send('{"ping": -1}')
            while "pong" not in json.loads(await screen.recv()):
                pass
        http = await asyncio.open_connection("127.0.0.1", int(ready.url.rpartition(":")[2]))
        stack.callback(http[1].close)
        yield Client(ready, http, screens)


async def race(folder: Path, games: list[Game | None], commands: int) -> list[list[float]]:
    """The times of each game's commands. The baseline is sent the first game's."""
    scripts = {game: list(islice(game.lines(), WARM_UP + commands)) for game in games if game}
    scripts[None] = next(iter(scripts.values()))
    times: list[list[float]] = [[] for _ in games]
    async with AsyncExitStack() as stack:
        own = Path(mkdtemp(dir=folder))
        clients = [await stack.enter_async_context(client_of(own / f"{i}.db", game)) for i, game in enumerate(games)]
        for number in range(WARM_UP + commands):
            for game, client, taken in zip(games, clients, times, strict=True):
                await asyncio.sleep(0.003)
                taken.append(await client.timed(scripts[game][number]))
    return [taken[WARM_UP:] for taken in times]


def medians(title: str, ours: list[float], base: list[float], limit: float) -> Target:
    detail = f"{median(ours):.1f} ms against {median(base):.1f} ms"
    return Target(title, median(ours) / median(base), "at most", limit, detail)


def measure(folder: Path) -> Iterator[Target]:
    base, ours = asyncio.run(race(folder, [None, Game(6, 6)], 300))
    yield medians("12 creatures, no map", ours, base, 2)
    for doing, is_sneaking in (("sneaking", True), ("fighting", False)):
        title, game = f"58 creatures {doing}, 2,000 walls", Game(8, 50, 2000, is_sneaking)
        base, ours = asyncio.run(race(folder, [None, game], 300))
        yield medians(f"{title}, median", ours, base, 4)
        high, their_high = (quantiles(times, n=20)[-1] for times in (ours, base))
        detail = f"{high:.1f} ms against {their_high:.1f} ms, and {high / median(base):.1f} times the baseline's median"
        yield Target(f"{title}, 95th percentile", high / their_high, "at most", 8, detail)
        usual, crowded = asyncio.run(race(folder, [game, Game(8, 500, 2000, is_sneaking)], 80))
        yield medians(f"500 foes against 50, {doing}", crowded, usual, 12)
