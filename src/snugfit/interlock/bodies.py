"""An encoding's placements as the disassembler's shapes, each at an offset."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from snugfit.interlock.assemble import with_container
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.motion.engine import Disassembler, Shapes
from snugfit.kernels.motion.state import MOST_SHAPES
from snugfit.packing.model import Packing
from snugfit.packing.search.encode import Encoding


def most_bodies(puzzle: Packing) -> int:
    by_volume = len(puzzle.target) // min(piece.sizes[0] for piece in puzzle.pieces)
    pieces = max(1, min(by_volume, sum(piece.most for piece in puzzle.pieces)))
    return pieces + bool(puzzle.container)


def suits_the_kernel(puzzle: Packing) -> bool:
    shapes = sum(len(piece.shapes) for piece in puzzle.pieces)
    poses = shapes * len(puzzle.geometry.rotations) + len(puzzle.placed)
    cells = puzzle.target | puzzle.container
    return poses < MOST_SHAPES and Disassembler.suits(most_bodies(puzzle), cells)


class Bodies:
    """A shape and an offset for each option, placed piece and container. A hole's shape is -1."""

    def __init__(self, encoding: Encoding) -> None:
        puzzle, positions = encoding.puzzle, encoding.positions
        fixed = with_container(puzzle, puzzle.placed)
        placed = [np.array([cells]) - encoding.corner for _, cells in fixed]
        lists = [
            [cells for table in stock.tables for cells in positions[table] if stock.piece]
            for stock in encoding.stocks
        ]
        self._placed = range(encoding.cover.option_count, encoding.cover.option_count + len(placed))
        self._shape_of = np.full(self._placed.stop, -1)
        self._offset_of = np.zeros((self._placed.stop, 3), np.int64)
        self.most = most_bodies(puzzle)
        shapes: list[Any] = []
        firsts = [*encoding.stock_starts[:-1].tolist(), *self._placed]
        for first, placements in zip(firsts, [*lists, *placed], strict=True):
            numbers: dict[bytes, int] = {}
            for option, cells in enumerate(placements, first):
                # A shift keeps the order of a placement's cells, and which way a triangle points.
                parity = (cells[0, 0] + cells[0, 1]) % 2 * puzzle.geometry.paired[0]
                self._offset_of[option] = cells[0] - (parity, 0, 0)
                shape = cells - self._offset_of[option]
                self._shape_of[option] = numbers.setdefault(shape.tobytes(), len(shapes))
                if self._shape_of[option] == len(shapes):
                    shapes.append(shape)
        self.shapes = Shapes(puzzle.geometry, shapes or [[(0, 0, 0)]])

    def of(self, solutions: Sequence[Selection]) -> tuple[Any, Any]:
        """The shapes and the offsets of each solution's bodies."""
        whole = [(*solution, *self._placed) for solution in solutions]
        options = np.fromiter(chain.from_iterable(whole), np.int64)
        rows = np.repeat(np.arange(len(whole)), list(map(len, whole)))
        is_piece = self._shape_of[options] >= 0
        options, rows = options[is_piece], rows[is_piece]
        columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
        shapes = np.full((len(whole), self.most), -1, np.int64)
        offsets = np.zeros((len(whole), self.most, 3), np.int64)
        shapes[rows, columns] = self._shape_of[options]
        offsets[rows, columns] = self._offset_of[options]
        return shapes, offsets
