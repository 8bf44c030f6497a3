"""Where the server listens: on this computer alone, or on the local network too."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address

import ifaddr

from ambuscade.model.errors import BadInput

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(7420, 7430)
"""The same from night to night, so that the players' links keep working."""
_MACHINES = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmenet", "vnic", "vbox", "virtual", "vmware")
_VPNS = ("tun", "tap", "ppp", "ipsec", "tailscale", "wg", "wireguard", "zerotier", "vpn")


def local_addresses() -> list[str]:
    """This computer's addresses, with the likeliest to be the table's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.casefold() for word in (*_MACHINES, *_VPNS))
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                found.append((is_virtual, not str(address).startswith("192.168."), not address.is_private, address))
    return [str(address) for *_, address in sorted(found)]


def _check_free(host: str, port: int) -> None:
    """Windows and macOS let an open table and a closed one take the same port. This binds, and never listens."""
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        trial.bind((host, port))


class Network:
    def __init__(self, port: int | None, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._choices = list(USUAL_PORTS) if port is None else [port]
        self.port = self._choices[0]
        self.is_open = False
        """Other devices may connect."""
        self._is_first = True
        self._protocol = protocol
        self._listener: asyncio.Server | None = None
        self._switching = asyncio.Lock()

    def url(self, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}"

    async def listen(self, *, is_open: bool) -> None:
        """Connections that are already made stay up."""
        async with self._switching:
            was_listening = self._listener is not None
            self.close()
            try:
                await self._bind(is_open)
            except BadInput:
                if was_listening:
                    await self._bind(self.is_open)
                raise

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None

    async def _bind(self, is_open: bool) -> None:
        host, fault = EVERYWHERE if is_open else LOOPBACK, "cannot be used on this computer"
        for port in (port for port in self._choices if port in range(2**16)):
            try:
                if self._is_first:
                    _check_free(LOOPBACK if is_open else EVERYWHERE, port)
                self._listener = await asyncio.get_running_loop().create_server(self._protocol, host, port)
            except OSError as error:
                fault = "is already in use" if error.errno == errno.EADDRINUSE else fault
            else:
                self.port, self.is_open = self._listener.sockets[0].getsockname()[1], is_open
                self._choices, self._is_first = [self.port], False
                return
        raise BadInput(f"Port {self.port} {fault}. Choose another with --port, or let Ambuscade pick with --port 0.")
