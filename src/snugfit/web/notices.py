"""Warnings, gathered for the request that caused them."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from snugfit.core.search import log

_gathered: ContextVar[list[str]] = ContextVar("warnings")


@contextmanager
def collecting_warnings() -> Iterator[list[str]]:
    warnings: list[str] = []
    token = _gathered.set(warnings)
    try:
        yield warnings
    finally:
        _gathered.reset(token)


def _gather(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        _gathered.get([]).append(record.getMessage())
    return True


log.addFilter(_gather)
