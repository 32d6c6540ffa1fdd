"""The errors that snugfit raises on purpose."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


class SnugfitError(Exception):
    """The base of every error that snugfit raises on purpose."""


class InputError(SnugfitError):
    """Bad input or usage. `source` and `line` say where, when that is known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class Stopped(SnugfitError):
    """The time limit passed or the search was cancelled. This never means "no solution".

    `solutions` holds any that were found but not yet handed over, and `at_least` is a lower
    bound on how many there are. `steps` is as much of an explanation as was found, and `best`
    is how far `most` or `smallest` had come.
    """

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.solutions: tuple[Any, ...] = ()
        self.at_least = 0
        self.steps: tuple[Any, ...] = ()
        self.best: Any = None


class NoDesign(SnugfitError):
    """Every set of pieces was tried, and none is what was asked for. See `Design` for the rest."""

    def __init__(self, cause: str, sets: int, unique_sets: int) -> None:
        super().__init__(cause)
        self.sets, self.unique_sets = sets, unique_sets


class Failure(SnugfitError):
    """The program or its surroundings failed: a bug, a full disk, a lost cluster."""


@contextmanager
def located(source: str | None = None, line: int | None = None) -> Iterator[None]:
    """Give this place to any InputError that does not know its own."""
    try:
        yield
    except InputError as error:
        error.source = error.source or source
        error.line = error.line or line
        raise


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into one line that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = f"pip install 'snugfit[{extra}]' (from a clone: '.[{extra}]')"
        raise InputError(f"this needs {error.name}; install the extra with: {command}") from None


def quoted(text: object) -> str:
    """A user's word, fit to stand in a message."""
    shown = repr(text)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def unknown(what: str, word: str, known: Iterable[str]) -> InputError:
    """An error for a word that is not among `known`, with the likeliest correction."""
    choices = {choice.lower(): choice for choice in known}
    close = difflib.get_close_matches(word[:100].lower(), choices, n=1, cutoff=0.62)
    if close:
        advice = f"; did you mean {choices[close[0]]!r}?"
    else:
        advice = f"; expected {', '.join(choices.values())}" if 0 < len(choices) <= 14 else ""
    return InputError(f"unknown {what} {quoted(word)}{advice}")
