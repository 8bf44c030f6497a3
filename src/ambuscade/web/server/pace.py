"""How much of the server one player's devices may take, and how often a stranger may guess at a key."""

import asyncio
import time

BURST = 300
PER_SECOND = 40
WRONG_KEYS = 10
WRONG_KEY_SECONDS = 60
SENDERS_KEPT = 1000


class Pace:
    """Requests and socket messages draw on one allowance, and requests are worked on one at a time."""

    def __init__(self) -> None:
        self.one_at_a_time = asyncio.Lock()
        self._left = float(BURST)
        self._counted = time.monotonic()

    def allows_another(self) -> bool:
        now = time.monotonic()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * PER_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class WrongKeys:
    """When each sender at the public address last offered keys that open nothing."""

    def __init__(self) -> None:
        self._times: dict[str, list[float]] = {}

    def note(self, sender: str) -> None:
        self._times[sender] = [*self._times.pop(sender, ()), time.monotonic()][-WRONG_KEYS:]
        if len(self._times) > SENDERS_KEPT:
            del self._times[next(iter(self._times))]

    def are_too_many(self, sender: str) -> bool:
        times = self._times.get(sender, [])
        return len(times) == WRONG_KEYS and time.monotonic() - times[0] < WRONG_KEY_SECONDS
