"""A kind of puzzle: what is known of it at once, and the way to each of its parts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from snugfit.core.errors import InputError
from snugfit.core.questions import Most, Question
from snugfit.core.results import Census, Counts, Marked, Optimum, Violation
from snugfit.core.search import Search
from snugfit.kinds import protocols
from snugfit.kinds.generation import Draft, Request
from snugfit.kinds.protocols import Checker, WorkedAnswer, Writer
from snugfit.pictures.picture import Picture
from snugfit.pictures.sketch import Sketcher
from snugfit.text.evidence import Evidence
from snugfit.text.source import Source


class Kind(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    method: ClassVar[str] = "clause learning"  # its usual one, for an answer that is to be cited
    reads: ClassVar[tuple[str, ...]]  # its formats, in words for someone whose text is in none
    telling: ClassVar[str] = ""  # how a text can say that it is one, where there is no --kind
    puzzle_formats: ClassVar[tuple[str, ...]]  # beyond pictures, with its own text format first
    solution_formats: ClassVar[tuple[str, ...]] = ()  # beyond text, JSON and pictures
    options: ClassVar[frozenset[str]] = frozenset()  # that its questions and searches may have
    usual_sizes: ClassVar[tuple[str | None, ...]] = ()  # to generate, if it can be generated
    generates_unique: ClassVar[bool] = True
    takes_theme: ClassVar[bool] = False  # whether it completes a part of a puzzle, and has symmetry
    explains: ClassVar[bool] = False

    # Every kind has these.

    @abstractmethod
    def reader(self) -> protocols.Reader: ...

    @abstractmethod
    def solution_text(self) -> protocols.SolutionText: ...

    @abstractmethod
    def writer(self, format: str, for_solutions: bool) -> Writer:
        """The writer for one of `puzzle_formats`, or of `solution_formats`."""

    @abstractmethod
    def checker(self, puzzle: Any) -> Checker: ...

    @abstractmethod
    def solver(self) -> protocols.Solver: ...

    @abstractmethod
    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        """Why there is no solution, if more can be said than that none was found."""

    @abstractmethod
    def artist(self) -> protocols.Artist: ...

    @abstractmethod
    def rulebook(self) -> protocols.Rulebook: ...

    @abstractmethod
    def sketcher(self) -> Sketcher: ...

    # Some kinds have these.

    def recognises(self, source: Source) -> Evidence:
        """As its reader does. A kind may have a way that spares loading that."""
        return self.reader().recognises(source)

    def planner(self) -> protocols.Planner | None:
        """A kind that has one spreads a search over threads. Others run several puzzles at once."""
        return None

    def hinter(self) -> protocols.Hinter:
        raise InputError(f"{self.name} puzzles have no hints")

    def hint_artist(self) -> protocols.HintArtist:
        raise InputError(f"hints for {self.name} puzzles cannot be drawn")

    def explainer(self) -> protocols.Explainer:
        raise InputError(f"{self.name} puzzles have no explanations")

    def step_artist(self) -> protocols.StepArtist:
        raise InputError(f"explanations of {self.name} puzzles cannot be drawn")

    def generate(self, request: Request, search: Search) -> Draft:
        raise InputError(f"{self.name} puzzles cannot be generated")

    def most(self, puzzle: Any, search: Search, question: Most) -> Optimum:
        raise InputError(f"most is for packings, not for {self.name} puzzles")

    def count(self, puzzle: Any, search: Search) -> Counts | None:
        """The count of a kind with no planner, if it has a quicker way than one by one."""
        return None

    def why_several(self, puzzle: Any) -> str | None:
        """A sentence for a puzzle with several solutions, where that is no flaw."""
        return None

    def misplacements(self, puzzle: Any) -> list[Violation]:
        """The rules that the pieces already placed break, for the constructor to refuse."""
        return []

    def is_inline(self, text: str) -> bool:
        """Whether a command-line argument is itself a puzzle of this kind."""
        return False

    def refusal(self, source: Source) -> str | None:
        """What to do instead, if the text goes with one of its puzzles but is not one."""
        return None

    def read_in(self, words: str, source: Source, on: str) -> Sequence[Any]:
        """The puzzles of some words up to "in" or "inside", a file, and any word after "on"."""
        raise InputError(f"{self.name} puzzles are not made of pieces in a file")

    def census(self, search: Search) -> Census:
        raise InputError(f"there is no such census of {self.name} puzzles")

    def read_solutions(self, puzzle: Any, source: Source, convention: str | None) -> Sequence[Any]:
        """The solutions in a text. A `convention` is another program's way of writing them."""
        if convention:
            raise InputError(f"solutions of {self.name} puzzles are written in only one convention")
        return self.solution_text().read_solutions(puzzle, source)

    def completed(self, solution: Any, search: Search) -> Any:
        """A user's solution, with whatever they may leave out but the checker needs."""
        return solution

    def may_interlock(self, solution: Any) -> bool:
        """Whether nothing says that it can be put together, and that is in real doubt."""
        return False

    def written_back(self, path: Path, solutions: Sequence[Any]) -> bytes | None:
        """A file's content with these solutions added, if it is the one that holds their puzzle."""
        return None

    def solution_pages(self, solution: Any, marked: Marked) -> Iterable[Picture] | None:
        """The pages of a PDF, for a solution that needs more than its one picture."""
        return None

    def worked_answer(self, first: WorkedAnswer, search: Search) -> WorkedAnswer:
        """A booklet's answer, which may be another solution than the first, or have steps."""
        return first
