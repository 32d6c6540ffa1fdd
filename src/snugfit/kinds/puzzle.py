"""What every kind of puzzle offers. Its methods turn keywords into a question, and ask it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from contextlib import closing
from copy import copy
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from snugfit.core.errors import InputError
from snugfit.core.questions import Count, Most, Moves, Question, Solve, Unique, from_keywords
from snugfit.core.results import (
    Counts,
    Estimate,
    Explanation,
    Hint,
    Names,
    Optimum,
    Uniqueness,
    Violation,
)
from snugfit.kinds import asking
from snugfit.kinds.asking import Solutions
from snugfit.kinds.document import Document, initialise
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import kind_of
from snugfit.text.source import Text

S = TypeVar("S", bound=Solution)


class Puzzle(Document, Generic[S]):
    """A validated, immutable puzzle of any kind.

    Every search takes the keywords `timeout`, `threads`, `progress` and `cancel`. A kind may take
    more.
    """

    kind: ClassVar[str]
    title: str
    moves: Moves = "none"  # how its pieces get in, which matters only in a packing
    _is_solution = False
    _doubt: InputError | None = None

    def solve(self, **options: Any) -> S | None:
        """One solution, or None if there is none. The same puzzle always gives the same one."""
        with closing(self.solutions(**options)) as solutions:
            return next(solutions, None)

    def solutions(self, **options: Any) -> Solutions[S]:
        """Every solution, found as it is asked for. Packings give one of each symmetry class."""
        return Solutions(self, *from_keywords(Solve, options))

    def count(self, **options: Any) -> Counts:
        """The exact number of solutions."""
        return asking.count(self, *from_keywords(Count, options))

    def estimate(self, **options: Any) -> Estimate:
        """What to expect of `count` with the same options, from a few seconds of sampling."""
        return asking.estimate(self, *from_keywords(Count, options))

    def save_solutions(self, path: str | Path, *, force: bool = False, **options: Any) -> int:
        """Write every solution to a .jsonl file, in no fixed order, and return how many.

        With `checkpoint`, calling this again carries on, with none lost or repeated. A file that
        the checkpoint did not write is refused, unless `force` says to begin again.
        """
        return asking.save_solutions(self, *from_keywords(Solve, options), Path(path), force)

    def most(self, **options: Any) -> Optimum:
        """The most pieces that fit or, with `cells`, the most cells covered, with a proof.

        Any cell may stay empty, and each piece's count is only a maximum. If it is stopped,
        Stopped has the `best` so far.
        """
        return asking.most(self, *from_keywords(Most, options))

    def unique(self, **options: Any) -> Uniqueness:
        """Whether there is exactly one solution and, if not, what is wrong."""
        return asking.unique(self, *from_keywords(Unique, options))

    def check(
        self, solution: Solution | Mapping[str, Any] | Text, **options: Any
    ) -> list[Violation]:
        """The rules that a solution breaks: none if it is valid.

        It may be a Solution, its JSON values, its text or a Path. Text may hold several.
        """
        search, question = from_keywords(Question, options)
        puzzle = asking.posed(self, search, question)
        if isinstance(solution, Solution):
            solution = solution.to_json()
        if isinstance(solution, Mapping):
            solutions = [puzzle.solution_from_json(solution)]
        else:
            solutions = puzzle.read_solutions(solution)
        return [fault for faults in asking.check(puzzle, search, solutions) for fault in faults]

    def read_solutions(self, text: Text, convention: str | None = None) -> list[S]:
        """The solutions in our text or JSON, as they stand there: valid or not.

        `convention` names another program's way of writing them.
        """
        return asking.read_solutions(self, text, convention)

    def check_partial(self, grid: Text, **options: Any) -> list[Violation]:
        """The marks that keep a half-finished grid from being completed: none if it can be."""
        return asking.check_partial(self, *from_keywords(Question, options), grid)

    def hint(self, grid: Text | None = None, **options: Any) -> Hint:
        """The next step, from the start or from a half-finished grid."""
        return asking.hint(self, *from_keywords(Question, options), grid)

    def explain(self, grid: Text | None = None, **options: Any) -> Explanation:
        """Every step to the solution, from the start or from a half-finished grid, and a grade."""
        return asking.explain(self, *from_keywords(Question, options), grid)

    @abstractmethod
    def solution_from_json(self, values: Any) -> S:
        """The reverse of a solution's `to_json`. It is not checked."""

    @abstractmethod
    def with_title(self, title: str) -> Self:
        """The same puzzle under another title."""

    def with_moves(self, moves: Moves) -> Self:
        """The same packing with another rule for how its pieces get in."""
        raise InputError(f"{self.kind} puzzles have no moves")

    def alike(self) -> Names:
        """The names of the pieces that nothing else tells apart, in sets."""
        return ()

    def merged(self) -> Puzzle[S]:
        """The puzzle in which pieces that are alike are copies of one piece."""
        return self

    def doubted(self, doubt: InputError) -> Self:
        """A copy that raises this error rather than say that it has no solution.

        A reader asks for that when the text has signs of having been meant as something else.
        """
        twin = copy(self)
        initialise(twin, _doubt=doubt)
        return twin

    def _refuse_misplacements(self, what: str) -> None:
        if violations := kind_of(self).misplacements(self):
            raise InputError(f"the {what} already placed break a rule: {violations[0].message}")

    @property
    def _puzzle(self) -> Self:
        return self
