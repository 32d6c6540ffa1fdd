"""Sharing a long search among the page's other workers, which stand in for threads."""

import pickle
import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from snugfit.core.search import Search
from snugfit.runs.jobs import Job, SharedWork
from snugfit.runs.pools import Delivery, ThisThread
from snugfit.web.in_browser.host import Host

_WORTH_SHARING = 0.5  # seconds, after which other workers are started
_LONGEST_BATCH = 0.4  # seconds, since nothing can tell a busy worker to hand back its leftovers
_BETWEEN_LOOKS = 0.05  # seconds of its own work, while others may be waiting for more


class WorkerPool:
    """Runs batches itself, and once the search has shown itself long, hands others out."""

    spares, stride = 0, 1.0

    def __init__(self, host: Host, work: SharedWork, search: Search) -> None:
        self._host, self._work, self._search = host, work, search
        self._itself = ThisThread(work, search)
        self._awaited: dict[str, tuple[Sequence[Job], Delivery]] = {}
        self._pickled = b""
        self._shares_from = time.monotonic() + _WORTH_SHARING

    @property
    def capacity(self) -> int:
        cores = min(self._search.threads or self._host.cores, self._host.cores)
        is_long = time.monotonic() > self._shares_from
        return cores if is_long and cores > 1 and self._host.hasMailbox() else 1

    def submit(self, jobs: Sequence[Job], seconds: float, deliver: Delivery) -> None:
        seconds = min(seconds, _LONGEST_BATCH)
        if len(self._awaited) >= self.capacity - 1:
            self._itself.submit(jobs, _BETWEEN_LOOKS if self._awaited else seconds, deliver)
            return
        self._pickled = self._pickled or pickle.dumps(self._work)
        self._awaited[ticket := secrets.token_hex(8)] = jobs, deliver
        self._host.delegate(ticket, pickle.dumps((self._pickled, jobs, seconds)))

    def hurry(self, wanted: bool) -> None:
        """This is called before every wait, so it is where outcomes are collected."""
        for ticket in list(self._awaited):
            if (answer := self._host.collect(ticket)) is not None:
                jobs, deliver = self._awaited.pop(ticket)
                if answer:
                    deliver(pickle.loads(b64decode(answer)))
                else:
                    self._itself.submit(jobs, _LONGEST_BATCH, deliver)

    def close(self) -> None:
        self._awaited.clear()


def run_batch(batch: Any) -> str:
    """The other side of `submit`, in another worker."""
    pickled, jobs, seconds = pickle.loads(batch.to_bytes())
    result: object
    try:
        work, until = _unpickled(pickled), time.monotonic() + seconds
        result = work.run(jobs, lambda: time.monotonic() > until)
    except Exception as error:
        result = error
    return b64encode(pickle.dumps(result)).decode()


@lru_cache(maxsize=1)
def _unpickled(work: bytes) -> Any:
    """A work builds its tables on first use, so it is kept for its next batch."""
    return pickle.loads(work)
