"""An encoding's placements as the disassembler's shapes, each at an offset."""

from typing import Any

import numpy as np

from snugfit.geometry.cells import extent
from snugfit.interlock.assemble import with_container
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.motion.engine import Disassembler
from snugfit.kernels.motion.shapes import Shapes, places_of
from snugfit.kernels.motion.state import MOST_SHAPES, Assemblies
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Piece
from snugfit.packing.search.encode import Encoding

_MOST_GROUPS = 63


def most_bodies(puzzle: Packing) -> int:
    by_volume = len(puzzle.target) // min(piece.sizes[0] for piece in puzzle.pieces)
    pieces = max(1, min(by_volume, sum(piece.most for piece in puzzle.pieces)))
    return pieces + bool(puzzle.container)


def suits_the_kernel(puzzle: Packing) -> bool:
    shapes = [shape.cells for piece in puzzle.pieces for shape in piece.shapes]
    poses = (len(shapes) + len(puzzle.placed) + 1) * len(puzzle.geometry.rotations)
    whole = max(extent(puzzle.target | puzzle.container))
    # On other grids a turn can make a piece longer along an axis.
    longest = max(map(max if puzzle.grid == "square" else sum, map(extent, shapes)))
    return poses < MOST_SHAPES and Disassembler.suits(most_bodies(puzzle), longest, 2 * whole)


def has_partial_groups(puzzle: Packing) -> bool:
    """Whether some group of pieces is beyond the kernel, as one with only some of the copies is."""
    every = [(piece, *group) for piece in puzzle.pieces for group in piece.groups]
    return any(
        copies != piece.most or not 0 <= group < _MOST_GROUPS for piece, group, copies in every
    )


class Bodies:
    """A place for each option, placed piece and container. A hole's is -1."""

    def __init__(self, encoding: Encoding) -> None:
        puzzle, positions = encoding.puzzle, encoding.positions
        fixed = with_container(puzzle, puzzle.placed)
        tables = [
            (stock.piece and stock.piece.name, positions[table])
            for stock in encoding.stocks
            for table in stock.tables
        ]
        tables += [(name, np.array([cells]) - encoding.corner) for name, cells in fixed]
        allowed = {piece.name: _allowance(piece) for piece in puzzle.pieces}
        shapes: list[Any] = []
        owners, places, allowances = [], [], []
        for owner, (name, table) in enumerate(tables):
            allowances.append(np.full(len(table), allowed.get(name or "", 0), np.int64))
            if not name or not len(table):
                places.append(np.full(len(table), -1, np.int64))
                continue
            # A shift keeps the order of a placement's cells, and which way a triangle points.
            offsets = table[:, 0].copy()
            offsets[:, 0] -= (offsets[:, 0] + offsets[:, 1]) % 2 * puzzle.geometry.paired[0]
            poses = table - offsets[:, None]
            known: dict[bytes, int] = {}
            numbers = np.array([known.setdefault(each.tobytes(), len(known)) for each in poses])
            places.append(places_of(len(shapes) + numbers, offsets))
            shapes += [np.frombuffer(each, poses.dtype).reshape(-1, 3) for each in known]
            owners += [owner] * len(known)
        self._places = np.concatenate([np.zeros(0, np.int64), *places])
        self._allowances = np.concatenate([np.zeros(0, np.int64), *allowances])
        self._first_fixed = encoding.cover.option_count
        self.most = most_bodies(puzzle)
        self.shapes = Shapes(puzzle.geometry, shapes or [[(0, 0, 0)]], owners)

    def of(self, solutions: Selections) -> Assemblies:
        chosen, starts = solutions.options, solutions.starts
        return Assemblies(self._places, self._allowances, self._first_fixed, chosen, starts)


def _allowance(piece: Piece) -> int:
    """The groups that hold every copy of a piece, as bits."""
    whole = {group for group, copies in piece.groups if copies == piece.most}
    return sum(1 << group for group in whole if 0 <= group < _MOST_GROUPS)
