"""A place in somebody else's JSON, where anything may be missing, null or of another type."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ambuscade.model.errors import BadInput
from ambuscade.model.fields import whole_number
from ambuscade.model.words import one_line

LIST_LENGTH = 5000
# A key is looked for in any letter case, but only among as many as somebody might have typed.
_TYPED_BY_HAND = 200


@dataclass(frozen=True, slots=True)
class Node:
    """What is missing reads as empty. What is there but is no number, where one is needed, raises `BadInput`."""

    value: Any = None
    path: str = ""

    def __getitem__(self, dotted: str) -> "Node":
        value = self.value
        for key in dotted.split("."):
            if not isinstance(value, dict):
                value = None
            elif key in value or len(value) > _TYPED_BY_HAND:
                value = value.get(key)
            else:
                value = next((value[other] for other in value if other.strip().lower() == key.lower()), None)
        return Node(value, f"{self.path}.{dotted}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value) and self.value not in ("false", "False", "FALSE")

    def __iter__(self) -> Iterator["Node"]:
        """A list's items. A lone value counts as a list of one."""
        items = self.value if isinstance(self.value, list) else [self.value] if self.given else []
        self._check_length(len(items))
        return (Node(item, self.path) for item in items)

    def pairs(self) -> list[tuple[str, "Node"]]:
        fields = self.value if isinstance(self.value, dict) else {}
        self._check_length(len(fields))
        return [(key, Node(value, f"{self.path}.{key}")) for key, value in fields.items()]

    def first(self, *paths: str) -> "Node":
        """The first of these that is given. The empty path is this node itself."""
        nodes = (self[path] if path else self for path in paths)
        return next((node for node in nodes if node.given), Node())

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def text(self) -> str:
        return str(self.value).strip() if type(self.value) in (str, int, float) else ""

    def texts(self) -> list[str]:
        return [item.text for item in self if item.text]

    @property
    def figure(self) -> Any:
        """The value, for a sheet to check, so that the GM can correct a bad one."""
        return self.text or None if type(self.value) in (str, int, float, type(None)) else "?"

    def whole(self, default: int = 0) -> int:
        try:
            return whole_number(self.figure) if self.given else default
        except ValueError as error:
            raise BadInput(f"`{one_line(self.path)[-60:]}`: {error}") from None

    def number(self, default: float = 0) -> float:
        """Also reads 0.5 and 1/2."""
        above, _, below = self.text.partition("/")
        try:
            number = float(above) / float(below or 1)
        except (ValueError, ZeroDivisionError):
            return self.whole() if self.given else default
        return number if math.isfinite(number) and abs(number) < 1e9 else self.whole()

    def _check_length(self, length: int) -> None:
        if length > LIST_LENGTH:
            place = f"`{one_line(self.path)[-60:]}`" if self.path else "the list"
            raise BadInput(f"{place} has more than {LIST_LENGTH:,} entries")
