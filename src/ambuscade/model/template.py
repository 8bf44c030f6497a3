"""A recipe that makes a stronger or weaker creature of any other, as Pathfinder's Advanced template does."""

from collections.abc import Callable
from dataclasses import dataclass

from ambuscade.model.sheet import Sheet


@dataclass(frozen=True)
class Template:
    name: str
    description: str
    rebuild: Callable[[Sheet], Sheet]
    """Raises `OpenRefusal` for a creature that it does not suit."""
