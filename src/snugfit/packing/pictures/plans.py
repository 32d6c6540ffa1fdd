"""Layers seen from above, on the grids that have them: prisms, and balls."""

from collections.abc import Callable, Collection, Iterable

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.prisms import Prisms
from snugfit.pictures.colours import FAINT, INK, shaded
from snugfit.pictures.picture import Picture, Point

Home = Callable[[Cube], Cube]


def has_plans(grid: Grid) -> bool:
    return grid.step == 1


class Plans:
    """A picture for each layer, all in one frame so that they line up."""

    def __init__(self, grid: Grid, cells: Collection[Cube]) -> None:
        self._grid = grid
        # A triangle with sides of one unit has too little room for a letter.
        self._zoom = 1.6 if grid.name == "triangle" else 1
        xs, ys = zip(*(point for cell in cells for point in self._bounds(cell)), strict=True)
        self._left, self._top = min(xs), min(ys)
        size = self._zoom * (max(xs) - self._left), self._zoom * (max(ys) - self._top)
        layers = list(map(self._depth, cells))
        self.layers = {z: Picture(*size) for z in range(min(layers), max(layers) + 1)}

    def layer_of(self, cell: Cube) -> Picture:
        return self.layers[self._depth(cell)]

    def middle(self, cell: Cube) -> Point:
        return self._framed(self._grid.centre(cell)[:2])

    def fill(self, cell: Cube, colour: str, stroke: str = FAINT) -> None:
        if isinstance(self._grid, Prisms):
            outline = list(map(self._framed, self._grid.outline(cell)))
            self.layer_of(cell).polygon(outline, colour, stroke)
        else:
            self.layer_of(cell).disc(self.middle(cell), 0.46, colour, shaded(colour, 0.5))

    def label(self, cell: Cube, text: str, size: float, colour: str = INK) -> None:
        self.layer_of(cell).label(text, self.middle(cell), size, colour, room=0.75)

    def outline(self, bodies: Iterable[Collection[Cube]], home: Home = lambda cell: cell) -> None:
        """A line round each body of prisms, or a link between each two of its balls.

        `home` gives the cell that lies beyond a seam, where a body is left open if it goes on.
        """
        for body in bodies:
            for cell in body:
                for line in self._lines(cell, body, home):
                    self.layer_of(cell).line(line)

    def mark_joints(self, cell: Cube, body: Collection[Cube], colour: str) -> None:
        """Small arrows, if the body goes on above or below this cell."""
        x, y = self.middle(cell)
        joined = (near for near in self._grid.neighbours(cell) if near in body)
        for rise in {self._depth(near) - self._depth(cell) for near in joined} - {0}:
            base, tip = y + 0.1 * rise, y + 0.26 * rise
            arrow = [(x + 0.21, base), (x + 0.38, base), (x + 0.295, tip)]
            self.layer_of(cell).polygon(arrow, colour)

    def _lines(self, cell: Cube, body: Collection[Cube], home: Home) -> list[list[Point]]:
        grid = self._grid
        if isinstance(grid, Prisms):
            open_sides = [k for k, near in enumerate(grid.sides(cell)) if home(near) not in body]
            corners = list(map(self._framed, grid.outline(cell))) if open_sides else []
            return [[corners[k - 1], corners[k]] for k in open_sides]
        x, y = self.middle(cell)
        ends = (
            self.middle(near)
            for near in grid.neighbours(cell)
            if home(near) in body and self._depth(near) == self._depth(cell)
        )
        return [[(x + k * (a - x), y + k * (b - y)) for k in (0.36, 0.5)] for a, b in ends]

    def _depth(self, cell: Cube) -> int:
        return self._grid.spot_of(cell)[2]

    def _bounds(self, cell: Cube) -> list[Point]:
        if isinstance(self._grid, Prisms):
            return self._grid.outline(cell)
        x, y, _ = self._grid.centre(cell)
        return [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)]

    def _framed(self, point: Point) -> Point:
        return self._zoom * (point[0] - self._left), self._zoom * (point[1] - self._top)
