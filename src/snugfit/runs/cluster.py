"""Running jobs on a Dask cluster.

Each batch is one Dask task with a key of its own, and is delivered once however often Dask has to
run it. The work is a task too, so each worker fetches it once, and it is rebuilt if they all die.
"""

import hashlib
import logging
import pickle
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from snugfit.core.errors import Failure, InputError, SnugfitError
from snugfit.core.search import Search, in_background, log
from snugfit.runs.jobs import Job, Outcome, SharedWork
from snugfit.runs.pools import Delivery

_CONNECT_SECONDS = 5
_HURRIED_SECONDS = 0.3
_TASKS_PER_SECOND = 100  # that the scheduler and this process can handle with ease
_MOST_KILLINGS = 20


@cache
def release() -> str:
    """The version, and a digest of all the source, which tells commits apart."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    digest = hashlib.sha256("".join(path.read_text("utf-8") for path in sources).encode())
    return f"{version('snugfit')} ({digest.hexdigest()[:8]})"


def require_reachable(search: Search) -> None:
    if isinstance(search.cluster, str):
        _finish_soon(_connect(search.cluster, search).close, search)


class ClusterPool:
    spares = 0  # its capacity has them

    def __init__(self, work: SharedWork, search: Search) -> None:
        """The search's `cluster` is a scheduler's address, or a Client, which is left open."""
        self._search, self._owns_client = search, isinstance(search.cluster, str)
        cluster = search.cluster
        self._client: Any = _connect(cluster, search) if self._owns_client else cluster
        self._futures: set[Any] = set()
        self._hurried, self._killings = True, 0
        self._threads, self._next_look = -1, 0.0
        try:
            self._check_releases()
            with _in_touch():
                self._work = self._client.submit(pickle.loads, pickle.dumps(work), key=_new_key())
        except BaseException:
            self.close()
            raise

    @property
    def capacity(self) -> int:
        """Two batches for each thread, so that none waits for the network."""
        if time.monotonic() > self._next_look:
            client = self._client
            nthreads = self._ask(lambda: client.sync(client.scheduler.ncores, callback_timeout=30))
            threads, self._next_look = sum(nthreads.values()), time.monotonic() + 1
            if self._threads and not threads:
                log.warning("the cluster has no workers; waiting for some to join")
            self._threads = threads
        return max(1, 2 * self._threads)

    @property
    def stride(self) -> float:
        return max(4.0, 4 * self._threads / _TASKS_PER_SECOND)

    def submit(self, jobs: Sequence[Job], seconds: float, deliver: Delivery) -> None:
        if self._hurried:
            seconds = min(seconds, _HURRIED_SECONDS * self.stride / 4)
        task = partial(_run, release(), list(jobs), seconds)
        with _in_touch():
            future = self._client.submit(task, self._work, key=_new_key())
        self._futures.add(future)
        future.add_done_callback(partial(self._finish, jobs, deliver))

    def hurry(self, wanted: bool) -> None:
        self._hurried = wanted

    def close(self) -> None:
        futures, self._futures = list(self._futures), set()
        if self._client.status == "running" and self._owns_client:
            _finish_soon(self._client.close, self._search)
        elif self._client.status == "running" and futures:
            _finish_soon(partial(self._client.cancel, futures), self._search)

    def _ask(self, request: Callable[[], Any]) -> Any:
        """A scheduler that has frozen never answers, and the time limit must still hold."""
        with _in_touch():
            return self._search.interruptibly(request)

    def _finish(self, jobs: Sequence[Job], deliver: Delivery, future: Any) -> None:
        if future not in self._futures:
            return
        try:
            with _in_touch():
                outcome = self._outcome_of(future, jobs)
        except SnugfitError as error:
            deliver(error)
        else:
            deliver(outcome)
        self._futures.discard(future)

    def _outcome_of(self, future: Any, jobs: Sequence[Job]) -> Outcome:
        try:
            outcome: Outcome = future.result()
        except KilledWorker:  # Dask suspects the task, but more likely the machines were taken away
            self._killings += 1
            if self._killings > _MOST_KILLINGS + 2 * self._threads:
                raise
            return Outcome(leftovers=list(jobs))
        self._killings = 0
        return outcome

    def _check_releases(self) -> None:
        releases = self._ask(lambda: self._client.run(_release_here, on_error="return"))
        for worker, theirs in releases.items():
            named = theirs if isinstance(theirs, str) else "none that works"
            _require_same(release(), named, worker)


def _connect(address: str, search: Search) -> Any:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its tracebacks repeat our errors
    connect = partial(Client, address, timeout=_CONNECT_SECONDS, set_as_default=False)
    try:
        return search.interruptibly(connect)
    except OSError:
        raise Failure(f"cannot reach a Dask scheduler at {address}") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"{address!r} is not a scheduler's address: {error}") from None


def _finish_soon(tidy: Callable[[], object], search: Search) -> None:
    """Wait for a last request to the scheduler, but only briefly once the time is up."""
    left = search.seconds_left
    seconds = _CONNECT_SECONDS if left is None else min(_CONNECT_SECONDS, left + _HURRIED_SECONDS)
    wait([in_background(tidy)], seconds)


@contextmanager
def _in_touch() -> Iterator[None]:
    try:
        yield
    except SnugfitError:
        raise
    except Exception as error:
        raise Failure(f"lost the cluster ({type(error).__name__}: {error})") from None


def _new_key() -> str:
    return f"snugfit-{uuid.uuid4().hex}"


def _release_here() -> str:
    return release()


def _require_same(ours: str, theirs: str, worker: str) -> None:
    if theirs != ours:
        cause = f"worker {worker} has snugfit {theirs}, but this is {ours}"
        raise Failure(f"{cause}; install the same on all")


def _run(expected: str, jobs: list[Job], seconds: float, work: SharedWork) -> Outcome:
    _require_same(expected, release(), "that joined late")
    until = time.monotonic() + seconds
    return work.run(jobs, lambda: time.monotonic() > until)
