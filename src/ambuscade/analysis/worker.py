"""A second Python that does the long sums, so that they use another core and never hold up the table.

It is a plain subprocess, not `multiprocessing`: that would either fork a running server or, on Windows and macOS, run
the caller's script over again. It ends when its input closes, so it cannot outlive the table.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import AmbuscadeError
from ambuscade.model.records import replace

T = TypeVar("T")


class WorkerLost(AmbuscadeError):
    """The other process ended before it had answered."""


class Worker:
    """One question at a time. Only `stop` may be called from another thread meanwhile."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl+C reaches it too, and that is for the table to report.
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        )

    def ask(self, function: Callable[..., Iterable[T]], encounter: Encounter, *arguments: Any) -> Iterator[T]:
        """What `function(encounter, *arguments)` yields over there, as it comes. Read it to the end."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        try:
            # A copy leaves behind what the encounter has cached.
            pickle.dump((function, replace(encounter), arguments), questions)
            questions.flush()
            while (answer := pickle.load(answers)) is not StopIteration and not isinstance(answer, Exception):
                yield answer
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerLost("The process that works out the odds has stopped. Try again.") from None
        if answer is not StopIteration:
            raise answer

    def stop(self) -> None:
        self._process.kill()
        # Leaving the block closes the pipes and waits for the process.
        with suppress(OSError), self._process:
            pass


def serve() -> None:
    # Frozen records make next to no cycles, so the collector's usual rounds find nothing.
    gc.set_threshold(50_000)
    questions, answers, last = sys.stdin.buffer, sys.stdout.buffer, Encounter()
    while True:
        try:
            function, encounter, arguments = pickle.load(questions)
        except EOFError:
            return
        # What has been worked out about a map or a sheet is remembered for as long as it is the same object.
        if encounter != last:
            last = replace(encounter, map=last.map) if encounter.map == last.map else encounter
        ending: object = StopIteration
        try:
            for answer in function(last, *arguments):
                pickle.dump(answer, answers)
                answers.flush()
        except Exception as error:
            ending = error
        pickle.dump(ending, answers)
        answers.flush()
