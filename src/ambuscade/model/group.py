"""The creatures of one room of a dungeon, who come into a fight together or stay out of it."""

from dataclasses import dataclass
from typing import Literal, get_args

Response = Literal["come", "hold", "ignore"]
RESPONSES: tuple[Response, ...] = get_args(Response)


@dataclass(frozen=True)
class Group:
    """`response` is what it does on hearing a fight. `drawn_in` is the GM's word on whether it is in that fight."""

    response: Response = "come"
    notes: str = ""
    drawn_in: bool | None = None
