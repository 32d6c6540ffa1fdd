"""Sharing jobs out among workers, so that each is counted once and no worker stands idle."""

from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue

from snugfit.core.errors import Stopped, needing_extra
from snugfit.core.search import HAS_THREADS, Search
from snugfit.runs.jobs import ASKED_FOR, Job, Key, Outcome, SharedWork
from snugfit.runs.pools import Pool, ThreadPool, lone_pool

_BATCH_EFFORT = 150_000_000
_LEAST_EFFORT = 1_000_000
_BATCH_JOBS = 200
_BATCH_SECONDS = 2.0
_FIRST_ORDERED_SECONDS = 0.02  # someone waits for the first solutions, so start with short turns
_WAITING_SECONDS = 0.05 if HAS_THREADS else 0.005  # with none, outcomes come only between waits
_MOST_HELD = 50_000  # solutions that wait for earlier ones


def open_pool(work: SharedWork, parts: Collection[int], search: Search) -> Pool:
    """Threads or a cluster, ready to run the jobs of these parts."""
    if search.cluster is None or not parts:
        for part in parts:
            work.prepare(part, search)
        if search.thread_count == 1:
            return lone_pool.get()(work, search)
        return ThreadPool(work, search.thread_count)
    with needing_extra("cluster"):
        from snugfit.runs.cluster import ClusterPool

    return ClusterPool(work, search)


def require_cluster(search: Search) -> None:
    """Refuse a cluster that cannot be used, before any work is done or any file is touched."""
    if search.cluster is not None:
        with needing_extra("cluster"):
            from snugfit.runs.cluster import require_reachable

        require_reachable(search)


@dataclass(eq=False)
class _Batch:
    jobs: list[Job]
    outcome: Outcome | None = None


class Run:
    """One pass through a list of jobs. If `ordered`, outcomes come in the order of the search."""

    def __init__(
        self, work: SharedWork, jobs: Iterable[Job], search: Search, ordered: bool = False
    ) -> None:
        self.tallies: Counter[Key] = Counter()
        self.effort = 0.0
        self._work, self._search, self._ordered = work, search, ordered
        self._line: list[Job | _Batch] = list(jobs)  # in search order
        self._arrivals: SimpleQueue[tuple[_Batch, Outcome | BaseException]] = SimpleQueue()
        self._running = 0
        self._fraction = 0.0

    @property
    def found(self) -> int:
        return self.tallies.get(ASKED_FOR, self.tallies[0])

    def open_jobs(self) -> list[Job]:
        """The jobs whose solutions are not in `tallies`, if the run is not ordered."""
        return [job for e in self._line for job in (e.jobs if isinstance(e, _Batch) else [e])]

    def outcomes(self) -> Generator[Outcome]:
        """Run the jobs. On Stopped, the outcomes so far have been yielded and tallied."""
        parts = {job.part for job in self.open_jobs()}
        with closing(open_pool(self._work, parts, self._search)) as pool:
            yield from self.outcomes_on(pool)

    def outcomes_on(self, pool: Pool) -> Generator[Outcome]:
        """Run the jobs on a pool that may serve several runs. It is closed only on Stopped."""
        try:
            while self._line:
                self._search.stop_if_due()
                self._fill(pool)
                self._receive(wait=_WAITING_SECONDS)
                yield from self._release()
                self._report()
        except Stopped:
            pool.close()
            while not self._arrivals.empty():
                self._receive(wait=0)
                yield from self._release()
            if self._line:
                raise
        self._search.report(self.found, 1)

    def _fill(self, pool: Pool) -> None:
        capacity, line = pool.capacity, self._line
        held = sum(len(e.outcome.solutions) for e in line if isinstance(e, _Batch) and e.outcome)
        waiting = sum(entry.effort for entry in line if isinstance(entry, Job))
        seconds, effort = pool.stride * _BATCH_SECONDS, pool.stride * _BATCH_EFFORT
        if self._ordered:
            seconds = min(seconds / 4, _FIRST_ORDERED_SECONDS + self._search.seconds / 4)
        at, most = 0, capacity + pool.spares
        while self._running < most and at < len(line) and (not at or held < _MOST_HELD):
            if jobs := self._jobs_from(
                at, min(effort, max(waiting / 2 / capacity, _LEAST_EFFORT)), pool.stride
            ):
                batch = _Batch(jobs)
                line[at : at + len(jobs)] = [batch]
                self._running += 1
                pool.submit(jobs, seconds, partial(self._arrive, batch))
            at += 1
        pool.hurry(self._running < capacity and held < _MOST_HELD)

    def _jobs_from(self, at: int, effort: float, stride: float) -> list[Job]:
        """Neighbouring jobs that add up to about this much effort."""
        jobs: list[Job] = []
        for entry in self._line[at : at + round(_BATCH_JOBS * stride)]:
            if not isinstance(entry, Job) or (jobs and entry.effort > effort):
                break
            jobs.append(entry)
            effort -= entry.effort
        return jobs

    def _arrive(self, batch: _Batch, result: Outcome | BaseException) -> None:
        self._arrivals.put((batch, result))

    def _receive(self, wait: float) -> None:
        try:
            batch, result = self._arrivals.get(timeout=wait)
        except Empty:
            return
        if isinstance(result, BaseException):
            raise result
        self._running -= 1
        batch.outcome = result
        after = self._line.index(batch) + 1
        self._line[after:after] = result.leftovers

    def _release(self) -> Iterator[Outcome]:
        for entry in list(self._line):
            if isinstance(entry, _Batch) and entry.outcome:
                self._line.remove(entry)
                self.tallies.update(entry.outcome.tallies)
                self.effort += entry.outcome.effort
                yield entry.outcome
            elif self._ordered:
                return

    def _report(self) -> None:
        if self._search.progress:
            left = sum(job.effort for job in self.open_jobs())
            self._fraction = max(self._fraction, min(0.999, self.effort / (self.effort + left + 1)))
            self._search.report(self.found, self._fraction)
