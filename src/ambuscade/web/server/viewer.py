"""Whose screen it is."""

from hashlib import sha256
from typing import Literal, NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.words import folded


class Viewer(NamedTuple):
    """The GM, the shared screen, or the player of the character `seat`. Only `is_gm` tells the first two apart."""

    role: Literal["gm", "tv", "seat"]
    seat: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def tag(self) -> str:
        """A name that is safe in an address or a cookie. It is no secret."""
        return self.role if self.seat is None else _seat_tag(self.seat)

    @property
    def home(self) -> str:
        return "/" if self.is_gm else f"/{self.role}?as={self.tag}"


@cached(256, by="value")
def _seat_tag(seat: str) -> str:
    return f"seat-{sha256(folded(seat).encode()).hexdigest()[:12]}"


GM = Viewer("gm")
TV = Viewer("tv")
