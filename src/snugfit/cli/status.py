"""Exit statuses."""

from collections.abc import Iterable

from snugfit.core.errors import InputError, SnugfitError, Stopped

YES, NO, BAD_INPUT, STOPPED, FAILED = range(5)
INTERRUPTED, PIPE_CLOSED = 130, 141


def gravest(statuses: Iterable[int]) -> int:
    return max(statuses, key=(YES, NO, STOPPED, BAD_INPUT, FAILED).index, default=YES)


def explain(error: Exception) -> tuple[int, str]:
    """The status and the message for an error."""
    if isinstance(error, SnugfitError):
        message = "; ".join([str(error), *getattr(error, "__notes__", [])])
        is_input, is_stop = isinstance(error, InputError), isinstance(error, Stopped)
        return BAD_INPUT if is_input else STOPPED if is_stop else FAILED, message
    if isinstance(error, MemoryError):
        return FAILED, "out of memory"
    if isinstance(error, OSError):
        return FAILED, str(error)
    return FAILED, f"this is a bug: {error!r}; --verbose shows where it happened"
