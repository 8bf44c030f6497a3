"""From a command to eight screens, against a bare FastAPI app that commits one row and pushes 6 kB to eight sockets.

The screens are the GM's, the shared one and six phones. Each server has a process of its own, and they take turns.
"""

import asyncio
import json
import multiprocessing
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from generated_map import generated_map, spread_out
from websockets.asyncio.client import ClientConnection, connect

from ambuscade import Table
from ambuscade.web.server import Ready, serve

WARM_UP, COMMANDS = 60, 300
FIGHT = ("next", "damage Hero1 3", "next", "heal Hero1 3", "effect Guard2 poisoned", "next", "clear Guard2 poisoned")


def bare_server(folder: Path, pipe: Connection) -> None:
    database = sqlite3.connect(folder / "bare.db", check_same_thread=False)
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


def prepared(campaign: Path | None, heroes: int, foes: int, has_map: bool) -> Table:
    """A fight, or on a map an infiltration in which the guards wander and the heroes walk."""
    table = Table.open(campaign=campaign, seed=1)
    creatures = [{"name": "Hero", "side": "party", "hp": 40, "stealth": 7, "count": heroes}]
    scene = {"light": "dim", "creatures": [*creatures, {"base": "Guard", "count": foes}]}
    table.open_scene_text(json.dumps(scene).encode())
    if has_map:
        squares = iter(spread_out(heroes + foes, seed=5))
        placed = {identity: replace(one, at=next(squares)) for identity, one in table.encounter.creatures.items()}
        assert table.edit("map", lambda encounter: replace(encounter, map=generated_map(), creatures=placed)).ok
    assert table.run("infiltrate" if has_map else "start").ok
    return table


def script(heroes: int, foes: int, has_map: bool) -> Iterator[str]:
    """Commands that are sure to be accepted, found by playing a twin of the served game."""
    if not has_map:
        yield from cycle(FIGHT)
    twin = prepared(None, heroes, foes, has_map)
    while True:
        current = twin.encounter.current
        assert current and current.at
        walks = [current.at._replace(x=abs(current.at.x + step)) for step in (2, -2)] if current.is_player else []
        if move := next((line for square in walks if twin.run(line := f'move "{current.name}" {square}').ok), None):
            yield move
        assert twin.run("next").ok
        yield "next"


def our_server(folder: Path, pipe: Connection, *scene: int) -> None:
    serve(prepared(folder / "campaign.db", scene[0], scene[1], bool(scene[2])), port=0, ready=pipe.send)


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
async def client_of(server: Callable[..., None], *scene: int) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        ours, theirs = multiprocessing.Pipe()
        folder = Path(stack.enter_context(TemporaryDirectory()))
        process = multiprocessing.get_context("spawn").Process(target=server, args=(folder, theirs, *scene))
        process.start()
        stack.callback(process.join)
        stack.callback(process.terminate)
        assert ours.poll(120), "The server did not start."
        ready: Ready = ours.recv()
        phones = [("seat", key) for key in (list(ready.seats.values()) * 2)[:6]]
        screens = []
        for name, key in [("gm", ready.gm_key), ("tv", ready.tv_key), *phones]:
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


async def compare(title: str, heroes: int, foes: int, has_map: bool) -> float:
    lines = [line for line, _ in zip(script(heroes, foes, has_map), range(WARM_UP + COMMANDS), strict=False)]
    times = []
    async with client_of(bare_server) as bare, client_of(our_server, heroes, foes, has_map) as ours:
        for line in lines:
            times.append((await bare.timed(line), await ours.timed(line)))
            # Within a seat's allowance of messages, which the pings draw on.
            await asyncio.sleep(0.03)
    base, own = zip(*times[WARM_UP:], strict=True)
    middle, high = median(own), quantiles(own, n=20)[-1]
    print(
        f"{title}: median {middle:.1f} ms, {middle / median(base):.1f} times the baseline's {median(base):.1f} ms; "
        f"95th percentile {high:.1f} ms, {high / median(base):.1f} times that median, "
        f"and {high / quantiles(base, n=20)[-1]:.1f} times the baseline's own",
        flush=True,
    )
    return middle / median(base)


async def main() -> None:
    await compare("12 creatures, no map", 6, 6, False)
    usual = await compare("58 creatures, 2,000 walls", 8, 50, True)
    crowded = await compare("508 creatures, 2,000 walls", 8, 500, True)
    print(f"Ten times the foes: {crowded / usual:.1f} times the cost")


if __name__ == "__main__":
    asyncio.run(main())
