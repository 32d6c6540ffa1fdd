"""The compiled sweep: its tables, its threads, and when to give up."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple, Protocol

import numpy as np

from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover, Words
from snugfit.kernels.cover.sweep.stages import ENTRY_EFFORT, Ends, Stage, Stages, from_words
from snugfit.kernels.cover.sweep.state import STATUS, StageArrays
from snugfit.kernels.native.loading import call_kernel

_MOST_BYTES = 850 * 2**20
_FULLEST, _ROWS_PER_STATE = 0.8, 1.9
_STATE_EFFORT, _STAGE_EFFORT = 30, 50_000
_SLICE_ROWS = 200_000  # between two looks at the clock
_MOST_CHUNK, _MOST_FOLLOWERS = 128, 2_048  # rows of the source, and what they may lead to
_MOST_REPEATED = 1_000  # sets of masks to keep: a strip's stages come round again
_WORTH_THREADS = 20_000  # states
_WORTH_FORESEEING = 200_000  # states


class Budget(NamedTuple):
    effort: float
    has_no_alternative: bool = False
    """Whether no search could do instead. If one could, a sweep ends as soon as it looks doomed."""


class Snapshot(NamedTuple):
    """A sweep between two stages."""

    sizes: list[int]  # how many states there were at the start, and after each stage so far
    states: bytes  # the rows of the last stage's tables, without the empty ones


class Snapshots(Protocol):
    """Where sweeps keep their progress, each under a key of its own."""

    @property
    def is_due(self) -> bool: ...

    def load_sweep(self, key: str) -> Snapshot | None: ...

    def save_sweep(self, key: str, snapshot: Snapshot) -> None: ...


class _OutOfMemory(Exception):
    """The tables would take more than a sweep may have."""


def sweep(
    cover: Cover, search: Search, budget: Budget, snapshots: Snapshots | None = None
) -> int | None:
    """The number of solutions, or None if that would take more than the budget or the memory."""
    ends = sweep_to_ends(cover, search, budget, snapshots)
    return ends.total if ends else None


def sweep_to_ends(
    cover: Cover, search: Search, budget: Budget, snapshots: Snapshots | None = None
) -> Ends | None:
    if not Stages.suit(cover, budget.effort):
        return None
    stages, effort = Stages(cover, search), budget.effort - ENTRY_EFFORT * len(cover.items)
    with ThreadPoolExecutor(search.thread_count, "snugfit") as threads:
        states = _States(stages, search, threads, snapshots)
        for done, stage in enumerate(stages.each):
            per_state = _STATE_EFFORT + len(stage.transitions) / 4
            effort -= _STAGE_EFFORT + states.sizes[done] * per_state
            if done + 1 < len(states.sizes):  # a run that was stopped has been through it
                continue
            if not states.sizes[-1]:
                break
            search.report(0, done / len(stages.each))
            is_doomed = _foreseen_peak(states.sizes, len(stages.each)) > states.most
            if effort < 0 or (is_doomed and not budget.has_no_alternative):
                return None
            try:
                states.go_through(stage)
            except _OutOfMemory:
                return None
            except Stopped:
                states.save()
                raise
        states.save()
    return Ends(stages, [end for end in search.watching(states.each()) if stages.is_solved(end[0])])


def _foreseen_peak(sizes: list[int], stages: int) -> float:
    """Forecast the most states. Until half way, they grow again as in the latest half so far."""
    if sizes[-1] < _WORTH_FORESEEING or 2 * len(sizes) > stages:
        return sizes[-1]
    return sizes[-1] ** 2 / sizes[len(sizes) // 2]


class _States:
    """The states between two stages, in one table or in one for each thread."""

    def __init__(
        self,
        stages: Stages,
        search: Search,
        threads: ThreadPoolExecutor,
        snapshots: Snapshots | None,
    ) -> None:
        self._stages, self._search, self._threads = stages, search, threads
        self._words, self._limbs = stages.words, 1
        self._tables = [np.append(self._stages.as_words([stages.start]), np.uint64(1))[None]]
        self.sizes, self._salt = [1], 0
        self._as_words = lru_cache(_MOST_REPEATED)(stages.as_words)
        self._snapshots, self._key = snapshots, _key_of(stages) if snapshots else ""
        if snapshots and (snapshot := snapshots.load_sweep(self._key)):
            self._restore(snapshot)

    @property
    def most(self) -> float:
        """How many states fit in memory, given that a stage has two tables."""
        return _MOST_BYTES / (2 * _ROWS_PER_STATE * 8 * (self._words + self._limbs))

    def go_through(self, stage: Stage) -> None:
        shares = self._search.thread_count if self.sizes[-1] > _WORTH_THREADS else 1
        apply = self._threads.map if shares > 1 else map
        while True:
            self._salt += 1  # or a table read in order would fill the next from one end
            results = list(apply(lambda share: self._fill(stage, share, shares), range(shares)))
            if not any(status["carried"] for _, status in results):
                break
            self._limbs += 1
            del results
        self._tables = [table for table, _ in results]
        self.sizes.append(sum(int(status["filled"]) for _, status in results))
        if self._snapshots and self._snapshots.is_due:
            self.save()

    def save(self) -> None:
        if self._snapshots:
            rows = (table[table[:, 0] != 0].astype("<u8", copy=False) for table in self._tables)
            content = b"".join(each.tobytes() for each in rows)
            self._snapshots.save_sweep(self._key, Snapshot(self.sizes, content))

    def _restore(self, snapshot: Snapshot) -> None:
        self.sizes = snapshot.sizes
        self._salt = len(self.sizes) << 32  # unlike the one that put these rows in order
        words = np.frombuffer(snapshot.states, "<u8").astype(np.uint64)
        if self.sizes[-1]:
            self._limbs = len(words) // self.sizes[-1] - self._words
        self._tables = [words.reshape(-1, self._words + self._limbs)]

    def each(self) -> Iterable[tuple[int, int]]:
        """Each state, with its number of ways."""
        for table in self._tables:
            for row in table[table[:, 0] != 0]:
                yield from_words(row[: self._words]), from_words(row[self._words :])

    def _fill(self, stage: Stage, share: int, shares: int) -> tuple[Words, np.void]:
        """A table of one share of the next states, and the status that its kernel ended with."""
        work = self._arrays_for(stage)
        status = work.status[0]
        status["share"], status["shares"] = share, shares
        table = self._new_table(work, self.sizes[-1] / shares, shares)
        for source in self._tables:
            status["at"] = 0
            while status["at"] < len(source) and not status["carried"]:
                self._search.stop_if_due()
                status["limit"] = min(len(source), status["at"] + _SLICE_ROWS)
                call_kernel("carry_states", work, source, table)
                if status["at"] < status["limit"]:
                    table = self._grown(table, work, shares)
        return table, status

    def _grown(self, table: Words, work: StageArrays, shares: int) -> Words:
        larger = self._new_table(work, work.status[0]["filled"], shares)
        moving = self._arrays_for(_ALL_PASS)
        status = moving.status[0]
        status["room"] = len(larger) + len(moving.batch)
        while status["at"] < len(table):
            self._search.stop_if_due()
            status["limit"] = min(len(table), status["at"] + _SLICE_ROWS)
            call_kernel("carry_states", moving, table, larger)
        return larger

    def _new_table(self, work: StageArrays, states: float, shares: int) -> Words:
        if states * shares > self.most:
            raise _OutOfMemory
        rows = int(_ROWS_PER_STATE * (states + len(work.batch)))
        work.status[0]["room"] = _FULLEST * rows
        return np.zeros((rows, self._words + self._limbs), np.uint64)

    def _arrays_for(self, stage: Stage) -> StageArrays:
        touched = reduce(or_, (each.adds for each in stage.transitions), stage.item)
        counters = self._stages.counter_bits  # to which adding may carry anywhere
        untouched = stage.kept & ~touched & ~counters
        masks = self._as_words((stage.item, stage.kept, self._stages.overflow, untouched))
        status = np.zeros(1, STATUS)
        status["shares"], status["salt"] = 1, self._salt * 0x9E3779B97F4A7C15 % 2**64
        followers = max(len(stage.transitions), 1)
        chunk = min(_MOST_CHUNK, 1 + _MOST_FOLLOWERS // followers)
        return StageArrays(
            status=status,
            item=masks[0],
            clashes=self._as_words(tuple(each.clashes for each in stage.transitions)),
            adds=self._as_words(tuple(each.adds for each in stage.transitions)),
            kept=masks[1],
            overflow=masks[2],
            untouched=masks[3],
            rows=np.empty((2, chunk), np.int64),
            batch=np.empty((chunk * followers + 1, self._words + 2), np.uint64),
        )


_ALL_PASS = Stage(item=0, transitions=[], kept=-1)


def _key_of(stages: Stages) -> str:
    """Sweeps with the same key have the same states, bit for bit."""
    digest = hashlib.sha256(f"{stages.start:x} {stages.overflow:x}".encode())
    for item, transitions, kept in stages.each:
        numbers = [item, kept, *(number for each in transitions for number in each)]
        digest.update(f"{' '.join(map(hex, numbers))};".encode())
    return digest.hexdigest()
