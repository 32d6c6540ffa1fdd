"""Reasoning about a LITS board with the SAT solver, and why one has no solution."""

from collections.abc import Sequence
from contextlib import suppress

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import FALSE
from snugfit.kinds.asking import first_solutions
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.lits.board import Board
from snugfit.pencil.lits.model import LETTERS, Lits, a_shape
from snugfit.pencil.lits.solve import LitsEncoding
from snugfit.pencil.regions.model import region_phrase
from snugfit.pencil.rules.rule import Premise
from snugfit.pencil.tutor.reasoner import Reasoner
from snugfit.text.wording import listed

_SHORTEST_SIDE, _LONGEST_SIDE = 4, 80
_SECONDS = 2.0

Rows = Sequence[Sequence[str | None]]


class LitsReasoner(Reasoner[str]):
    """The premises are the regions."""

    def _encode(self, search: Search, with_premises: bool) -> None:
        puzzle = self.puzzle
        self._encoding = LitsEncoding(Board(puzzle, search), search, with_premises)
        self.formula = self._encoding.formula
        regions = (
            Premise(puzzle.region_name(label), region_phrase(cells[0]), cells)
            for label, cells in puzzle.cells_by_region.items()
        )
        self.premises = dict(zip(self._encoding.premises, regions, strict=False))

    def _new_literal(self, cell: Square, mark: str) -> int:
        encoding = self._encoding
        number = encoding.board.number(cell)
        shaded, region = encoding.shaded[number], encoding.board.region_of[number]
        if mark not in LETTERS:
            return self.formula.all_of([shaded if mark == SHADED else -shaded])
        has_letter = encoding.letters[region][LETTERS.index(mark)] if region >= 0 else FALSE
        return self.formula.all_of([shaded, has_letter])

    def _words(self, mark: str) -> str:
        return f"part of {a_shape(mark)}" if mark in LETTERS else mark

    def _possible_hints(self) -> list[tuple[Square, str]]:
        cells = self.puzzle.region_cells
        return [(cell, mark) for mark in (SHADED, UNSHADED) for cell in cells]


def reason(puzzle: Lits, search: Search) -> str | None:
    with suppress(Stopped):
        board = Board(puzzle, search)
        for label, tetrominoes in zip(board.labels, board.tetrominoes(), strict=True):
            if not tetrominoes:
                return f"{puzzle.region_name(label)} holds no tetromino"
    regions = LitsReasoner.conflicting_premises(puzzle, search)
    if regions is None:
        return None
    if not regions:
        return "the holes cut the board into parts that no shading can join"
    cause = f"no shading suits {listed(regions, most=40)}"
    if line := _line_between_boards(puzzle, search):
        cause += f"; it seems to be two boards that meet {line}, so give each a file"
    return cause


def _line_between_boards(puzzle: Lits, search: Search) -> str | None:
    """Say where a line that no region crosses has a board with one solution on each side.

    Two boards may have been typed with no gap, and with different labels. The reader cannot tell,
    since a sound board may have a straight border right across it too.
    """
    if max(puzzle.width, puzzle.height) > _LONGEST_SIDE or puzzle.walls:
        return None
    search, columns = search.within(_SECONDS), list(zip(*puzzle.regions, strict=True))
    with suppress(Stopped, InputError):
        for rows, where in ((puzzle.regions, "below row"), (columns, "after column")):
            for cut in range(_SHORTEST_SIDE, len(rows) - _SHORTEST_SIDE + 1):
                parts = rows[:cut], rows[cut:]
                is_uncrossed = _labels(parts[0]).isdisjoint(_labels(parts[1]))
                if is_uncrossed and all(_has_one_solution(part, search) for part in parts):
                    return f"{where} {cut}"
    return None


def _labels(rows: Rows) -> set[str]:
    return {label for row in rows for label in row if label}


def _has_one_solution(rows: Rows, search: Search) -> bool:
    return len(first_solutions(Lits(rows), search, 2)) == 1
