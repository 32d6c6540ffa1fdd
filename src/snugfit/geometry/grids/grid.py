"""What every grid provides.

A *cell* is three integers, as users give it. Its *point* is its centre in coordinates on which the
turns are matrices. Its *spot* is its column, row and layer in typed text. *Space* is real: x runs
right, y down the page and z into it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from snugfit.geometry.cells import Cube, components, low_corner, shifted
from snugfit.geometry.turns import CUBE_TURNS, Turn

Vector = tuple[float, float, float]
Face = list[Vector]  # its corners, in turn
# A shape at the origin with its cells sorted, each paired with its colour.
Pose = tuple[tuple[Cube, str], ...]


class Grid(ABC):
    name: ClassVar[str]
    turns: ClassVar[tuple[Turn, ...]] = CUBE_TURNS  # the identity first
    # A shift is a whole number of steps on each axis. On the paired axes their sum is even.
    step: ClassVar[int] = 1
    paired: ClassVar[Cube] = (0, 0, 0)
    has_layers: ClassVar[bool] = False  # whether its cells are prisms
    is_two_coloured: ClassVar[bool] = False  # whether x + y + z colours it like a chessboard
    columns_per_cell: ClassVar[int] = 1  # of spots: 2 if the rows are staggered
    slants: ClassVar[tuple[int, ...]] = (0,)  # of a straight edge, in columns of spots for each row
    # Each takes the sizes that follow its name. "box" is also what sizes alone stand for.
    outlines: ClassVar[Mapping[str, Callable[..., Iterable[Cube]]]]
    slides: ClassVar[tuple[Cube, ...]] = ()  # a step along each line that pieces can slide on
    cell_rule: ClassVar[str] = ""  # in words, if not all coordinates are cells

    @abstractmethod
    def neighbours(self, cell: Cube) -> list[Cube]: ...

    @abstractmethod
    def centre(self, cell: Cube) -> Vector: ...

    @abstractmethod
    def faces(self, cell: Cube) -> list[Face]:
        """Return the faces of the cell's convex solid. One with none is a ball, one unit across."""

    def holds(self, cell: Cube) -> bool:
        return True

    def glyph(self, cell: Cube) -> str:
        """Return the character for the cell in a typed picture, where `#` is always allowed too."""
        return "#"

    # These four are plain arithmetic, so that they work on three arrays as on three integers.

    def point_of(self, cell: Cube) -> Cube:
        return cell

    def cell_of(self, point: Cube) -> Cube:
        return point

    def spot_of(self, cell: Cube) -> Cube:
        return cell

    def cell_at(self, spot: Cube) -> Cube:
        return spot

    @cached_property
    def rotations(self) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.turns if not turn.mirrors)

    @cached_property
    def flat_turns(self) -> tuple[Turn, ...]:
        """These keep a flat piece lying on its table with the same side up."""
        return tuple(turn for turn in self.turns if turn.rows[2] == (0, 0, 1))

    @cached_property
    def flat_rotations(self) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.flat_turns if not turn.mirrors)

    def mirrored(self, cells: Sequence[Cube]) -> list[Cube]:
        """Mirror the cells from left to right."""
        return self.turned(cells, self._mirror)

    @cached_property
    def _mirror(self) -> Turn:
        return next(t for t in self.flat_turns if t.mirrors and t.rows[1] == (0, 1, 0))

    def turned(self, cells: Sequence[Cube], turn: Turn) -> list[Cube]:
        """Turn the cells, keeping their order. There are none if that takes them off the grid."""
        return list(map(self.cell_of, turn.apply(map(self.point_of, cells))))

    def is_shift(self, offset: Cube) -> bool:
        paired_sum = sum(n * is_paired for n, is_paired in zip(offset, self.paired, strict=True))
        return not any(n % self.step for n in offset) and not paired_sum // self.step % 2

    def corner_of(self, cells: Iterable[Cube]) -> Cube:
        """The shift that `at_origin` takes back."""
        x, y, z = (n - n % self.step for n in low_corner(cells))
        return (x, y, z) if self.is_shift((x, y, z)) else (x - self.step, y, z)

    def at_origin(self, cells: Iterable[Cube]) -> list[Cube]:
        """The cells in the same order, slid as near to the origin as they go without passing it."""
        members = list(cells)
        x, y, z = self.corner_of(members)
        return shifted(members, (-x, -y, -z))

    def pose(self, cells: Iterable[Cube], colours: Sequence[str] = ()) -> Pose:
        moved = self.at_origin(cells)
        return tuple(sorted(zip(moved, colours or [""] * len(moved), strict=True)))

    def poses(
        self, cells: Sequence[Cube], turns: Iterable[Turn], colours: Sequence[str] = ()
    ) -> list[Pose]:
        """The distinct orientations of a shape, in a fixed order."""
        images = (self.turned(cells, turn) for turn in turns)
        return sorted({self.pose(image, colours) for image in images if image})

    def passed(self, cell: Cube, step: Cube) -> list[Cube]:
        """The cells that one goes through as it slides by a step, and the one that it ends on."""
        (end,) = shifted([cell], step)
        return [*(near for near in self.neighbours(cell) if near in self.neighbours(end)), end]

    def patches(self, cells: Iterable[Cube]) -> list[list[Cube]]:
        return components(cells, self.neighbours)

    def is_flat(self, cells: Iterable[Cube]) -> bool:
        """Whether the cells are one layer of prisms, so that turning them over mirrors them."""
        return self.has_layers and len({z for _, _, z in cells}) == 1

    def lying_flat(self, cells: Sequence[Cube]) -> list[Cube]:
        """Tip flat cells into one layer, keeping their order and which side is up."""
        return list(cells)
