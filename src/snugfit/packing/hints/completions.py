"""The ways to finish a position: finding one, counting them, and what they have in common."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from snugfit.core.questions import Solve
from snugfit.core.search import Search
from snugfit.cover.pipeline.work import CoverWork
from snugfit.kernels.cover.engine import Branch, Engine
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.cover.select import SLICE
from snugfit.kinds.asking import checked, first_solutions
from snugfit.packing.check.rules import Checker
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.symmetry import Symmetries

_MOST_LISTED = 1_000
_MOST_LISTED_PIECES = 20_000  # in all the completions together, since each is checked
_MOST_TAKEN_APART, _MOST_ASSEMBLED = 200_000, 200
_COUNTING_EFFORT = 200_000_000
_PROVING_EFFORT = 5_000_000_000  # for all the pieces that may be forced


def with_pieces(puzzle: Packing, pieces: Sequence[Placement]) -> Packing:
    return puzzle.changed(placed=(*puzzle.placed, *pieces)) if pieces else puzzle


def first_completion(position: Packing, search: Search) -> list[Placement] | None:
    """The pieces that one checked completion adds, or None if there is proved to be none."""
    found = first_solutions(position, search.subsearch(), 1)
    return _added(position, found[0].pieces) if found else None


def _added(position: Packing, pieces: Iterable[Placement]) -> list[Placement]:
    placed = set(position.placed)
    return [piece for piece in pieces if piece not in placed]


class Completions:
    """Searches of one position, each bounded by effort. A completion is the pieces that it adds."""

    def __init__(self, position: Packing, search: Search) -> None:
        self._position, self._search = position, search
        self.encoding = Encoding(position, search)
        self._checker = Checker(position.with_moves("none"))
        self._proving_effort = _PROVING_EFFORT

    def count(self, holding: Sequence[Placement] = ()) -> int | None:
        """How many completions hold these pieces, or None if that is not cheap to say."""
        self._engine.start(Branch(self.encoding.options_of(holding)))
        total = 0
        while not self._engine.finished and self._engine.effort < _COUNTING_EFFORT:
            self._search.stop_if_due()
            total += self._engine.advance(SLICE)
        return total if self._engine.finished else None

    def every(self, total: int | None, pieces_in_each: int) -> list[list[Placement]] | None:
        """All the completions, given their count, or None if they are too many."""
        most = max(1, min(_MOST_LISTED, _MOST_LISTED_PIECES // pieces_in_each))
        if total is None or total > most:
            return None
        self._engine.start(Branch(), listing=True)
        found: list[Selection] = []
        while len(found) < total and not self._engine.finished:
            self._search.stop_if_due()
            self._engine.advance(SLICE)
            found += self._engine.listed()
        return list(map(self._checked, found))

    def exists(self, options: Selection, effort: int) -> bool | None:
        """Whether a completion holds these options, which must not clash. None if unsettled."""
        self._engine.start(Branch(options), listing=True)
        while not self._engine.finished and self._engine.effort < effort:
            self._search.stop_if_due()
            self._engine.advance(SLICE // 50)
            if found := self._engine.listed():
                self._checked(found[0])
                return True
        return False if self._engine.finished else None

    def kept_by_turning(self, completion: list[Placement]) -> list[Placement]:
        """A completion's pieces that lie in each of its turned copies. No others can be forced."""
        symmetries = Symmetries(self.encoding, self._search)
        options = list(self.encoding.options_of(completion))
        common = set(options)
        for turn in np.flatnonzero(~symmetries.mirrors):
            common &= set(symmetries.group.options[turn][options].tolist())
        kept = set(map(self.encoding.placement, common))
        return [piece for piece in completion if piece in kept]

    def first_forced(self, candidates: list[Placement]) -> tuple[Placement | None, bool]:
        """A piece that lies in every completion, and whether the effort was enough to be sure."""
        cover = self.encoding.cover
        while candidates:
            (option,) = self.encoding.options_of(candidates[:1])
            others = np.delete(np.arange(cover.option_count), option)
            restarts = Restarts(cover.select(others))
            rival = next(restarts.solutions(self._search, self._proving_effort), None)
            self._proving_effort -= restarts.effort
            if restarts.refuted:
                return candidates[0], True
            if rival is None:
                return None, False
            pieces = set(self._checked(tuple(others[list(rival)].tolist())))
            candidates = [each for each in candidates if each in pieces]
        return None, True

    @cached_property
    def _engine(self) -> Engine:
        work = CoverWork([self.encoding.cover])
        work.prepare(0, self._search)
        return work.engine(0)

    def _checked(self, options: Selection) -> list[Placement]:
        solution = PackingSolution(self._position, self.encoding.decode(options))
        return _added(self._position, checked(solution, self._checker).pieces)


class AssemblableCompletions(Completions):
    """The completions of a puzzle with moves: only the fillings that can be put together."""

    def count(self, holding: Sequence[Placement] = ()) -> int | None:
        every = self._every
        return None if every is None else sum(set(holding) <= set(each) for each in every)

    def every(self, total: int | None, pieces_in_each: int) -> list[list[Placement]] | None:
        return self._every

    def exists(self, options: Selection, effort: int) -> bool | None:
        return False if super().exists(options, effort) is False else None

    def first_forced(self, candidates: list[Placement]) -> tuple[Placement | None, bool]:
        forced, _ = super().first_forced(candidates)
        return forced, forced is not None

    @cached_property
    def _every(self) -> list[list[Placement]] | None:
        fillings = super().count()
        if fillings is None or fillings > _MOST_TAKEN_APART:
            return None
        position, search = self._position, self._search.subsearch()
        found = first_solutions(position, search, _MOST_ASSEMBLED + 1, Solve(up_to="none"))
        is_whole = len(found) <= _MOST_ASSEMBLED
        return [_added(position, each.pieces) for each in found] if is_whole else None


def completions_of(position: Packing, search: Search) -> Completions:
    return (Completions if position.moves == "none" else AssemblableCompletions)(position, search)
