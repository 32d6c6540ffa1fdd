"""What Puzzle and Solution need from a kind. `kinds/table.py` adds what front ends need."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from snugfit.core.results import Count, Estimate, Explanation, Hint, Marks, Optimum, Violation
from snugfit.core.search import Search

# A kind's own subclasses of Puzzle and Solution.
OwnPuzzle = Any
OwnSolution = Any
Checker = Callable[[OwnSolution], list[Violation]]


class NamedText(Protocol):
    """Text that has been read already, with the name by which errors refer to it."""

    @property
    def name(self) -> str: ...

    @property
    def text(self) -> str: ...


Text = str | bytes | Path | NamedText


@dataclass(frozen=True, kw_only=True)
class Kind(ABC):
    """An entry that is None is something that the kind cannot do, or does in the usual way."""

    name: str
    label: str

    # Checking

    checker: Callable[[OwnPuzzle], Checker]
    """It reads the rules directly, shares none with the solver, and accepts any nonsense."""
    misplacements: Callable[[OwnPuzzle], list[Violation]] | None = None
    """The rules that the pieces already placed break, for the constructor to refuse."""
    solution_from_json: Callable[[OwnPuzzle, Any], OwnSolution]
    """The reverse of `Solution.to_json`."""

    # Searching

    options: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For a method of Puzzle, the keywords that it takes beyond those of every search."""
    validate_options: Callable[[Search], object] | None = None
    """Raises InputError for a bad value among the kind's own options."""
    solutions: Callable[[OwnPuzzle, Search], Generator[OwnSolution]]
    """Every solution, once, in an order that does not depend on the number of threads."""
    reason: Callable[[OwnPuzzle, Search], str | None] | None = None
    """Why there is no solution, if more can be said than that none was found."""
    count: Callable[[OwnPuzzle, Search], Count] | None = None
    """By default, the solutions are counted one by one."""
    estimate: Callable[[OwnPuzzle, Search], Estimate] | None = None
    save_solutions: Callable[[OwnPuzzle, Path, Search], int] | None = None
    """By default, they are written one by one, and cannot be resumed."""
    most: Callable[[OwnPuzzle, Search], Optimum] | None = None
    """If it is stopped, Stopped has the `best` so far."""

    written_back: Callable[[Path, Sequence[OwnSolution]], bytes | None] = lambda *_: None
    """A file's content with these solutions added, if it is the one that holds their puzzle."""

    # Advising

    agreed_marks: Callable[[OwnPuzzle, list[OwnSolution], Search], Marks | None] | None = None
    """Given two solutions, what all agree on, if that is found in reasonable time."""
    wrong_marks: Callable[[OwnPuzzle, Text, Search], list[Violation]] | None = None
    hint: Callable[[OwnPuzzle, Text | None, Search], Hint] | None = None
    explain: Callable[[OwnPuzzle, Text | None, Search], Explanation] | None = None

    def takes(self, option: str) -> bool:
        """Whether any of its searches takes this keyword."""
        return any(option in names for names in self.options.values())

    @abstractmethod
    def read_solutions(self, puzzle: OwnPuzzle, text: Text, convention: str | None) -> list[Any]:
        """The solutions in text or JSON, as they stand there: valid or not."""

    @abstractmethod
    def formats_of(self, document: OwnPuzzle | OwnSolution) -> tuple[str, ...]: ...

    @abstractmethod
    def files(self, document: OwnPuzzle | OwnSolution, format: str, **settings: Any) -> list[bytes]:
        """One file's content, or one for each plate. It raises InputError, never loses anything."""

    @abstractmethod
    def text_of(self, document: OwnPuzzle | OwnSolution) -> str: ...
