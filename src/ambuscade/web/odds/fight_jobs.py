"""The work behind a rehearsed fight. It is done in other processes, and no command ever waits for it."""

import logging
from dataclasses import dataclass, field
from threading import Event, Thread
from time import monotonic

from ambuscade.analysis.fights.gauging import gauges
from ambuscade.analysis.fights.rehearsal import FightRehearsal, Rehearser
from ambuscade.analysis.worker import Worker, WorkerLost
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import AmbuscadeError
from ambuscade.web.odds.jobs import PROGRESS_SECONDS
from ambuscade.web.server.site import Site

SETTLE_SECONDS = 0.4
"""A burst of edits starts one quick rehearsal."""
FAILED = "The rehearsal could not be finished. The game itself is untouched."


@dataclass
class FightJob:
    """One rehearsal. `result` is of the runs so far."""

    encounter: Encounter
    encounter_id: int | None
    runs: int
    result: FightRehearsal | None = None
    error: str | None = None
    is_running: bool = True
    cancel: Event = field(default_factory=Event)


class FightStage:
    """One rehearsal at a time. Asking for another ends the one before."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.latest: FightJob | None = None
        site.closing.callback(self.cancel)

    def start(self, job: FightJob, rehearser: Rehearser) -> None:
        self.cancel()
        self.latest = job
        Thread(target=self._play, args=(job, rehearser), name="fight rehearsal", daemon=True).start()
        self._site.refresh()

    def cancel(self) -> None:
        if self.latest:
            self.latest.cancel.set()

    def _play(self, job: FightJob, rehearser: Rehearser) -> None:
        shown = 0.0

        def progress(so_far: FightRehearsal) -> None:
            nonlocal shown
            if so_far.runs and monotonic() - shown > PROGRESS_SECONDS:
                job.result, shown = so_far, monotonic()
                self._site.refresh()

        try:
            job.result = rehearser.play(job.runs, progress, job.cancel)
        except AmbuscadeError as error:
            job.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("Rehearsing a fight failed.")
            job.error = FAILED
        job.is_running = False
        self._site.refresh()


@dataclass
class _Gauging:
    encounter: Encounter
    found: dict[str | None, FightRehearsal | str] = field(default_factory=dict)
    is_dropped: Event = field(default_factory=Event)
    worker: Worker | None = None


class Gauger:
    """Keeps the quick figures for the encounter that is being prepared, and starts afresh when it changes."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._latest: _Gauging | None = None
        site.closing.callback(self.drop)

    def latest(self, encounter: Encounter) -> dict[str | None, FightRehearsal | str]:
        """By group, as far as it has got. It never waits."""
        job = self._latest
        if not job or job.encounter is not encounter:
            self.drop()
            job = self._latest = _Gauging(encounter)
            Thread(target=self._work, args=(job,), name="quick rehearsal", daemon=True).start()
        return dict(job.found)

    def drop(self) -> None:
        job, self._latest = self._latest, None
        if job:
            job.is_dropped.set()
            if job.worker:
                job.worker.stop()

    def _work(self, job: _Gauging) -> None:
        if job.is_dropped.wait(SETTLE_SECONDS):
            return
        job.worker = Worker()
        try:
            for group, found in () if job.is_dropped.is_set() else job.worker.ask(gauges, job.encounter):
                job.found[group] = found
                self._site.refresh()
        except Exception as error:
            if not isinstance(error, WorkerLost):
                logging.getLogger(__name__).exception("A quick rehearsal failed.")
            job.found[None] = FAILED
            self._site.refresh()
        finally:
            job.worker.stop()
