"""How much of the server one player's devices may take."""

import asyncio
import time

BURST = 300
PER_SECOND = 40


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
