"""An area as it is aimed, and a zone: an area that lasts."""

from dataclasses import dataclass
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.reach import Area
from ambuscade.model.square import Body, Square

MOST_ZONES = 200


class Template(NamedTuple):
    """A sphere, a cylinder or a cube is centred on `target`. A cone or a line goes from `source` toward it.

    An emanation surrounds `source`. A cube that is `attached` has one face against it.
    """

    area: Area
    source: Body
    target: Square
    attached: bool = False

    @property
    def starts_at_source(self) -> bool:
        return self.attached or self.area.shape in ("cone", "line", "emanation")

    def moved_with(self, source: Body) -> "Template":
        """Aimed the same way from somewhere else. A cone or a line may then point at a square off the map."""
        east, south = source.at.x - self.source.at.x, source.at.y - self.source.at.y
        return self._replace(source=source, target=Square(self.target.x + east, self.target.y + south))


@dataclass(frozen=True)
class Zone:
    """`action` strikes those in it, when `effect` says so. One that `follows` a creature keeps its place beside it."""

    id: int
    name: str
    template: Template
    effect: ZoneEffect
    action: Action | None = None
    caster: int | None = None
    concentration: bool = False
    follows: int | None = None
    ends_at: int | None = None
    """By the encounter's clock."""
    seen: bool = False
    """Whether the party knows of it."""
    struck: frozenset[int] = frozenset()
    """Those that it has struck in this turn."""
