"""Ending a command from outside its own code: on SIGTERM, and at a time limit."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from snugfit.core.errors import Stopped
from snugfit.core.search import AT_THE_LIMIT, HAS_THREADS

if sys.platform == "win32":  # where SIGTERM never comes, and Ctrl-Break takes its place
    TERMINATE, _ALARM = signal.SIGBREAK, signal.SIGTERM
else:
    TERMINATE, _ALARM = signal.SIGTERM, signal.SIGALRM
_GRACE_SECONDS = 0.5  # so that a small file is read, and its kind reported, however short the limit


class Terminated(KeyboardInterrupt):
    """SIGTERM, which tidies up as Ctrl-C does."""


@contextmanager
def cancelled_by_signal() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM only ends the search, so that the best so far is kept."""
    cancel, received = threading.Event(), []

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def handle(number: int, _: object) -> None:
        received.append(number)
        cancel.set()
        restore()

    before = {number: signal.getsignal(number) for number in (signal.SIGINT, TERMINATE)}
    for number in before:
        signal.signal(number, handle)
    try:
        yield cancel
    finally:
        restore()
    if received:
        raise Terminated if TERMINATE in received else KeyboardInterrupt


@contextmanager
def cut_off_after(seconds: float | None) -> Iterator[None]:
    """Raise Stopped in a block that never looks at the clock, such as a library's parser."""
    if seconds is None or not HAS_THREADS:
        yield
        return
    delay = min(max(seconds, _GRACE_SECONDS), threading.TIMEOUT_MAX)
    timer = threading.Timer(delay, _thread.interrupt_main, [_ALARM])
    with raising_on(_ALARM, lambda: Stopped(AT_THE_LIMIT)):
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@contextmanager
def raising_on(number: int, error: Callable[[], BaseException]) -> Iterator[None]:
    def handle(*_: object) -> NoReturn:
        raise error()

    before = signal.signal(number, handle)
    try:
        yield
    finally:
        signal.signal(number, before)
