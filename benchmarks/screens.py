"""From a command to eight screens, against a bare FastAPI app that commits one row and pushes 6 kB to eight sockets.

The screens are the GM's, with its odds panel's socket too, the shared one and six phones. The clock runs from the HTTP
request until the answer and the last update have both come. The servers take turns, and neither compresses.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from time import perf_counter

from games import Game
from servers import serving
from target import Target, compared
from websockets.asyncio.client import ClientConnection, connect

from ambuscade.web.server.serving import Ready

WARM_UP = 40
BARE = None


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
    async with AsyncExitStack() as stack:
        ready = stack.enter_context(serving(file, game and game.open))
        phones = [("seat", key) for key in islice(ready.seats.values(), 6)]
        panel = [("odds", ready.gm_key)] if game else []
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


async def race(folder: Path, games: list[Game | None], commands: int) -> list[list[float]]:
    """The times of each server's commands. The bare one is sent the last game's."""
    scripts = {game: list(islice(game.lines(), WARM_UP + commands)) for game in games if game}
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


def measure(folder: Path) -> Iterator[Target]:
    base, ours = asyncio.run(race(folder, [BARE, Game(6, 6)], 200))
    yield compared("12 creatures, no map, median", median(ours), median(base), 1.5)
    for doing, is_sneaking in (("sneaking", True), ("fighting", False)):
        plain, zoned = Game(8, 50, 2000, is_sneaking), Game(8, 50, 2000, is_sneaking, large=10, zones=10)
        base, ours, with_zones = asyncio.run(race(folder, [BARE, plain, zoned], 200))
        yield compared(f"58 creatures {doing}, 2,000 walls, median", median(ours), median(base), 3)
        yield compared("The same, 95th percentile", high(ours), high(base), 8)
        yield compared("The same with 10 zones and 10 large creatures, median", median(with_zones), median(base), 4)
        usual, crowded = map(median, asyncio.run(race(folder, [plain, Game(8, 500, 2000, is_sneaking)], 60)))
        yield compared(f"500 foes against 50, {doing}", crowded, usual, 12)
