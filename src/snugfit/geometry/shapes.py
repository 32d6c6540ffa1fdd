"""The standard pieces and sets of pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from snugfit.geometry.cells import Cube, at_origin, neighbours
from snugfit.geometry.turns import FLAT_ROTATIONS, FLAT_TURNS, MIRROR, ROTATIONS, Turn, poses

Shape = tuple[Cube, ...]


def _drawn(**pictures: str) -> dict[str, Shape]:
    """Shapes from pictures, with `/` between rows and a space between layers."""
    return {
        name: tuple(
            (x, y, z)
            for z, layer in enumerate(picture.split())
            for y, row in enumerate(layer.split("/"))
            for x, mark in enumerate(row)
            if mark == "#"
        )
        for name, picture in pictures.items()
    }


TETROMINOES = _drawn(I="####", L="###/#..", O="##/##", S=".##/##.", T="###/.#.")
PENTOMINOES = _drawn(
    F=".##/##./.#.",
    I="#####",
    L="####/#...",
    N="###./..##",
    P="###/##.",
    T="###/.#./.#.",
    U="#.#/###",
    V="#../#../###",
    W="#../##./.##",
    X=".#./###/.#.",
    Y="####/.#..",
    Z="##./.#./.##",
)
_SOLID_TETRACUBES = _drawn(A="##/#. .#/..", B="##/#. ../#.", P="##/#. #./..")

# A bare letter is always the pentomino; other sizes carry theirs.
STANDARD_PIECES = {
    **PENTOMINOES,
    **{f"{letter}5": shape for letter, shape in PENTOMINOES.items()},
    **{f"{letter}4": shape for letter, shape in (TETROMINOES | _SOLID_TETRACUBES).items()},
    **_drawn(I1="#", I2="##", I3="###", L3="##/#.", V3="##/#.", Z4="##./.##", J4="###/..#"),
}


def _class_of(shape: Shape, turns: Iterable[Turn]) -> Shape:
    return tuple(cell for cell, _ in poses(shape, turns)[0])


def _polyforms(size: int, turns: tuple[Turn, ...], flat: bool) -> list[Shape]:
    """Every connected shape of `size` cells, once for each class under `turns`."""
    shapes: set[Shape] = {((0, 0, 0),)}
    for _ in range(size - 1):
        shapes = {
            _class_of((*shape, added), turns)
            for shape in shapes
            for added in {near for cell in shape for near in neighbours(cell)} - set(shape)
            if not (flat and added[2])
        }
    return sorted(shapes)


def _one_sided(pieces: Mapping[str, Shape]) -> dict[str, Shape]:
    """The pieces, and in lower case the mirror image of each that differs from its own."""
    mirrored = {name: tuple(at_origin(MIRROR.apply(shape))) for name, shape in pieces.items()}
    return dict(pieces) | {
        name.lower(): image
        for name, image in mirrored.items()
        if _class_of(image, FLAT_ROTATIONS) != _class_of(pieces[name], FLAT_ROTATIONS)
    }


def _hexominoes() -> dict[str, Shape]:
    return {f"H{n}": shape for n, shape in enumerate(_polyforms(6, FLAT_TURNS, flat=True), 1)}


def _pentacubes() -> dict[str, Shape]:
    flat = {_class_of(shape, ROTATIONS) for shape in PENTOMINOES.values()}
    solid = [shape for shape in _polyforms(5, ROTATIONS, flat=False) if shape not in flat]
    return PENTOMINOES | {f"Q{n}": shape for n, shape in enumerate(solid, 1)}


def _soma() -> dict[str, Shape]:
    flat = {"V": "V3", "L": "L4", "T": "T4", "Z": "Z4"}
    return {name: STANDARD_PIECES[piece] for name, piece in flat.items()} | _SOLID_TETRACUBES


_SETS: dict[str, Callable[[], Mapping[str, Shape]]] = {
    "tetrominoes": lambda: TETROMINOES,
    "pentominoes": lambda: PENTOMINOES,
    "hexominoes": _hexominoes,
    "one-sided-tetrominoes": lambda: _one_sided(TETROMINOES),
    "one-sided-pentominoes": lambda: _one_sided(PENTOMINOES),
    "one-sided-hexominoes": lambda: _one_sided(_hexominoes()),
    "tetracubes": lambda: TETROMINOES | _SOLID_TETRACUBES,
    "pentacubes": _pentacubes,
    "soma": _soma,
}
SET_NAMES = tuple(_SETS)


@cache
def standard_set(name: str) -> Mapping[str, Shape]:
    return _SETS[name]()
