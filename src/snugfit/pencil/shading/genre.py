"""A genre that is made from the library's rules, and how its puzzles are solved."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from snugfit.core.search import Search
from snugfit.kernels.sat.formula import Model
from snugfit.kinds.generation import Draft, Request
from snugfit.kinds.protocols import Rules
from snugfit.kinds.registry import GenreKind
from snugfit.kinds.writing import kind_of
from snugfit.pencil.bit_grid import BitGrid, members
from snugfit.pencil.rules.rule import Clauses, Rule, Shades
from snugfit.pencil.shading.formats import Formats
from snugfit.pencil.shading.model import Shading, ShadingPuzzle
from snugfit.pencil.shading.solution_text import ShadingText
from snugfit.pencil.shading.views import ShadingView
from snugfit.pencil.solving import each_model, new_formula
from snugfit.text.source import Source


class Genre(ABC):
    """An instance is its kind's solver and rulebook, and leads to the kind's other parts."""

    model: ClassVar[Any]  # its subclass of ShadingPuzzle
    general_rules: ClassVar[Sequence[str]]
    example_links: ClassVar[Sequence[str]]  # to small puzzles, for a booklet

    @abstractmethod
    def rules(self, puzzle: Any, grid: BitGrid) -> list[Rule]: ...

    @property
    @abstractmethod
    def formats(self) -> Formats: ...

    @property
    @abstractmethod
    def view(self) -> ShadingView: ...

    @abstractmethod
    def generate(self, request: Request, search: Search) -> Draft: ...

    @abstractmethod
    def rules_in_words(self, puzzle: Any) -> Rules: ...

    @cached_property
    def text(self) -> ShadingText:
        return ShadingText(self.formats)

    def examples(self, puzzle: ShadingPuzzle) -> Iterator[ShadingPuzzle]:
        for link in self.example_links:
            yield from self.formats.read(Source.of(link))

    def solutions(self, puzzle: ShadingPuzzle, search: Search) -> Generator[Shading]:
        clauses = RuledBoard(puzzle).clauses(search)

        def facts(model: Model) -> list[int]:
            return [model[literal] for literal in clauses.shaded]

        for model in each_model(clauses.formula, facts):
            cells = "".join(["#" if model[literal] > 0 else "." for literal in clauses.shaded])
            rows = (cells[at : at + puzzle.width] for at in range(0, len(cells), puzzle.width))
            yield Shading(puzzle, tuple(rows))


class RuledBoard:
    """A puzzle as the library sees it: a grid, and rules."""

    def __init__(self, puzzle: ShadingPuzzle) -> None:
        self.grid = BitGrid(puzzle.width, puzzle.height)
        self.rules = genre_of(puzzle).rules(puzzle, self.grid)
        self.printed = Shades()
        for rule in self.rules:
            self.printed = self.printed.plus(rule.printed)

    def clauses(self, search: Search, with_premises: bool = False) -> Clauses:
        """With premises, each clue holds only while its literal is assumed."""
        formula = new_formula(search)
        clauses = Clauses(formula, formula.several(len(self.grid.cells)), with_premises)
        known = Shades() if with_premises else self.printed
        for cells, sign in (known.shaded, 1), (known.unshaded, -1):
            for cell in members(cells):
                formula.add([sign * clauses.shaded[cell]])
        for rule in self.rules:
            rule.post(clauses, known)
        return clauses


def genre_of(puzzle: ShadingPuzzle) -> Genre:
    kind = kind_of(puzzle)
    assert isinstance(kind, GenreKind)
    return kind.genre()
