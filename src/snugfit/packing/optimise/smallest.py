"""The least rectangle or box that some pieces fill, found by trying each in order of size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from math import gcd, isqrt

from snugfit.core.errors import InputError, Stopped
from snugfit.core.questions import Moves, Smallest
from snugfit.core.search import Search, log
from snugfit.geometry.cells import extent
from snugfit.kinds.asking import first_solutions
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.optimise.boxes import SmallestBox
from snugfit.packing.optimise.sides import Shape, never_fills
from snugfit.packing.pieces import ANY, Piece, orientations
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.identity import identity_with_moves
from snugfit.packing.search.obstacles import plain_obstacle
from snugfit.packing.search.proofs import impossibility
from snugfit.runs.tasks import Findings, findings_of
from snugfit.text.wording import plural

USUAL_MOST_CELLS = 1_000
_FIRST_PATIENCE, _LATER_PATIENCE = 10_000, 300_000  # for a proof that no box will do
_MANY_BOXES = 100  # after which such a proof is worth more patience

_NARROW = "Too narrow for the pieces to fit, or to reach every cell"
_COLOURING = "A colouring rules out"
_SEARCHED = "An exhaustive search rules out"


def smallest(given: Packing, search: Search, question: Smallest) -> SmallestBox:
    """Find the least box for the pieces of `given`, on its grid. Its target is ignored.

    A checkpoint keeps the boxes that have been ruled out.
    """
    if not given.geometry.has_layers:
        raise InputError(f"the smallest box is not sought on the {given.grid} grid")
    if not any(piece.most for piece in given.pieces):
        raise InputError("there are no pieces to fill anything with")
    moves = question.moves or ("none" if given.opening else given.moves)
    with findings_of(lambda: ["smallest", *identity_with_moves(given, moves)], search) as findings:
        each = replace(search, checkpoint=None, progress=None)
        boxes = _BoxSearch(given, question.solid, moves, findings, each)
        try:
            return boxes.run(question.max_cells)
        except Stopped as why:
            why.best = boxes.result()
            raise


class _BoxSearch:
    def __init__(
        self, given: Packing, solid: bool, moves: Moves, findings: Findings, search: Search
    ) -> None:
        self._moves, self._findings = moves, findings
        self._given, self._search = given, search
        self._pieces = [piece for piece in given.pieces if piece.most]
        if len(self._pieces) == 1 == self._pieces[0].most:
            self._pieces = [self._pieces[0].with_count(1, ANY)]
        self._solid = solid or any(p.least and not self._lies_flat(p) for p in self._pieces)
        if self._solid and not given.flip:
            raise InputError("pieces can be one-sided only in a rectangle, not in a box")
        self._unit = 2 if given.grid == "triangle" else 1  # cells for each step along both sides
        self._least = sum(piece.least * piece.sizes[0] for piece in self._pieces)
        self._most = sum(piece.most * piece.sizes[-1] for piece in self._pieces)
        # The number of cells changes as a copy is added, or takes another of its shapes.
        added = (p.sizes[0] for p in self._pieces if p.least != p.most)
        self._step = gcd(*added, *(size - p.sizes[0] for p in self._pieces for size in p.sizes))
        self._cells = self._least or self._step
        self._ruled_out: dict[str, list[str]] = {_NARROW: [], _COLOURING: [], _SEARCHED: []}

    def run(self, most_cells: int | None) -> SmallestBox:
        limit = most_cells or max(USUAL_MOST_CELLS, self._least)
        if reason := self._never(_FIRST_PATIENCE):
            return self.result(reason=reason)
        tried = 0
        while self._cells <= self._most:
            if self._cells > limit:
                raise Stopped(f"stopped at the limit of {plural(limit, 'cell')}")
            for box in self._boxes():
                self._search.stop_if_due()
                log.info("trying %s", box)
                if solution := self._filling(box):
                    return self.result(box, solution)
                tried += 1
                if tried == _MANY_BOXES and (reason := self._never(_LATER_PATIENCE)):
                    return self.result(reason=reason)
            if not self._step:
                break
            self._cells += self._step
        if not tried:
            return self.result(reason=f"no {self._noun} has a number of cells that they add up to")
        return self.result(reason="each one with a number of cells that they add up to fails")

    def result(
        self,
        box: str | None = None,
        solution: PackingSolution | None = None,
        reason: str | None = None,
    ) -> SmallestBox:
        ruled_out = {why: tuple(boxes) for why, boxes in self._ruled_out.items() if boxes}
        at_least = None if reason else self._cells
        return SmallestBox(self._noun, box, solution, self._sizes(), ruled_out, at_least, reason)

    @property
    def _noun(self) -> str:
        if self._solid:
            return "box at least two cells thick"
        return "rectangle" if self._given.grid == "square" else "parallelogram"

    def _sizes(self) -> str | None:
        if not self._step:
            return f"The pieces have {plural(self._least, 'cell')}, so no other size will do"
        if self._least > self._step or self._least % self._step:
            return f"The number of cells must be {self._least:,} or more, in steps of {self._step}"
        return f"The number of cells must be a multiple of {self._step}" if self._step > 1 else None

    def _poses(self, piece: Piece) -> list[Shape]:
        poses = orientations(piece, self._given.geometry, self._given.flip)
        return [[cell for cell, _ in pose] for pose in poses]

    def _lies_flat(self, piece: Piece) -> bool:
        return any(extent(shape)[2] == 1 for shape in self._poses(piece))

    def _never(self, patience: int) -> str | None:
        if self._unit > 1:  # a parallelogram of triangles is no rectangle of coordinates
            return None
        shapes = [shape for piece in self._pieces for shape in self._poses(piece)]
        usable = [shape for shape in shapes if self._solid or extent(shape)[2] == 1]
        return never_fills(usable, self._solid, patience, self._search)

    def _boxes(self) -> Iterator[str]:
        """The boxes with the current number of cells, the squarest first."""
        volume, left_over = divmod(self._cells, self._unit)
        for sides in () if left_over else _factorings(volume, self._solid):
            for order in dict.fromkeys(permutations(sides)):
                if self._is_needed(order):
                    yield "x".join(map(str, order))

    def _is_needed(self, sides: tuple[int, ...]) -> bool:
        """Whether no turn takes this box to one whose longer sides come earlier."""
        given = self._given
        if not all(piece.turns_freely for piece in self._pieces):
            return True
        if given.grid == "square":
            return list(sides) == sorted(sides, reverse=True)
        return sides[0] >= sides[1] or not given.flip

    def _filling(self, box: str) -> PackingSolution | None:
        pieces = self._pieces
        # An exact count lets the solver stack boxes, and prove more.
        if len(pieces) == 1 == len(pieces[0].sizes):
            pieces = [pieces[0].with_count(*[self._cells // len(pieces[0].cells)] * 2)]
        names = ", ".join(piece.name for piece in pieces)
        title = f"{names} in {box}" if len(pieces) < 4 else f"{len(pieces)} kinds of piece in {box}"
        flip, grid, search = self._given.flip, self._given.grid, self._search
        puzzle = Packing(box, pieces, flip=flip, grid=grid, title=title, moves=self._moves)
        encoding = Encoding(puzzle, search)
        if plain_obstacle(encoding):
            why = _NARROW
        elif impossibility(encoding, search):
            why = _COLOURING
        else:
            if box not in self._findings.values and (found := first_solutions(puzzle, search, 1)):
                return found[0]
            self._findings.add(**{box: "ruled out"})
            why = _SEARCHED
        self._ruled_out[why].append(box)
        return None


def _factorings(volume: int, solid: bool) -> list[tuple[int, ...]]:
    """The boxes of this volume, each with its longest side first, in rising order of surface."""
    if not solid:
        return [(volume // n, n) for n in range(isqrt(volume), 0, -1) if not volume % n]
    found = [
        (long, middle, short)
        for short in range(2, isqrt(volume) + 1)
        if not volume % short
        for long, middle in _factorings(volume // short, False)
        if middle >= short
    ]
    return sorted(found, key=lambda sides: sum(volume // side for side in sides))
