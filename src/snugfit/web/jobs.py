"""Searches that run on the server, whether or not anyone is still connected."""

import secrets
import threading
import time
from collections.abc import Callable

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Progress
from snugfit.pictures.sketch import Values
from snugfit.web.messages import collecting_warnings, error_answer

Task = Callable[["BackgroundJob"], Values]

_MOST_RUNNING = 32
_MOST_KEPT = 200  # of those that are done


class BackgroundJob:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.cancel = threading.Event()
        self.done = threading.Event()
        self.best: Values | None = None  # the answer so far, for a search that improves on one
        self._began = time.monotonic()
        self._progress = Progress(None, 0, 0)
        self._result: Values = {}

    def note(self, progress: Progress) -> None:
        self._progress = progress

    def run(self, task: Task) -> None:
        with collecting_warnings() as warnings:
            try:
                result = task(self)
            except Stopped as why:
                result = {"status": "stopped", "lines": [f"{str(why).capitalize()}."]}
            except Exception as error:
                result = error_answer(error)
        self._result = {"lines": [], **result, "warnings": warnings}
        self.done.set()

    def state(self, wait_seconds: float) -> Values:
        """Return the result if it comes in time, and otherwise the progress so far."""
        if self.done.wait(wait_seconds):
            return {"id": self.id, "state": "done", "result": self._result}
        fraction, seconds = self._progress.fraction, time.monotonic() - self._began
        progress = {
            "fraction": fraction,
            "found": self._progress.found,
            "seconds": seconds,
            "seconds_left": seconds * (1 - fraction) / fraction if fraction else None,
            **({"best": self.best} if self.best else {}),
        }
        return {"id": self.id, "state": "running", "progress": progress}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, BackgroundJob] = {}
        self._lock = threading.Lock()

    def start(self, task: Task) -> BackgroundJob:
        job = BackgroundJob()
        with self._lock:
            self._make_room()
            self._jobs[job.id] = job
        threading.Thread(target=job.run, args=[task], name="snugfit job", daemon=True).start()
        return job

    def find(self, id: str) -> BackgroundJob | None:
        with self._lock:
            return self._jobs.get(id)

    def cancel_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancel.set()

    def _make_room(self) -> None:
        done = [job for job in self._jobs.values() if job.done.is_set()]
        if len(self._jobs) - len(done) >= _MOST_RUNNING:
            raise InputError(f"{_MOST_RUNNING} searches are running already; cancel one first")
        for old in done[:-_MOST_KEPT]:
            del self._jobs[old.id]
