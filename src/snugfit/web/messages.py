"""The errors and warnings that the page is told of."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from snugfit.core.errors import SnugfitError
from snugfit.core.search import log

_collected: ContextVar[list[str]] = ContextVar("warnings")


def error_answer(error: Exception) -> dict[str, str]:
    """Put an error into words, so that a fault of ours is never blamed on the input."""
    if isinstance(error, SnugfitError):
        return {"status": "error", "message": str(error)}
    log.info("where it failed:", exc_info=error)
    return {"status": "error", "message": f"this is a bug: {error!r}"}


@contextmanager
def collecting_warnings() -> Iterator[list[str]]:
    """Collect the warnings that one request logs, and none from those running beside it."""
    token = _collected.set([])
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)


def _collect(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        _collected.get([]).append(record.getMessage())
    return True


log.addFilter(_collect)
