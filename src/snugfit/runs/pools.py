"""Where batches of jobs run."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Protocol

from snugfit.core.search import Search
from snugfit.runs.jobs import Job, Outcome, SharedWork

Delivery = Callable[[Outcome | BaseException], None]

_LEAST_SECONDS = 0.005


class Pool(Protocol):
    spares: int
    """How many more batches should wait, so that a worker can go straight on to its next."""

    @property
    def capacity(self) -> int:
        """How many batches should be under way at once."""

    @property
    def stride(self) -> float:
        """How many times longer than on a local thread a batch should be."""

    def submit(self, jobs: Sequence[Job], seconds: float, deliver: Delivery) -> None:
        """Run jobs for about `seconds` at most. `deliver` is called from any thread.

        It is called once, unless the pool is closed first.
        """

    def hurry(self, wanted: bool) -> None:
        """Say whether workers are idle, so that busy ones should hand back their leftovers."""

    def close(self) -> None:
        """Stop all work. Whatever can still be delivered at once is delivered first."""


class ThisThread:
    """A pool with no workers: each batch is run as it is submitted."""

    capacity, spares, stride = 1, 0, 1.0

    def __init__(self, work: SharedWork, search: Search) -> None:
        self._work, self._search = work, search

    def submit(self, jobs: Sequence[Job], seconds: float, deliver: Delivery) -> None:
        until = time.monotonic() + seconds
        deliver(self._work.run(jobs, lambda: self._search.is_due or time.monotonic() > until))

    def hurry(self, wanted: bool) -> None:
        pass

    def close(self) -> None:
        pass


# What runs the jobs where there is one thread. In a browser, it is given other workers.
lone_pool: ContextVar[Callable[[SharedWork, Search], Pool]] = ContextVar("pool", default=ThisThread)


class ThreadPool:
    spares, stride = 1, 1.0

    def __init__(self, work: SharedWork, threads: int) -> None:
        self.capacity = threads
        self._work = work
        self._hurried = threading.Event()
        self._executor = ThreadPoolExecutor(threads, "snugfit")

    def submit(self, jobs: Sequence[Job], seconds: float, deliver: Delivery) -> None:
        def finish(future: Future[Outcome]) -> None:
            if not future.cancelled():
                deliver(future.exception() or future.result())

        self._executor.submit(self._run, jobs, seconds).add_done_callback(finish)

    def _run(self, jobs: Sequence[Job], seconds: float) -> Outcome:
        began = time.monotonic()

        def pause() -> bool:
            allowed = _LEAST_SECONDS if self._hurried.is_set() else seconds
            return time.monotonic() - began > allowed

        return self._work.run(jobs, pause)

    def hurry(self, wanted: bool) -> None:
        if wanted:
            self._hurried.set()
        else:
            self._hurried.clear()

    def close(self) -> None:
        self._hurried.set()
        self._executor.shutdown(cancel_futures=True)
