"""The rule that all the shaded cells, or all the unshaded ones, are joined edge to edge."""

from typing import NamedTuple

from snugfit.geometry.cells import neighbours
from snugfit.pencil import SHADED, UNSHADED, Level
from snugfit.pencil.bit_grid import BitGrid, each_bit, lowest, members
from snugfit.pencil.rules.connectivity import Connectivity
from snugfit.pencil.rules.rule import Clauses, Deduction, Reason, Rule, Shades

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Joining(NamedTuple):
    """Which cells must join, and the words for them and for the others."""

    are_shaded: bool
    word: str
    other_word: str

    def first(self, marks: Shades) -> Shades:
        """Put the cells that must join in the place of the shaded ones, or back."""
        return marks if self.are_shaded else Shades(marks.unshaded, marks.shaded)


SHADED_CELLS, UNSHADED_CELLS = Joining(True, SHADED, UNSHADED), Joining(False, UNSHADED, SHADED)


class Connected(Rule):
    """The other rules must fix how many such cells there are, at two or more."""

    def __init__(self, grid: BitGrid, joining: Joining = SHADED_CELLS) -> None:
        self._grid, self._joining = grid, joining

    def post(self, clauses: Clauses, known: Shades) -> None:
        sign = 1 if self._joining.are_shaded else -1
        present = {self._grid.square(at): sign * each for at, each in enumerate(clauses.shaded)}
        links = {
            cell: {near: present[near] for near in neighbours(cell) if near in present}
            for cell in present
        }
        connectivity = Connectivity(clauses.formula, present, links)
        for cell in present:
            connectivity.require_exit([cell])
        clauses.formula.lazy_rules.append(
            lambda model: connectivity.cut(connectivity.islands(model))
        )

    def deductions(self) -> list[Deduction]:
        return [Unreachable(self._grid, self._joining), OnlyWay(self._grid, self._joining)]


class _OfJoining(Deduction):
    def __init__(self, grid: BitGrid, joining: Joining) -> None:
        self._grid, self._joining = grid, joining

    def _cells(self, marks: Shades) -> tuple[int, int]:
        """The cells that must join, and all those through which they might."""
        joining, others = self._joining.first(marks)
        return joining, self._grid.everywhere & ~others

    def _reached(self, start: int, passable: int) -> int:
        """The cells that can be joined to the first of `start`."""
        return self._grid.reached(start & -start, passable)


class Unreachable(_OfJoining):
    """A cell that cannot be joined to the rest is not one of them."""

    name, level = "cut-off", Level.EASY

    def forces(self, marks: Shades, subject: int) -> Shades:
        joining, passable = self._cells(marks)
        apart = passable & ~self._reached(joining, passable) if joining else 0
        return self._joining.first(Shades(0, apart))

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        assert forced
        grid, (joining, passable), (_, word, other) = self._grid, self._cells(marks), self._joining
        wall = grid.around(grid.reached(forced.cells, passable)) & ~passable
        words = f"the {word} cells must all join, but {other} cells part {grid.names(forced.cells)}"
        return Reason(f"{words} from {grid.name(lowest(joining))}", wall)


class OnlyWay(_OfJoining):
    """A cell that is the only way between two of them is one too."""

    name, level = "connection", Level.MEDIUM

    def forces(self, marks: Shades, subject: int) -> Shades:
        joining, passable = self._cells(marks)
        if not joining or joining & ~self._reached(joining, passable):
            return Shades()
        narrows = each_bit(self._narrows(passable) & ~joining)
        needed = (cell for cell in narrows if joining & ~self._reached(joining, passable & ~cell))
        return self._joining.first(Shades(sum(needed), 0))

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        assert forced
        grid, (joining, passable) = self._grid, self._cells(marks)
        cases, look = [], 0
        for cell in members(forced.cells & self.forces(marks, subject).cells):
            near = self._reached(joining, passable & ~(1 << cell))
            far = self._reached(joining & ~near, passable & ~(1 << cell))
            ends = (grid.name(lowest(part & joining)) for part in (near, far))
            cases.append(f"from {' to '.join(ends)} goes through {grid.name(cell)}")
            look |= min(near, far, key=int.bit_count)
        words = f"the {self._joining.word} cells must all join, and every way"
        return Reason(f"{words} {', and '.join(cases)}", look)

    def _narrows(self, passable: int) -> int:
        """The cells whose neighbours are not joined by the eight cells round them."""
        ring = [self._grid.moved(passable, *step) for step in _RING]
        once = twice = 0
        for side in range(0, len(ring), 2):
            begins_a_run = ring[side] & ~(ring[side - 1] & ring[side - 2])
            twice |= once & begins_a_run
            once |= begins_a_run
        return twice & passable
