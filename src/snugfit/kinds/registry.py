"""The kinds that there are. A new kind is a folder of its own, and a class here.

Each part of a kind is imported when it is first wanted, so that a command loads only what it uses.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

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
from snugfit.text.evidence import Evidence
from snugfit.text.source import Source

if TYPE_CHECKING:
    from snugfit.pencil.shading.formats import Formats
    from snugfit.pencil.shading.genre import Genre
    from snugfit.pencil.shading.views import ShadingView
    from snugfit.pencil.tutor.tutor import Tutor
    from snugfit.pencil.views import PencilView

_BACKTRACKING = "backtracking"
_OF_COVERS = frozenset({"random", "seed", "checkpoint", "cluster", "proof"})


class _PackingKind(Kind):
    name, label = "packing", "Packing"
    method = _BACKTRACKING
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
    method = _BACKTRACKING
    reads = ("Knuth's DLX text",)
    telling = "put the line | above an exact cover"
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
    method = _BACKTRACKING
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


class _ShadingKind(_PencilKind):
    puzzle_formats = ("txt", "url", "pzprv3")
    usual_sizes: ClassVar[tuple[str | None, ...]] = ("10x10", "6x6", "14x14")
    takes_theme = True

    @abstractmethod
    def reader(self) -> Formats: ...

    def writer(self, format: str, for_solutions: bool) -> Writer:
        formats = self.reader()
        return {"txt": formats.text, "url": formats.link, "pzprv3": formats.saved_file}[format]

    @abstractmethod
    def sketcher(self) -> ShadingView: ...

    def artist(self) -> Artist:
        return self.sketcher()


class _LitsKind(_ShadingKind):
    name, label = "lits", "LITS"
    reads = ("a grid of region labels", "a puzz.link address", "a pzprv3 file")
    telling = "put the line LITS REGIONS above a LITS grid"
    usual_sizes = ("10x10", "6x6", "14x14", "17x17")

    def reader(self) -> Formats:
        from snugfit.pencil.lits.formats import FORMATS

        return FORMATS

    def solution_text(self) -> SolutionText:
        from snugfit.pencil.lits.solution_text import TEXT

        return TEXT

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.lits.check import checker

        return checker(puzzle)

    def solver(self) -> Solver:
        from snugfit.pencil.lits import solve

        return solve

    def rulebook(self) -> Rulebook:
        from snugfit.pencil.lits import views

        return views

    def sketcher(self) -> ShadingView:
        from snugfit.pencil.lits.views import VIEW

        return VIEW

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.pencil.lits.reasoner import reason

        return reason(puzzle, search)

    def hinter(self) -> type[Tutor[Any]]:
        from snugfit.pencil.lits.tutor.tutor import LitsTutor

        return LitsTutor

    def generate(self, request: Request, search: Search) -> Draft:
        from snugfit.pencil.lits.planting import PLANTER
        from snugfit.pencil.regions.generate import generate

        return generate(PLANTER, request, search)

    def is_inline(self, text: str) -> bool:
        """Any address that no other genre has claimed, so that the reader can say what it is."""
        from snugfit.pencil.formats.links import is_link

        return is_link(text, self.name)


class GenreKind(_ShadingKind):
    """A genre that is made from the library's rules. All but its checker comes from there."""

    reads = ("a grid under that name", "a puzz.link address", "a pzprv3 file")

    @abstractmethod
    def genre(self) -> Genre: ...

    def recognises(self, source: Source) -> Evidence:
        from snugfit.pencil.formats.recognition import names_genre

        return Evidence.SIGNATURE if names_genre(source, self.name) else Evidence.NONE

    def is_inline(self, text: str) -> bool:
        from snugfit.pencil.formats.links import is_link_to

        return is_link_to(text, self.name)

    def reader(self) -> Formats:
        return self.genre().formats

    def solution_text(self) -> SolutionText:
        return self.genre().text

    def solver(self) -> Solver:
        return self.genre()

    def rulebook(self) -> Rulebook:
        return self.genre()

    def sketcher(self) -> ShadingView:
        return self.genre().view

    def generate(self, request: Request, search: Search) -> Draft:
        return self.genre().generate(request, search)

    def reason(self, puzzle: Any, search: Search, question: Question) -> str | None:
        from snugfit.pencil.shading.reasoner import reason

        return reason(puzzle, search)

    def hinter(self) -> type[Tutor[Any]]:
        from snugfit.pencil.shading.tutor import ShadingTutor

        return ShadingTutor


class _BattleshipKind(GenreKind):
    name, label = "battleship", "Battleships"

    def genre(self) -> Genre:
        from snugfit.pencil.battleship.genre import GENRE

        return GENRE

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.battleship.check import checker

        return checker(puzzle)


class _StatueParkKind(GenreKind):
    name, label = "statuepark", "Statue Park"
    usual_sizes = ("10x10", "7x7", "12x12")

    def genre(self) -> Genre:
        from snugfit.pencil.statuepark.genre import GENRE

        return GENRE

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.statuepark.check import checker

        return checker(puzzle)


class _NorinoriKind(GenreKind):
    name, label = "norinori", "Norinori"

    def genre(self) -> Genre:
        from snugfit.pencil.norinori.genre import GENRE

        return GENRE

    def checker(self, puzzle: Any) -> Checker:
        from snugfit.pencil.norinori.check import checker

        return checker(puzzle)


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
    for kind in (
        _IcoSokuKind(),
        _PackingKind(),
        _HooksKind(),
        _CoverKind(),
        _BattleshipKind(),
        _StatueParkKind(),
        _NorinoriKind(),
        _LitsKind(),
    )
}


def kind_named(name: str) -> Kind:
    if name.lower() not in KINDS:
        raise unknown("kind", name, KINDS)
    return KINDS[name.lower()]
