"""The rules about the shape that the filled cells make."""

from __future__ import annotations

from snugfit.geometry.cells import squares
from snugfit.pencil.hooks.tutor.board import EMPTY, NOT_EMPTY, Board
from snugfit.pencil.hooks.tutor.grid import Grid, bits_of, lowest, members
from snugfit.pencil.hooks.tutor.phrases import cells_phrase
from snugfit.pencil.hooks.tutor.rule import Level, Options, Reason, Rule


class TwoByTwo(Rule):
    """No 2x2 block is filled."""

    name, level = "2x2", Level.EASY

    def __init__(self, grid: Grid, left: int, top: int) -> None:
        self.watched = [grid.cell((left + x, top + y)) for x, y in squares(2, 2)]

    def leaves(self, board: Board) -> Options:
        block = bits_of(self.watched)
        return {cell: EMPTY for cell in self.watched if block & ~board.filled in (0, 1 << cell)}

    def reason(self, board: Board, removed: Options) -> Reason:
        block = bits_of(self.watched)
        others = cells_phrase(board.grid, block & ~(1 << min(removed)))
        return Reason(f"{others} are filled, and no 2x2 block may be", block)


class CutOff(Rule):
    """A cell that cannot be joined to a filled one is empty."""

    name, level = "cut-off", Level.EASY

    def __init__(self, grid: Grid) -> None:
        self.watched = grid.cells

    def leaves(self, board: Board) -> Options:
        if not board.filled:
            return {}
        return dict.fromkeys(members(_passable(board) & ~_joinable(board)), EMPTY)

    def reason(self, board: Board, removed: Options) -> Reason:
        grid, cells = board.grid, bits_of(removed)
        wall = grid.around(grid.reached(cells, _passable(board))) & board.holding[0]
        start = cells_phrase(grid, 1 << lowest(board.filled))
        words = f"The filled cells must all join, but empty cells part {cells_phrase(grid, cells)}"
        return Reason(f"{words} from {start}", wall)


class Connection(Rule):
    """A cell that is the only way between two filled ones is filled."""

    name, level = "connection", Level.MEDIUM

    def __init__(self, grid: Grid) -> None:
        self.watched = grid.cells

    def leaves(self, board: Board) -> Options:
        if not board.filled or board.filled & ~_joinable(board):
            return {}
        undecided = members(_passable(board) & ~board.filled)
        return {
            cell: NOT_EMPTY for cell in undecided if board.filled & ~_joinable(board, 1 << cell)
        }

    def reason(self, board: Board, removed: Options) -> Reason:
        grid, cases, look = board.grid, [], 0
        for cell in removed.keys() & self.leaves(board).keys():
            near = _joinable(board, 1 << cell)
            far = grid.reached(1 << lowest(board.filled & ~near), _passable(board) & ~(1 << cell))
            ends = (cells_phrase(grid, 1 << lowest(part & board.filled)) for part in (near, far))
            cases.append(f"from {' to '.join(ends)} goes through {cells_phrase(grid, 1 << cell)}")
            look |= min(near, far, key=int.bit_count)
        return Reason(f"The filled cells must all join, and every way {', and '.join(cases)}", look)


def _passable(board: Board) -> int:
    return board.grid.everywhere & ~board.holding[0]


def _joinable(board: Board, avoiding: int = 0) -> int:
    """The cells that can be joined to the first filled one."""
    return board.grid.reached(1 << lowest(board.filled), _passable(board) & ~avoiding)
