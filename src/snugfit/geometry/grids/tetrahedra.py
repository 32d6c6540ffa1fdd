"""What the grids share that cut cubes into tetrahedra. A cube is `step` coordinates wide."""

from abc import abstractmethod
from itertools import combinations, product

from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.grids.grid import Face, Grid, Vector
from snugfit.geometry.surfaces import middle_of

_AROUND = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3)]


class Tetrahedra(Grid):
    @abstractmethod
    def corners(self, cell: Cube) -> list[Vector]:
        """Return a cell's four corners in space, where a cube is one unit wide."""

    def __init__(self) -> None:
        self._offsets: dict[Cube, list[Cube]] = {}  # to the neighbours, by place in the pattern

    def neighbours(self, cell: Cube) -> list[Cube]:
        x, y, z = (n % (2 * self.step) for n in cell)
        if (x, y, z) not in self._offsets:
            corners = set(self.corners((x, y, z)))
            near = filter(self.holds, shifted(_AROUND, (x, y, z)))
            sharing = [each for each in near if len(corners & set(self.corners(each))) == 3]
            self._offsets[x, y, z] = shifted(sharing, (-x, -y, -z))
        return shifted(self._offsets[x, y, z], cell)

    def centre(self, cell: Cube) -> Vector:
        return middle_of(self.corners(cell))

    def faces(self, cell: Cube) -> list[Face]:
        return list(map(list, combinations(self.corners(cell), 3)))

    def point_of(self, cell: Cube) -> Cube:
        """A point is measured in half coordinates, from a cube's corner."""
        x, y, z = cell
        return 2 * x + 1, 2 * y + 1, 2 * z + 1

    def cell_of(self, point: Cube) -> Cube:
        x, y, z = point
        return x // 2, y // 2, z // 2
