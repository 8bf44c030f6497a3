"""The table's address on the internet: a tunnel or proxy that the GM has put in front of it. It is for players only."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi.requests import HTTPConnection

from ambuscade.model.errors import BadInput
from ambuscade.model.words import one_line

FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")
_HOST_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789.-_")


class BadAddress(BadInput):
    def __init__(self, typed: str, fault: str) -> None:
        super().__init__(f"`{one_line(typed)[:80]}` {fault}. Write it like https://table.example.org")


@dataclass(frozen=True)
class PublicAddress:
    host: str
    """As a browser writes it, with its port unless that is 443."""

    @classmethod
    def read(cls, typed: str) -> "PublicAddress":
        text = typed.strip()
        try:
            parts = urlsplit(text if "://" in text else f"https://{text}")
            name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise BadAddress(typed, "is not an address") from None
        if not name or not set(name) <= _HOST_LETTERS or "@" in parts.netloc:
            raise BadAddress(typed, "is not an address")
        if parts.scheme != "https":
            raise BadAddress(typed, "is not encrypted, so anyone on the way could read the players' keys")
        if parts.path.strip("/") or parts.query or parts.fragment:
            raise BadAddress(typed, "has a path, and the table needs the whole address to itself")
        return cls(name if port in (None, 443) else f"{name}:{port}")

    @property
    def url(self) -> str:
        return f"https://{self.host}"

    def brought(self, connection: HTTPConnection) -> bool:
        """Any sign of a proxy counts, since some replace the Host with this computer's own."""
        headers = connection.headers
        return (
            headers.get("host", "").lower().removesuffix(":443") == self.host
            or headers.get("origin", "").lower() == self.url
            or any(name in headers for name in FORWARDING)
        )


def sender_of(connection: HTTPConnection) -> str:
    """The last address listed is the one that the proxy saw. A sender can make up the others."""
    return ",".join(connection.headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()[:64]
