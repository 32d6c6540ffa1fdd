"""What is asked of a generator, and how its puzzles are graded."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.text.source import Source, whole_number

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
    symmetric: bool | None = None

    def refuse(self, kind: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise InputError(f"{name} does not apply to generating {kind} puzzles")

    def size_text(self, default: str) -> str:
        if isinstance(self.size, Source):
            raise InputError("only a packing's size can be a file", self.size.name)
        return self.size or default

    def sides(self, least: int, most: int) -> tuple[int, int]:
        """The width and height of a grid, which a theme decides if there is one."""
        if self.like is not None:
            if self.size is not None:
                raise InputError("a theme has its own size, so no other can be asked for")
            sides = [str(self.like.width), str(self.like.height)]
        elif len(sides := self.size_text("10x10").lower().split("x")) > 2:
            raise InputError("a size is written like 10x10")
        width, height = (whole_number(sides[end].strip(), "a side", least, most) for end in (0, -1))
        return width, height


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
    instead: str = "another size",
) -> Draft:
    """If no try suits, the error advises `instead`, among other things."""
    grades = set()
    for _ in range(tries):
        search.stop_if_due()
        if draft := attempt():
            if request.difficulty in (None, draft.grade):
                return draft
            grades.add(draft.grade)
    only = " and ".join(sorted(grades))
    found = f"only {only} puzzles" if grades else "no puzzle with one solution"
    advice = ["another difficulty"] if request.difficulty else []
    advice += ["no symmetry"] if request.symmetric else []
    others = ", ".join([*advice, instead])
    raise InputError(f"{tries:,} tries gave {found}; try {others}, or another seed")
