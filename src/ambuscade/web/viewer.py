"""Whose screen it is."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

from ambuscade.model.words import folded


@dataclass(frozen=True)
class Viewer:
    """The GM, the shared screen, or the player of the character `seat`. Only `is_gm` tells the first two apart."""

    role: Literal["gm", "tv", "seat"]
    seat: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @cached_property
    def tag(self) -> str:
        """A name that is safe in an address or a cookie. It is no secret."""
        return self.role if self.seat is None else f"seat-{sha256(folded(self.seat).encode()).hexdigest()[:12]}"

    @property
    def home(self) -> str:
        return "/" if self.is_gm else f"/{self.role}?as={self.tag}"


GM = Viewer("gm")
TV = Viewer("tv")
