"""A bounded cache that can be looked into without filling it."""

from threading import Lock
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Read it as a dict, from any thread, and add to it with `keep`. The oldest entry makes room."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size
        self._lock = Lock()

    def keep(self, key: K, value: V) -> V:
        with self._lock:
            if len(self) >= self._size:
                del self[next(iter(self))]
            self[key] = value
        return value
