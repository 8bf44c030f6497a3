"""Running the table's server."""

import asyncio
import gc
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import uvicorn

from ambuscade.table import Table
from ambuscade.web.app import build_app
from ambuscade.web.server import network
from ambuscade.web.server.public import PublicAddress
from ambuscade.web.server.site import Site
from ambuscade.web.server.switch import was_left_open
from ambuscade.web.server.viewer import GM, TV

SOCKET_MESSAGE_BYTES = 64 * 1024
KEEP_ALIVE_SECONDS = 20.0
"""A proxy closes a socket that is silent for a minute, and a tab in the background says nothing for that long."""


@dataclass(frozen=True)
class Ready:
    """Where the table is. `lan_url` is None unless other devices can reach it."""

    url: str
    gm_key: str
    seats: dict[str, str]
    tv_key: str
    lan_url: str | None
    public_url: str | None = None

    @property
    def gm_link(self) -> str:
        return f"{self.url}/join/{self.gm_key}"


class Server(uvicorn.Server):
    """Uvicorn, with a listener of our own that the GM can open to the network and close again."""

    def __init__(
        self,
        table: Table,
        port: int | None,
        lan: bool,
        ready: Callable[[Ready], object],
        public: PublicAddress | None = None,
    ) -> None:
        self.site = Site(table, network.Network(port, self._connection))
        if public:
            self.site.internet.use(public)
        self._lan, self._ready = lan, ready
        config = uvicorn.Config(
            build_app(self.site),
            ws="websockets-sansio",
            ws_max_size=SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=KEEP_ALIVE_SECONDS,
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual loop stops listening for good when a phone drops a connection that is not yet accepted.
        with self.site.closing, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_report_fault)
            runner.run(self.serve(sockets=[]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        site = self.site
        await super().startup(sockets)
        await site.network.listen(is_open=self._lan or was_left_open(site.table.campaign))
        self._drawing = asyncio.create_task(site.hub.run())
        seats = {viewer.seat or "": site.keys.of(viewer) for viewer in site.seats()}
        reachable = network.local_addresses() if site.network.is_open else []
        lan_url = site.network.url(reachable[0]) if reachable else None
        public_url = site.internet.address.url if site.internet.address else None
        self._ready(Ready(site.network.url(), site.keys.of(GM), seats, site.keys.of(TV), lan_url, public_url))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.internet.close()
        self.site.network.close()
        await super().shutdown(sockets)
        self._drawing.cancel()

    def _connection(self) -> asyncio.Protocol:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return protocol(config=self.config, server_state=self.server_state, app_state={})


def _report_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A connection that drops as it is accepted is no news to the GM."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


def serve(
    table: Table,
    *,
    port: int | None = None,
    lan: bool = False,
    public: PublicAddress | None = None,
    ready: Callable[[Ready], object],
) -> None:
    """Serves until Ctrl+C. `ready` is called once the table listens, and must not block.

    With no port it takes the first usual one that is free, and with 0 any. Raises `BadInput` if it cannot listen.
    """
    with suppress(KeyboardInterrupt):
        server = Server(table, port, lan, ready, public)
        # What is loaded by now stays for good, and the collector would pause a command to look through it.
        gc.freeze()
        server.run()
