"""Cylinders and tori: a shape whose opposite edges are joined."""

from collections.abc import Collection, Hashable, Iterable
from functools import cached_property

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import Cube, components, shifted
from snugfit.geometry.grids.grid import Grid


class Wrapping:
    """Cells that lie a whole number of `periods` apart are one. With no `axes`, none are.

    The edges are those of the narrowest frame round the shape, as it is typed.
    """

    def __init__(self, grid: Grid, shape: Collection[Cube], axes: str = "") -> None:
        if axes not in ("", "x", "xy"):
            raise InputError(f"wrap is 'x' for a cylinder or 'xy' for a torus, not {quoted(axes)}")
        self._grid, self._shape = grid, shape
        self._width, self._height, self._slant = _frame(grid, shape) if axes else (0, 0, 0)
        spots = [(self._width, 0, 0), (self._slant * self._height, self._height, 0)][: len(axes)]
        self.periods = tuple(map(grid.cell_at, spots))
        for spot, period, lines in zip(spots, self.periods, ("columns", "rows"), strict=False):
            if grid.spot_of(period) != spot or not grid.is_shift(period):
                raise InputError(
                    f"the target's edges do not match: on the {grid.name} grid it needs an even "
                    f"number of {lines} to wrap"
                )

    def folded(self, cell: Cube) -> Cube:
        """Map cells that the seams make one to the same spot. It works on three arrays too."""
        x, y, z = self._grid.spot_of(cell)
        if len(self.periods) == 2:
            x, y = x - y // self._height * self._height * self._slant, y % self._height
        return (x % self._width if self.periods else x), y, z

    def home(self, cell: Cube) -> Cube:
        """Find the cell of the shape that the seams join to this one, or else return this one."""
        return self._homes.get(self.folded(cell), cell) if self.periods else cell

    def neighbours(self, cell: Cube) -> list[Cube]:
        near = self._grid.neighbours(cell)
        return list(map(self.home, near)) if self.periods else near

    def patches(self, cells: Iterable[Cube]) -> list[list[Cube]]:
        return components(cells, self.neighbours if self.periods else self._grid.neighbours)

    def form(self, cells: Collection[Cube]) -> Hashable:
        """Make a key that is equal just for sets of cells that a shift takes to each other."""
        if not self.periods:
            return frozenset(self._grid.at_origin(cells))
        corners = (self._grid.corner_of([cell]) for cell in cells)
        slid = (shifted(cells, (-x, -y, -z)) for x, y, z in corners)
        return min(tuple(sorted(map(self.folded, each))) for each in slid)

    @cached_property
    def _homes(self) -> dict[Cube, Cube]:
        return {self.folded(cell): cell for cell in self._shape}


def _frame(grid: Grid, shape: Collection[Cube]) -> tuple[int, int, int]:
    """Find the frame's width and height in spots, and how far each row starts right of the last."""
    spots = list(map(grid.spot_of, shape))

    def span(numbers: list[int]) -> int:
        return (max(numbers) // grid.step - min(numbers) // grid.step + 1) * grid.step

    def width(slant: int) -> int:
        columns = span([x - slant * y for x, y, _ in spots])
        return columns + columns % grid.columns_per_cell

    slant = min(grid.slants, key=width)
    return width(slant), span([y for _, y, _ in spots]), slant
