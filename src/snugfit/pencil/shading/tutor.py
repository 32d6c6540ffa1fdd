"""The tutor for the genres that are made from the library's rules."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import SHADED, UNSHADED, Level
from snugfit.pencil.bit_grid import each_bit, lowest
from snugfit.pencil.rules.rule import Shades
from snugfit.pencil.shading.deducing import Deduced, Deducer, deduced
from snugfit.pencil.shading.genre import genre_of
from snugfit.pencil.shading.model import Shading, ShadingPuzzle
from snugfit.pencil.shading.reasoner import ShadingReasoner
from snugfit.pencil.tutor.tutor import Tutor, capitalised
from snugfit.pencil.tutor.what_if import (
    in_words,
    what_if_step,
    without_detours,
    without_spare_marks,
)
from snugfit.text.source import Source, Text

# Every cell is tried briefly before any is tried at length. Most findings turn out to be needless.
_TRIAL_LENGTHS = (6, 24, 80)
_LONGEST_CHAIN = 16  # of those that are needed
_TRIALS_COMPARED = 6

Trail = list[Deduced]  # the last is a dead end


class ShadingTutor(Tutor[str]):
    reasoner_class = ShadingReasoner
    legend = "? is undecided, . is unshaded, and # or x is shaded"

    def __init__(self, puzzle: ShadingPuzzle, grid: Text | None, search: Search) -> None:
        self._deducer = Deducer(puzzle, search)
        self._grid, self._known = self._deducer.grid, self._deducer.printed
        self._fruitless: set[tuple[int, int]] = set()  # the lengths and cells of trials
        super().__init__(puzzle, grid, search, self._grid.squares(self._known.cells))

    def _read_marks(self, source: Source | None) -> dict[Square, str]:
        marks = genre_of(self.puzzle).text.read_marks(self.puzzle, source)
        printed = set(self._pairs(self._known))
        return {cell: mark for cell, mark in marks.items() if (cell, mark) not in printed}

    @staticmethod
    def _true_marks(solution: Shading) -> dict[Square, list[str]]:
        puzzle = solution.puzzle
        cells = filter(puzzle.has_cell, squares(puzzle.width, puzzle.height))
        return {(x, y): [UNSHADED if solution.grid[y][x] == "." else SHADED] for x, y in cells}

    def _level(self, step: Step) -> Level:
        levels = {each.name: each.level for each in self._deducer.deductions}
        return levels.get(step.rule, Level.HARD)

    def _step_by_rules(self, new_marks: Mapping[Square, str]) -> Step | None:
        self._known = self._known.plus(self._shades(new_marks.items()))
        if found := next(self._deducer.following(self._known), None):
            return self._tell(found, self._known)
        return self._what_if()

    def _what_if(self) -> Step | None:
        """Only a mark against the solution can lead to a dead end."""
        true = self._shades((cell, marks[0]) for cell, marks in self.truth.items())
        cells = each_bit(self._grid.everywhere & ~self._known.cells)
        wrong = [Shades(cell & true.unshaded, cell & true.shaded) for cell in cells]
        for length in _TRIAL_LENGTHS:
            # Trials that came to nothing before go last, or a large board would be slow.
            wrong.sort(key=lambda supposed: (length, supposed.cells) in self._fruitless)
            trials = filter(None, (self._trial(supposed, length) for supposed in wrong))
            if found := list(islice(trials, _TRIALS_COMPARED)):
                return self._tell_what_if(*min(found, key=lambda trial: len(trial[1])))
        return None

    def _trial(self, supposed: Shades, length: int) -> tuple[Shades, Trail] | None:
        start = self._known.plus(supposed)
        trail = list(islice(self._deducer.following(start, settled=self._known.cells), length))
        if trail and trail[-1].marks is None:
            trail = without_detours(trail, partial(_holds, start))
            if len(trail) <= _LONGEST_CHAIN:
                return supposed, trail
        self._fruitless.add((length, supposed.cells))
        return None

    def _tell_what_if(self, supposed: Shades, trail: Trail) -> Step:
        marks, parts = self._known.plus(supposed), []
        for found in without_spare_marks(trail, partial(_holds, marks), _cells_of, _without_cell):
            if found.marks != Shades():
                parts.append(self._tell(found, marks))
                marks = marks.plus(found.marks or Shades())
        cell = self._grid.square(lowest(supposed.cells))
        return what_if_step(cell, SHADED if supposed.shaded else UNSHADED, parts)

    def _tell(self, found: Deduced, marks: Shades) -> Step:
        deduction, subject, forced = found
        ending = ""
        if forced is None and (clashing := deduction.forces(marks, subject)):
            cells = clashing.shaded & marks.unshaded | clashing.unshaded & marks.shaded
            forced = Shades(clashing.shaded & cells & -cells, clashing.unshaded & cells & -cells)
            ending = f". But it is {UNSHADED if forced.shaded else SHADED}"
        words, look, because = deduction.reason(marks, subject, forced)
        words = capitalised(words)
        if forced:
            words += f"{'. So' if ',' in words else ', so'} {in_words(self._pairs(forced))}{ending}"
        new = self._pairs(found.marks or Shades())
        return Step(deduction.name, f"{words}.", new, self._grid.squares(look), because)

    def _pairs(self, marks: Shades) -> tuple[tuple[Square, str], ...]:
        both = zip(marks, (SHADED, UNSHADED), strict=True)
        return tuple((cell, mark) for cells, mark in both for cell in self._grid.squares(cells))

    def _shades(self, pairs: Iterable[tuple[Square, str]]) -> Shades:
        marks = dict(pairs)
        shaded = self._grid.bits(cell for cell, mark in marks.items() if mark == SHADED)
        return Shades(shaded, self._grid.bits(marks) ^ shaded)


def _holds(marks: Shades, trail: Trail) -> bool:
    for deduction, subject, new in trail[:-1]:
        assert new is not None
        if new.cells:
            forced = deduction.forces(marks, subject)
            if forced is None or forced.clashes(marks) or forced.plus(new) != forced:
                return False
            marks = marks.plus(new)
    deduction, subject, _ = trail[-1]
    return deduced(deduction, subject, marks) == trail[-1]


def _cells_of(found: Deduced) -> Iterable[int]:
    return each_bit(found.marks.cells if found.marks else 0)


def _without_cell(found: Deduced, cell: int) -> Deduced:
    assert found.marks
    return found._replace(marks=Shades(found.marks.shaded & ~cell, found.marks.unshaded & ~cell))
