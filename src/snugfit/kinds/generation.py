"""What is asked of a generator, and how its puzzles are graded."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.text.source import Source

GRADES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Request:
    """What to generate. All chance comes from `random`, not the clock: a seed fixes the puzzle."""

    random: Random
    size: str | Source | None = None  # a Source if it was given as a file
    difficulty: str | None = None
    like: Any | None = None
    pieces: str | None = None
    format: str = ""  # that the puzzle will be saved in, if any

    def refuse(self, kind: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise InputError(f"{name} does not apply to generating {kind} puzzles")

    def size_text(self, default: str) -> str:
        if isinstance(self.size, Source):
            raise InputError("only a packing's size can be a file", self.size.name)
        return self.size or default


class Draft(NamedTuple):
    """A generated puzzle that has not yet been proved afresh."""

    puzzle: Any  # any title that it has begins the final one
    grade: str
    measure: float


class Scale(NamedTuple):
    """The measures at which medium and hard begin. They may run downwards."""

    medium: float
    hard: float

    def grade(self, measure: float) -> str:
        sign = 1 if self.hard > self.medium else -1
        if sign * measure >= sign * self.hard:
            return "hard"
        return "medium" if sign * measure >= sign * self.medium else "easy"


def first_to_suit(
    request: Request,
    attempt: Callable[[], Draft | None],
    tries: int,
    search: Search,
    instead: str = "another size or difficulty",
) -> Draft:
    grades = set()
    for _ in range(tries):
        search.stop_if_due()
        if draft := attempt():
            if request.difficulty in (None, draft.grade):
                return draft
            grades.add(draft.grade)
    only = " and ".join(sorted(grades))
    found = f"only {only} puzzles" if grades else "no puzzle with one solution"
    raise InputError(f"{tries:,} tries gave {found}; ask for {instead}")
