"""The answer to a question: for people, for JSON, and for a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.questions import Unique
from snugfit.core.results import Cells, Explanation, Hint, Names
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.text.styled import Row, rows_of
from snugfit.text.wording import listed


@dataclass
class Report:
    status: str
    lines: Sequence[str] = ()  # the answer in words
    values: dict[str, Any] = field(default_factory=dict)  # the same for JSON
    solutions: Sequence[Solution] = ()
    # Lays out the solutions as text, which may be slow. From a worker process it must pickle.
    grids: Callable[[], list[Row]] = list
    marked: Cells = ()  # in a picture of the solutions, or else of the puzzle
    advice: Hint | Explanation | None = None  # for a picture of it

    @property
    def rows(self) -> list[Row]:
        return [*rows_of(*self.lines), *self.grids()]


def unsolvable(reason: str | None, **values: Any) -> Report:
    return Report("unsolvable", [f"No solution: {reason}."], values | {"reason": reason})


def stopped(why: Stopped, known: str, **values: Any) -> Report:
    advice = (f"{note[0].upper()}{note[1:]}." for note in getattr(why, "__notes__", []))
    return Report("stopped", [f"{str(why).capitalize()}: {known}.", *advice], values)


def counted_as(puzzle: Puzzle[Any], question: Unique) -> str:
    """Words to follow a number of solutions, where some are left out or taken as the same."""
    if puzzle.kind != "packing":
        return ""
    which = " that a symmetry fixes" * question.symmetric
    up_to = question.up_to or "symmetry"
    return which if up_to == "none" else f"{which and which + ','} up to {up_to}"


def about_alike(alike: Names) -> str:
    others = "".join(f"; so are {listed(names)}" for names in alike[1:4])
    return f"The pieces {listed(alike[0])} are alike but for their names{others}."
