"""The small interfaces through which a kind of puzzle is used. Most are met by a module.

`Any` stands for the kind's own subclass of Puzzle or of Solution.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from snugfit.core.errors import InputError
from snugfit.core.questions import Count, Solve
from snugfit.core.results import Counts, Estimate, Explanation, Hint, Marked, Marks, Step, Violation
from snugfit.core.search import Search
from snugfit.pictures.picture import Picture
from snugfit.text.evidence import Evidence
from snugfit.text.source import Source, Text
from snugfit.text.styled import Row

# It reads the rules directly, shares none with the solver, and accepts any nonsense.
Checker = Callable[[Any], list[Violation]]
# It takes a puzzle or a solution, and settings as keywords. A list has a file for each plate.
Writer = Callable[..., str | bytes | list[bytes]]


class Reader(Protocol):
    def recognises(self, source: Source, /) -> Evidence:
        """Positive evidence that the text is meant as this kind. It never raises."""

    def read(self, source: Source, /) -> Sequence[Any | InputError]:
        """The puzzles in the text. Among several, one that is unreadable may stand as its error."""

    def read_guessed(self, source: Source, /) -> Sequence[Any | InputError]:
        """Read a text whose kind nobody named. A puzzle that may be something else is `doubted`."""


class SolutionText(Protocol):
    def rows(self, solution: Any, marked: Marked, /) -> list[Row]:
        """A solution as text for people, with a star on the marked cells."""

    def read_solutions(self, puzzle: Any, source: Source, /) -> Sequence[Any]:
        """The reverse of `rows`."""


class Solver(Protocol):
    def solutions(self, puzzle: Any, search: Search, /) -> Generator[Any]:
        """Every solution, once, in an order that does not depend on the number of threads."""


class Planner(Protocol):
    """A solver that takes a question's options, and whose long runs can be resumed or spread."""

    def solutions(self, puzzle: Any, search: Search, question: Solve, /) -> Generator[Any]: ...

    def save_solutions(
        self, puzzle: Any, search: Search, question: Solve, path: Path, force: bool, /
    ) -> int: ...

    def count(self, puzzle: Any, search: Search, question: Count, /) -> Counts: ...

    def estimate(self, puzzle: Any, search: Search, question: Count, /) -> Estimate: ...

    def write_proof(
        self, puzzle: Any, excluded: Sequence[Any], folder: Path, search: Search, /
    ) -> None: ...


class Hinter(Protocol):
    def wrong_marks(self, puzzle: Any, grid: Text, search: Search, /) -> list[Violation]: ...

    def hint(self, puzzle: Any, grid: Text | None, search: Search, /) -> Hint: ...


class HintArtist(Protocol):
    def hint_rows(self, puzzle: Any, hint: Any, /) -> list[Row]:
        """The player's work with a hint taken, as text that can be handed back for the next."""

    def hint_picture(self, puzzle: Any, hint: Any, /) -> Picture:
        """The player's work, with what a hint adds or blames. The caller adds the words."""


class Explainer(Protocol):
    def explain(self, puzzle: Any, grid: Text | None, search: Search, /) -> Explanation: ...

    def agreed_marks(self, puzzle: Any, two: Sequence[Any], search: Search, /) -> Marks | None:
        """Given two solutions, what all agree on, if that is found in reasonable time."""


class StepArtist(Protocol):
    def rows_showing(self, puzzle: Any, marks: Marks, /) -> list[Row]:
        """A half-finished grid with these marks."""

    def step_picture(self, puzzle: Any, marks: Marks, step: Step, /) -> Picture:
        """A step of an explanation, over the marks that came before it."""


class Artist(Protocol):
    def puzzle_picture(self, puzzle: Any, marked: Marked, /) -> Picture: ...

    def solution_picture(self, solution: Any, marked: Marked, /) -> Picture: ...


class Rules(NamedTuple):
    """A puzzle's rules in sentences. Those with the same `general` share a booklet's section."""

    general: Sequence[str]
    particular: Sequence[str] = ()  # such as what its clues mean; each can stand alone
    key: Picture | None = None  # of shapes that the general ones name


class Rulebook(Protocol):
    def rules_in_words(self, puzzle: Any, /) -> Rules:
        """This puzzle's rules, for someone who has only its picture."""

    def examples(self, puzzle: Any, /) -> Iterable[Any]:
        """A few small puzzles that show its rules and have a solution, the best first."""


class WorkedAnswer(NamedTuple):
    """What a booklet prints at the back."""

    solution: Any
    note: str = ""
    steps: Sequence[Picture] = ()  # if the solution's picture is not enough to carry it out
    key: str = ""  # to the steps
