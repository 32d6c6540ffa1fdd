"""Exit statuses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from snugfit.core.errors import InputError, SnugfitError, Stopped
from snugfit.core.search import log
from snugfit.questions.reports import Report

YES, NO, BAD_INPUT, STOPPED, FAILED = range(5)
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143
_BY_REPORT = {"unsolvable": NO, "multiple": NO, "invalid": NO, "none": NO, "stopped": STOPPED}


def of_report(report: Report) -> int:
    if isinstance(report, Complaint):
        return report.exit_status
    return _BY_REPORT.get(report.status, YES)


@dataclass
class Complaint(Report):
    """An error, in the place of one puzzle's report."""

    exit_status: int = FAILED

    @classmethod
    def about(cls, error: Exception) -> Complaint:
        code, message = explain(error)
        return cls("error", values={"message": message}, exit_status=code)


def gravest(statuses: Iterable[int]) -> int:
    return max(statuses, key=(YES, NO, STOPPED, BAD_INPUT, FAILED).index, default=YES)


def explain(error: Exception) -> tuple[int, str]:
    """The status and the message for an error. With --verbose, a failure shows its traceback."""
    if not isinstance(error, InputError | Stopped):
        log.info("where it failed:", exc_info=error)
    if isinstance(error, SnugfitError):
        message = "; ".join([str(error), *getattr(error, "__notes__", [])])
        if isinstance(error, InputError):
            return BAD_INPUT, message
        return STOPPED if isinstance(error, Stopped) else FAILED, message
    if isinstance(error, MemoryError):
        return FAILED, "out of memory"
    if isinstance(error, OSError):
        return FAILED, str(error)
    return FAILED, f"this is a bug: {error!r}; --verbose shows where it happened"
