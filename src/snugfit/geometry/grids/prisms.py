"""What the grids share whose cells are flat shapes, stacked in layers."""

from abc import abstractmethod
from math import sqrt

from snugfit.geometry.cells import Cube, box
from snugfit.geometry.grids.grid import Face, Grid, Vector
from snugfit.geometry.turns import IDENTITY, Turn, axis_turn

Point = tuple[float, float]
ROW_HEIGHT = sqrt(3) / 2  # of triangles whose sides are one unit

# On axes that stand 60 degrees apart: x to the right, and y down and to the right.
SIXTH_TURN = Turn(((0, -1, 0), (1, 1, 0), (0, 0, 1)))
LEFT_TO_RIGHT = Turn(((-1, -1, 0), (0, 1, 0), (0, 0, 1)))
TOP_TO_BOTTOM = axis_turn((0, 1, 2), (1, 1, -1))


def sixths(count: int) -> Turn:
    return SIXTH_TURN.after(sixths(count - 1)) if count % 6 else IDENTITY


HEXAGON_TURNS = tuple(
    sixths(count).after(across).after(over)
    for over in (IDENTITY, TOP_TO_BOTTOM)
    for across in (IDENTITY, LEFT_TO_RIGHT)
    for count in range(6)
)


def block(width: int, height: int, depth: int = 1) -> list[Cube]:
    """The outline that is a box of squares, or a rhombus of hexagons."""
    return box((width, height, depth))


class Prisms(Grid):
    has_layers = True

    @abstractmethod
    def outline(self, cell: Cube) -> list[Point]:
        """The cell's corners seen from above, in turn."""

    @abstractmethod
    def sides(self, cell: Cube) -> list[Cube]:
        """The neighbour beyond each side. Side k ends at corner k."""

    def neighbours(self, cell: Cube) -> list[Cube]:
        x, y, z = cell
        return [*self.sides(cell), (x, y, z - 1), (x, y, z + 1)]

    def centre(self, cell: Cube) -> Vector:
        xs, ys = zip(*self.outline(cell), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys), cell[2] + 0.5

    def faces(self, cell: Cube) -> list[Face]:
        top, bottom = (
            [(x, y, float(z)) for x, y in self.outline(cell)] for z in (cell[2], cell[2] + 1)
        )
        walls = ([top[k - 1], top[k], bottom[k], bottom[k - 1]] for k in range(len(top)))
        return [top, bottom, *walls]
