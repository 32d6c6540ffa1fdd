"""The sets of all connected pieces of one size: pentominoes, hexiamonds and their kin."""

from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.shapes import (
    PENTOMINOES,
    SOLID_TETRACUBES,
    SOMA,
    STANDARD_PIECES,
    TETROMINOES,
    Shape,
)
from snugfit.geometry.turns import Turn

ONE_SIDED = "one-sided-"


class Family(NamedTuple):
    grid: str
    is_flat: bool


# The names of each family's sets, by size. They end where listing one takes several seconds.
_FAMILIES = {
    Family("square", True): "monominoes dominoes trominoes tetrominoes pentominoes hexominoes "
    "heptominoes octominoes nonominoes",
    Family("square", False): "monocubes dicubes tricubes tetracubes pentacubes hexacubes "
    "heptacubes",
    Family("hex", True): "monohexes dihexes trihexes tetrahexes pentahexes hexahexes heptahexes "
    "octahexes",
    Family("triangle", True): "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds "
    "heptiamonds octiamonds enneiamonds deciamonds",
    Family("sphere", False): "monospheres dispheres trispheres tetraspheres pentaspheres",
}
_SIZES = {
    name: (family, size)
    for family, names in _FAMILIES.items()
    for size, name in enumerate(names.split(), 1)
}
SET_NAMES = (
    *_SIZES,
    *(ONE_SIDED + name for name, (family, _) in _SIZES.items() if family.is_flat),
    "soma",
)
_USUAL_LETTERS = {"hexominoes": "H", "pentacubes": "Q", "octominoes": "K"}


def grid_of_set(name: str) -> str:
    return "square" if name == "soma" else _SIZES[name.removeprefix(ONE_SIDED)][0].grid


@cache
def standard_set(name: str) -> Mapping[str, Shape]:
    """Pieces with no usual name are lettered, or if many are numbered after a letter: G1, G2."""
    if name == "soma":
        return SOMA
    grid = grid_named(grid_of_set(name))
    if name.startswith(ONE_SIDED):
        return _one_sided(standard_set(name.removeprefix(ONE_SIDED)), grid)
    family, size = _SIZES[name]
    named = _named(family, size)
    if len(named) > 1 and family.is_flat:
        return named
    turns = grid.flat_turns if family.is_flat else grid.rotations
    known = {_class_of(shape, grid, turns) for shape in named.values()}
    others = [
        shape for shape in _polyforms(size, grid, turns, family.is_flat) if shape not in known
    ]
    if not named and len(others) == 1:
        return {name.removesuffix("s").replace("hexe", "hex"): others[0]}
    if not named and len(others) <= len(ascii_uppercase):
        return dict(zip(ascii_uppercase, others, strict=False))
    letter = _USUAL_LETTERS.get(name, ascii_uppercase[size - 1])
    return named | {f"{letter}{number}": shape for number, shape in enumerate(others, 1)}


def _named(family: Family, size: int) -> dict[str, Shape]:
    if family.grid != "square" or size > len(PENTOMINOES["I"]):
        return {}
    if size < 4:
        return {name: STANDARD_PIECES[name] for name in (["I1"], ["I2"], ["I3", "L3"])[size - 1]}
    if size == 4:
        return TETROMINOES if family.is_flat else TETROMINOES | SOLID_TETRACUBES
    return PENTOMINOES


def _class_of(shape: Shape, grid: Grid, turns: Iterable[Turn]) -> Shape:
    images = (grid.turned(shape, turn) for turn in turns)
    return min(tuple(sorted(grid.at_origin(image))) for image in images if image)


def _polyforms(size: int, grid: Grid, turns: tuple[Turn, ...], is_flat: bool) -> list[Shape]:
    """Every connected shape of `size` cells, once for each class under `turns`."""

    def beside(shape: Shape) -> set[Cube]:
        touching = {near for cell in shape for near in grid.neighbours(cell)}
        return {cell for cell in touching.difference(shape) if not (is_flat and cell[2])}

    # A turn that keeps a shape on the grid may take its neighbours off, so those come last.
    whole = [turn for turn in turns if turn.divisor == 1]
    shapes: set[Shape] = {((0, 0, 0),)}
    for _ in range(size - 1):
        shapes = {
            _class_of((*shape, added), grid, whole) for shape in shapes for added in beside(shape)
        }
    return sorted({_class_of(shape, grid, turns) for shape in shapes})


def _one_sided(pieces: Mapping[str, Shape], grid: Grid) -> dict[str, Shape]:
    """Add to the pieces, under names in lower case, the mirror images that differ from them."""
    both, turns = dict(pieces), grid.flat_rotations
    for name, shape in pieces.items():
        image = tuple(grid.at_origin(grid.mirrored(shape)))
        if _class_of(image, grid, turns) != _class_of(shape, grid, turns):
            both[name.lower()] = image
    return both
