"""The latest rulings, newest first."""

from ambuscade.storage import LogEntry
from ambuscade.web.live.rendering import Rows, fragment
from ambuscade.web.server.site import Site

SHOWN = 30
MOST_RULINGS = 40


class Log:
    """After one more command, only that one is read and drawn."""

    def __init__(self, site: Site) -> None:
        self._table = site.table
        self._newest: tuple[int | None, LogEntry | None] = None, None
        self._rows = Rows({})

    def rows(self) -> Rows:
        steps = self._table.log(2)
        newest = self._table.encounter_id, steps[-1] if steps else None
        if newest == self._newest:
            return self._rows
        follows = len(steps) == 2 and (newest[0], steps[0]) == self._newest
        fresh = steps[1:] if follows else self._table.log(SHOWN)
        rows = {
            f"step-{step.number}": fragment(
                "gm/order.html", "step", step.number, step.line[:200], step.seat, step.rulings, MOST_RULINGS
            )
            for step in reversed(fresh)
        }
        older = list(self._rows.rows.items())[: SHOWN - 1] if follows else []
        self._newest, self._rows = newest, Rows(rows | dict(older))
        return self._rows
