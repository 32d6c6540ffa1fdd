"""The conditions under which one search runs: its clock, its threads and its checkpoint."""

from __future__ import annotations

import logging
import math
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from snugfit.core.errors import InputError, Stopped

T = TypeVar("T")

log = logging.getLogger("snugfit")
log.addHandler(logging.NullHandler())

_KEYWORDS = ("timeout", "threads", "progress", "cancel", "checkpoint", "cluster")
HAS_THREADS = sys.platform != "emscripten"
AT_THE_LIMIT = "stopped at the time limit"
_PROGRESS_SECONDS = 0.2
_WAITING_SECONDS = 0.05
_MOST_THREADS = 1024


@dataclass(frozen=True)
class Progress:
    """How a search is going. `fraction` is an estimate from 0 to 1, or None if there is none."""

    fraction: float | None
    found: int
    seconds: float


@dataclass
class Search:
    timeout: float | None = None
    threads: int | None = None
    progress: Callable[[Progress], object] | None = None
    cancel: threading.Event | None = None
    checkpoint: str | Path | None = None
    cluster: Any = None
    began: float = field(default_factory=time.monotonic)
    methods: list[str] = field(default_factory=list)  # in words: those that have been used
    _reported: float = -math.inf

    def __post_init__(self) -> None:
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout >= 0):
            raise InputError("the time limit must be a number, 0 or more")
        if self.threads is not None and self.threads not in range(1, _MOST_THREADS + 1):
            raise InputError(f"the number of threads must be from 1 to {_MOST_THREADS}")
        if self.progress and not callable(self.progress):
            raise InputError("'progress' must be a function, such as print")
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            raise InputError("'cancel' must be a threading.Event, or the like")
        if self.checkpoint is not None and not isinstance(self.checkpoint, (str, os.PathLike)):
            raise InputError("'checkpoint' must be the path of a file")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Search:
        """The search that a caller's keywords ask for. Any other keyword must be unset."""
        for name, value in options.items():
            if value and name not in _KEYWORDS:
                raise InputError(f"the option {name.replace('_', '-')!r} does not apply here")
        return cls(**{name: options[name] for name in _KEYWORDS if name in options})

    @property
    def long_options(self) -> list[str]:
        """The names of those options for long runs that are set."""
        return [name for name in ("checkpoint", "cluster") if getattr(self, name)]

    def refuse_long_options(self) -> None:
        for name in self.long_options:
            raise InputError(f"the option {name!r} does not apply here")

    @property
    def thread_count(self) -> int:
        return (self.threads or available_cores()) if HAS_THREADS else 1

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    @property
    def is_due(self) -> bool:
        """Whether the time is up, or the search is cancelled."""
        return self.is_cancelled or (self.timeout is not None and self.seconds >= self.timeout)

    def stop_if_due(self) -> None:
        """Raise Stopped if it is time to. Call this often."""
        if self.is_due:
            raise Stopped("cancelled" if self.is_cancelled else AT_THE_LIMIT)

    def watching(self, values: Iterable[T], every: int = 4096) -> Iterator[T]:
        """The same values, with a look at the clock after every so many."""
        waiting = iter(values)
        while chunk := list(islice(waiting, every)):
            self.stop_if_due()
            yield from chunk

    def interruptibly(self, step: Callable[[], T]) -> T:
        """The result of a long step that never looks at the clock, unless this stops first."""
        if self.timeout is None and self.cancel is None:
            return step()
        return self.wait_for(in_background(step))

    def wait_for(self, result: Future[T]) -> T:
        """Wait for a result, but abandon it if this search stops first."""
        while not wait([result], _WAITING_SECONDS).done:
            self.stop_if_due()
        return result.result()

    def note_method(self, words: str) -> None:
        log.info("%s", words)
        if words not in self.methods:
            self.methods.append(words)

    @property
    def method(self) -> str:
        return "; ".join(self.methods)

    def report(self, found: int, fraction: float | None = None) -> None:
        """Pass on progress, a few times a second at most, but always on finishing."""
        if self.progress and (fraction == 1 or self.seconds - self._reported > _PROGRESS_SECONDS):
            self._reported = self.seconds
            self.progress(Progress(fraction, found, self._reported))

    def within(self, seconds: float) -> Search:
        """A search for a side task, which stops after `seconds` or when this one does."""
        limit = math.inf if self.timeout is None else self.timeout
        return replace(self, timeout=max(0, min(self.seconds + seconds, limit)))

    @property
    def seconds_left(self) -> float | None:
        return None if self.timeout is None else max(0, self.timeout - self.seconds)

    def afresh(self, seconds_used: float = 0) -> Search:
        """The same conditions for another puzzle, with a clock that starts now."""
        return replace(self, began=time.monotonic() - seconds_used, methods=[])

    def subsearch(self) -> Search:
        """A search on the same clock, with no progress reports, checkpoint or cluster."""
        return replace(self, progress=None, checkpoint=None, cluster=None)


def in_background(step: Callable[[], T]) -> Future[T]:
    """Run a step on a thread that, unlike an executor's, does not keep the process alive.

    In a browser there are no threads, and the step is run at once.
    """
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(step())
        except BaseException as error:
            result.set_exception(error)

    if HAS_THREADS:
        threading.Thread(target=run, name="snugfit", daemon=True).start()
    else:
        run()
    return result


@contextmanager
def without_warnings() -> Iterator[None]:
    """Silence the log during a trial of something that will be done again, and will warn then."""
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_disabled


def fresh_seed() -> int:
    """A random seed that is short enough to type again."""
    return random.SystemRandom().randrange(10**9)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
