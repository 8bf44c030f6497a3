"""The work behind the odds panel. It is done in other processes, and no command ever waits for it."""

import atexit
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, TypeVar

from ambuscade.analysis.forecast import Forecast, forecast
from ambuscade.analysis.rehearsal import Rehearsal, brief_for, rehearse
from ambuscade.analysis.worker import Worker, WorkerLost
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import AmbuscadeError, Refusal
from ambuscade.web.server.site import Site

T = TypeVar("T")

SETTLE_SECONDS = 0.1
"""A command's own screens are drawn first, and a burst of commands asks once."""
PROGRESS_SECONDS = 0.3


class SharedWorker:
    """One worker for all quick questions, started when it is first needed and again if it is lost."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._worker: Worker | None = None

    def ask(self, function: Callable[[Encounter, str], Iterable[T]], encounter: Encounter, side: str) -> list[T]:
        with self._lock:
            self._worker = self._worker or Worker()
            try:
                return list(self._worker.ask(function, encounter, side))
            except WorkerLost:
                self.stop()
                raise

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()


WORKER = SharedWorker()
atexit.register(WORKER.stop)


class Forecaster:
    """Keeps the latest forecast for each side that a screen is showing."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._known: dict[str, tuple[Encounter, Forecast | str]] = {}
        self._wanted: dict[str, Encounter] = {}
        self._asked, self._closed = Event(), Event()
        site.closing.callback(self._asked.set)
        site.closing.callback(self._closed.set)
        Thread(target=self._work, name="odds", daemon=True).start()

    def latest(self, encounter: Encounter, side: str) -> tuple[Forecast | str | None, bool]:
        """The last forecast, or why there is none, and whether it is of this very encounter. It never waits."""
        of, found = self._known.get(side, (None, None))
        if of is not encounter:
            self._wanted[side] = encounter
            self._asked.set()
        return found, of is encounter

    def _work(self) -> None:
        while self._asked.wait() and not self._closed.wait(SETTLE_SECONDS):
            self._asked.clear()
            while self._wanted:
                side, encounter = self._wanted.popitem()
                if self._known.get(side, (None,))[0] is not encounter:
                    self._known[side] = encounter, _forecast(encounter, side)
                    self._site.refresh()
            if self._closed.is_set():
                return


def _forecast(encounter: Encounter, side: str) -> Forecast | str:
    try:
        return WORKER.ask(forecast, encounter, side)[0]
    except AmbuscadeError as error:
        return str(error)
    except Exception:
        # One scene that cannot be worked out must not leave the panel waiting for ever.
        logging.getLogger(__name__).exception("Working out the odds failed.")
        return "The odds could not be worked out. The game itself is untouched."


@dataclass
class Rehearsing:
    """One rehearsal, running or finished."""

    encounter: Encounter
    encounter_id: int | None
    runs: int
    style: str
    done: int = 0
    result: Rehearsal | None = None
    error: str | None = None
    cancel: Event = field(default_factory=Event)

    @property
    def is_running(self) -> bool:
        return not (self.result or self.error)


class Stage:
    """One rehearsal at a time."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._shown = 0.0
        self.latest: Rehearsing | None = None
        site.closing.callback(self.cancel)

    def start(self, goal: str | None, **choices: Any) -> None:
        with self._site.table.locked():
            encounter = self._site.table.encounter
            if self.latest and self.latest.is_running:
                raise Refusal("A rehearsal is running. Cancel it first.")
            brief_for(encounter, goal, **choices)
            self.latest = Rehearsing(encounter, self._site.table.encounter_id, choices["runs"], choices["style"])
        Thread(target=self._play, args=(self.latest, goal, choices), name="rehearsal", daemon=True).start()
        self._site.refresh()

    def cancel(self) -> None:
        if self.latest:
            self.latest.cancel.set()

    def _play(self, job: Rehearsing, goal: str | None, choices: dict[str, Any]) -> None:
        def progress(done: int) -> None:
            job.done = done
            if monotonic() - self._shown > PROGRESS_SECONDS:
                self._shown = monotonic()
                self._site.refresh()

        try:
            job.result = rehearse(job.encounter, goal, progress=progress, cancel=job.cancel, **choices)
        except AmbuscadeError as error:
            job.error = str(error)
        finally:
            if job.is_running:
                job.error = "The rehearsal could not be finished. The game itself is untouched."
            self._site.refresh()
