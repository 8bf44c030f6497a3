"""Sharing a rehearsal's runs out among several workers."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from threading import Event, Lock
from typing import TypeVar

from ambuscade.analysis.worker import Worker
from ambuscade.model.encounter import Encounter

B = TypeVar("B")
T = TypeVar("T")

RUNS, MOST_RUNS = 1000, 100_000
MOST_WORKERS = 4
RUNS_FOR_A_WORKER = 100
TICK_SECONDS = 0.1


def share_out(
    play_runs: Callable[[Encounter, B, range], Iterable[T]],
    encounter: Encounter,
    brief: B,
    runs: int,
    *,
    take: Callable[[T], object],
    tick: Callable[[], object],
    cancel: Event | None,
) -> None:
    """`take` is given each run as it comes, and `tick` is called now and then. No two of those calls overlap."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS, -(-runs // RUNS_FOR_A_WORKER))
    lock = Lock()

    def collect(worker: Worker, numbers: range) -> None:
        for run in worker.ask(play_runs, encounter, brief, numbers):
            with lock:
                take(run)

    # The workers are stopped first, which frees the threads that wait on them.
    with ThreadPoolExecutor(workers) as threads, ExitStack() as stopping:
        waiting = set()
        for first in range(workers):
            worker = Worker()
            stopping.callback(worker.stop)
            waiting.add(threads.submit(collect, worker, range(first, runs, workers)))
        while waiting and not (cancel and cancel.is_set()):
            done, waiting = wait(waiting, TICK_SECONDS, FIRST_EXCEPTION)
            # Ctrl+C in a terminal stops the workers too, which is no fault.
            for job in () if cancel and cancel.is_set() else done:
                job.result()
            with lock:
                tick()
