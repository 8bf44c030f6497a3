"""How far an action reaches, and the area that it fills."""

import re
from typing import Literal, NamedTuple, cast

from ambuscade.model.cache import cached

Shape = Literal["sphere", "cube", "cone", "line", "cylinder", "emanation"]
ADJACENT = 5

_FEET = r"[ -]?(?:ft\b\.?|feet|foot|')"
_AREA = re.compile(rf"(\d+){_FEET}[ -]?(?:radius[ -]?)?(sphere|cube|cone|line|cylinder|emanation|radius|burst|square)")
_SAME_SHAPE = {"radius": "sphere", "burst": "sphere", "square": "cube"}


class Area(NamedTuple):
    """In feet. A sphere's, a cylinder's or an emanation's size is its radius, and only a line has a width."""

    shape: Shape
    size: int
    width: int = 5


class Reach(NamedTuple):
    """A thrown weapon has both `melee` and `range`. With an area, `range` is how far off it may be put."""

    melee: int | None = None
    range: int | None = None
    long_range: int | None = None
    area: Area | None = None
    on_self: bool = False

    @property
    def farthest(self) -> int | None:
        return self.long_range or self.range or self.melee


@cached(1024, by="value")
def read_reach(text: str) -> Reach:
    """Reads `reach 5 ft or range 20/60 ft`, `range 150 ft, 20 ft sphere`, `60 ft line, 10 ft wide`, `touch`, `self`."""
    words = text.casefold()
    melee = re.search(r"(?:reach|melee):? (\d+)", words) or re.fullmatch(rf"(\d+)(?:{_FEET})?", words)
    ranged = re.search(rf"ranged?:? (\d+)(?:{_FEET})?(?: ?/ ?(\d+))?", words) or re.match(r"(\d+)/(\d+)", words)
    area = None
    if shaped := _AREA.search(words):
        wide = re.search(rf"(\d+){_FEET}[ -]?wide", words)
        area = Area(cast(Shape, _SAME_SHAPE.get(shaped[2], shaped[2])), int(shaped[1]), int(wide[1]) if wide else 5)
    return Reach(
        melee=int(melee[1]) if melee else ADJACENT if words.startswith(("touch", "melee")) else None,
        range=int(ranged[1]) if ranged else None,
        long_range=int(ranged[2]) if ranged and ranged[2] else None,
        area=area,
        on_self=words.startswith("self") and not area,
    )
