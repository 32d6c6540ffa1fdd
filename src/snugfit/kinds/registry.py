"""The kinds that there are. A new kind is a folder of its own, and a class here.

Each part of a kind is imported when it is first wanted, so that a command loads only what it uses.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snugfit.core.errors import unknown
from snugfit.core.questions import Most, Question
from snugfit.core.results import Census, Counts, Marked, Optimum, Violation
from snugfit.core.search import Search
from snugfit.kinds.generation import Draft, Request
from snugfit.kinds.kind import Kind
from snugfit.kinds.protocols import (
    Artist,
    Checker,
    Explainer,
    HintArtist,
    Hinter,
    Planner,
    Reader,
    Rulebook,
    SolutionText,
    Solver,
    WorkedAnswer,
    Writer,
)
from snugfit.pictures.picture import Picture
from snugfit.pictures.sketch import Sketcher
from snugfit.text.source import Source

if TYPE_CHECKING:
    from snugfit.pencil.tutor import Tutor
    from snugfit.pencil.views import PencilView

_OF_COVERS = frozenset({"random", "seed", "checkpoint", "cluster"})


class _PackingKind(Kind):
    name, label = "packing", "Packing"
    reads = ("TOML", "a phrase such as '25 Y in 5x5x5'", "BurrTools' .xmpuzzle")
    puzzle_formats = ("toml", "dlx", "xmpuzzle", "stl", "3mf", "laser")
    solution_formats = ("xmpuzzle", "stl", "3mf", "laser", "glb", "npy")
    options = _OF_COVERS | {
        "moves",
        "assemble",
        "turns",
        "hardest",
        "up_to",
        "symmetric",
        "by",
        "cells",
    }
    usual_sizes = ("4x4x4", "3x3x3", "8x6")

    def reader(self) -> Reader:
        from snugfit.packing.formats import read

        return read

    def solution_text(self) -> SolutionText:
        from snugfit.packing.formats import solution_text

        return solution_text

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.packing.hints.places import checker

        return checker(puzzle)

    def solver(self) -> Solver:
        from snugfit.packing import planning

        return planning

    def artist(self) -> Artist:
        from snugfit.packing.pictures import step_pictures

        return step_pictures

    def rulebook(self) -> Rulebook:
        from snugfit.packing.pictures import rules_in_words

        return rules_in_words

    def sketcher(self) -> Sketcher:
        from snugfit.packing.pictures.sketch import PackingSketcher

        return PackingSketcher()

    def writer(self, format: str, for_solutions: bool) -> Writer:
        from snugfit.packing.formats.writers import writer

        return writer(format, for_solutions)

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.packing.search.reasons import reason

        return reason(puzzle, search, question)

    def planner(self) -> Planner:
        from snugfit.packing import planning

        return planning

    def hinter(self) -> Hinter:
        from snugfit.packing.hints import hints

        return hints

    def hint_artist(self) -> HintArtist:
        from snugfit.packing.hints import show

        return show

    def generate(self, request: Request, search: Search) -> Draft:
        from snugfit.packing.generate import generate

        return generate(request, search)

    def is_inline(self, text: str) -> bool:
        from snugfit.packing.formats.phrases import could_be_phrase

        return could_be_phrase(text)

    def misplacements(self, puzzle: Any) -> list[Violation]:
        from snugfit.packing.check.rules import misplacements

        return misplacements(puzzle)

    def refusal(self, source: Source) -> str | None:
        from snugfit.packing.formats.cards import refusal

        return refusal(source)

    def read_in(self, words: str, source: Source, on: str) -> Sequence[Any]:
        from snugfit.packing.formats.cards import read_in

        return read_in(words, source, on)

    def most(self, puzzle: Any, search: Search, question: Most) -> Optimum:
        from snugfit.packing.optimise.most import most

        return most(puzzle, search, question.cells)

    def completed(self, solution: Any, search: Search) -> Any:
        if solution.puzzle.moves == "none":
            return solution
        from snugfit.interlock.assemble import with_moves_found

        return with_moves_found(solution, search)

    def may_interlock(self, solution: Any) -> bool:
        from snugfit.interlock.assemble import may_interlock

        return may_interlock(solution)

    def written_back(self, path: Path, solutions: Sequence[Any]) -> bytes | None:
        from snugfit.packing.formats.burrtools.write_back import written_back

        return written_back(path, solutions)

    def solution_pages(self, solution: Any, marked: Marked) -> Iterable[Picture] | None:
        from snugfit.packing.pictures.step_pictures import solution_pages

        return solution_pages(solution, marked)

    def worked_answer(self, first: WorkedAnswer, search: Search) -> WorkedAnswer:
        from snugfit.packing.pictures.worked_answer import worked_answer

        return worked_answer(first.solution, first.note, search)


class _CoverKind(Kind):
    name, label = "cover", "Exact cover"
    reads = ("Knuth's DLX text",)
    puzzle_formats = ("dlx",)
    options = _OF_COVERS

    def reader(self) -> Reader:
        from snugfit.cover import read

        return read

    def solution_text(self) -> SolutionText:
        from snugfit.cover import solution_text

        return solution_text

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.cover.check import CoverChecker

        return CoverChecker(puzzle)

    def solver(self) -> Solver:
        from snugfit.cover import planning

        return planning

    def artist(self) -> Artist:
        from snugfit.cover import draw

        return draw

    def rulebook(self) -> Rulebook:
        from snugfit.cover import rules_in_words

        return rules_in_words

    def sketcher(self) -> Sketcher:
        from snugfit.cover.sketch import CoverSketcher

        return CoverSketcher()

    def writer(self, format: str, for_solutions: bool) -> Writer:
        from snugfit.cover import write

        return write.dlx

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.cover.planning import reason

        return reason(puzzle)

    def planner(self) -> Planner:
        from snugfit.cover import planning

        return planning


class _IcoSokuKind(Kind):
    name, label = "icosoku", "IcoSoku"
    reads = ("twelve pegs", "TOML")
    puzzle_formats = ("toml", "txt")
    usual_sizes, generates_unique = (None,), False

    def reader(self) -> Reader:
        from snugfit.icosoku.formats import read

        return read

    def solution_text(self) -> SolutionText:
        from snugfit.icosoku.formats import solution_text

        return solution_text

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.icosoku.check import checker

        return checker(puzzle)

    def solver(self) -> Solver:
        from snugfit.icosoku.search import solve

        return solve

    def artist(self) -> Artist:
        from snugfit.icosoku import draw

        return draw

    def rulebook(self) -> Rulebook:
        from snugfit.icosoku import rules_in_words

        return rules_in_words

    def sketcher(self) -> Sketcher:
        from snugfit.icosoku.sketch import IcoSokuSketcher

        return IcoSokuSketcher()

    def writer(self, format: str, for_solutions: bool) -> Writer:
        from snugfit.icosoku.formats import write

        return write.toml if format == "toml" else write.pegs

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.icosoku.search.obstacles import reason

        return reason(puzzle, search)

    def hinter(self) -> Hinter:
        from snugfit.icosoku import hints

        return hints

    def hint_artist(self) -> HintArtist:
        from snugfit.icosoku import hints

        return hints

    def generate(self, request: Request, search: Search) -> Draft:
        from snugfit.icosoku.generate import generate

        return generate(request, search)

    def why_several(self, puzzle: Any) -> str | None:
        from snugfit.icosoku.rules_in_words import why_several

        return why_several(puzzle)

    def is_inline(self, text: str) -> bool:
        from snugfit.icosoku.formats.read import is_pegs

        return is_pegs(text)

    def misplacements(self, puzzle: Any) -> list[Violation]:
        from snugfit.icosoku.check import misplacements

        return misplacements(puzzle)

    def census(self, search: Search) -> Census:
        from snugfit.icosoku.search.census import census

        return census(search)

    def count(self, puzzle: Any, search: Search) -> Counts:
        from snugfit.icosoku.search.count import count

        return count(puzzle, search)

    def read_solutions(self, puzzle: Any, source: Source, convention: str | None) -> Sequence[Any]:
        from snugfit.icosoku.formats.solution_text import is_java, read_solutions

        return read_solutions(puzzle, source, is_java(convention))


class _PencilKind(Kind):
    """Its tutor gives hints and explanations, and its sketcher also draws them."""

    explains = True

    @abstractmethod
    def hinter(self) -> type[Tutor[Any]]: ...

    @abstractmethod
    def sketcher(self) -> PencilView: ...

    def explainer(self) -> Explainer:
        return self.hinter()

    def hint_artist(self) -> PencilView:
        return self.sketcher()

    def step_artist(self) -> PencilView:
        return self.sketcher()


class _LitsKind(_PencilKind):
    name, label = "lits", "LITS"
    reads = ("a grid of region labels", "a puzz.link address", "a pzprv3 file")
    puzzle_formats = ("txt", "url", "pzprv3")
    usual_sizes = ("10x10", "6x6", "14x14", "17x17")

    def reader(self) -> Reader:
        from snugfit.pencil.lits import formats

        return formats

    def solution_text(self) -> SolutionText:
        from snugfit.pencil.lits import solution_text

        return solution_text

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.lits.check import checker

        return checker(puzzle)

    def solver(self) -> Solver:
        from snugfit.pencil.lits import solve

        return solve

    def artist(self) -> Artist:
        from snugfit.pencil.lits import views

        return views

    def rulebook(self) -> Rulebook:
        from snugfit.pencil.lits import views

        return views

    def sketcher(self) -> PencilView:
        from snugfit.pencil.lits.views import LitsView

        return LitsView()

    def writer(self, format: str, for_solutions: bool) -> Writer:
        from snugfit.pencil.lits import formats

        return {"txt": formats.plain_grid, "url": formats.link, "pzprv3": formats.pzprv3}[format]

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.pencil.lits.reasoner import reason

        return reason(puzzle, search)

    def hinter(self) -> type[Tutor[Any]]:
        from snugfit.pencil.lits.tutor.tutor import LitsTutor

        return LitsTutor

    def generate(self, request: Request, search: Search) -> Draft:
        from snugfit.pencil.lits.generate import generate

        return generate(request, search)

    def is_inline(self, text: str) -> bool:
        from snugfit.pencil.links import is_link

        return is_link(text, self.name)


class _HooksKind(_PencilKind):
    name, label = "hooks", "Hooks"
    reads = ("lines such as SIZE 9 and OUTSIDE TOP 7 7",)
    puzzle_formats = ("txt",)
    usual_sizes = ("5", "9")

    def reader(self) -> Reader:
        from snugfit.pencil.hooks import formats

        return formats

    def solution_text(self) -> SolutionText:
        from snugfit.pencil.hooks import solution_text

        return solution_text

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.hooks.check import checker

        return checker(puzzle)

    def solver(self) -> Solver:
        from snugfit.pencil.hooks import solve

        return solve

    def artist(self) -> Artist:
        from snugfit.pencil.hooks import views

        return views

    def rulebook(self) -> Rulebook:
        from snugfit.pencil.hooks import booklet

        return booklet

    def sketcher(self) -> PencilView:
        from snugfit.pencil.hooks.views import HooksView

        return HooksView()

    def writer(self, format: str, for_solutions: bool) -> Writer:
        from snugfit.pencil.hooks import formats

        return formats.text

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.pencil.hooks.reasoner import reason

        return reason(puzzle, search)

    def hinter(self) -> type[Tutor[Any]]:
        from snugfit.pencil.hooks.tutor.tutor import HooksTutor

        return HooksTutor

    def generate(self, request: Request, search: Search) -> Draft:
        from snugfit.pencil.hooks.generate import generate

        return generate(request, search)


KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (_IcoSokuKind(), _PackingKind(), _HooksKind(), _CoverKind(), _LitsKind())
}


def kind_named(name: str) -> Kind:
    if name.lower() not in KINDS:
        raise unknown("kind", name, KINDS)
    return KINDS[name.lower()]
