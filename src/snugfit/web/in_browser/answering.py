"""The calls that a worker's script makes. Each gives what the server's route would, as JSON."""

import json
import math
import threading
import time
from functools import partial
from typing import Any

from snugfit.runs.pools import lone_pool
from snugfit.web import reading
from snugfit.web.answering import task_for
from snugfit.web.in_browser.helpers import WorkerPool, run_batch
from snugfit.web.in_browser.host import Host
from snugfit.web.jobs import BackgroundJob
from snugfit.web.messages import error_answer

__all__ = ["ask", "read", "run_batch", "warm_up"]

_POLLING_SECONDS = 0.15


class _Cancelling(threading.Event):
    """A busy worker hears no messages. So whenever a search asks this, it gets in touch itself."""

    def __init__(self, job: BackgroundJob, host: Host) -> None:
        super().__init__()
        self._job, self._host, self._due = job, host, time.monotonic() + _POLLING_SECONDS

    def is_set(self) -> bool:
        if time.monotonic() > self._due:
            self._host.report(json.dumps(self._job.state(0)))
            self._due = time.monotonic() + _POLLING_SECONDS
            if self._host.isCancelled():
                self.set()
                self._due = math.inf
        return super().is_set()


def read(content: Any, name: str) -> str:
    try:
        return _reply(200, reading.opened(content.to_bytes(), name or None))
    except Exception as error:
        return _reply(400, error_answer(error))


def ask(request: str, host: Host) -> str:
    try:
        task = task_for(json.loads(request))
    except Exception as error:
        return _reply(400, error_answer(error))
    job = BackgroundJob()
    job.cancel = _Cancelling(job, host)
    lone_pool.set(partial(WorkerPool, host))
    job.run(task)
    return _reply(200, job.state(0))


def warm_up() -> None:
    """Import what the commonest questions need, before the first is asked."""
    from snugfit.packing import planning  # noqa: F401
    from snugfit.packing.hints import hints  # noqa: F401


def _reply(status: int, body: object) -> str:
    return json.dumps({"status": status, "body": body})
