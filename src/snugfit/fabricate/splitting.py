"""Cutting a piece of cubes into parts that print without supports, and snap together."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from manifold3d import Manifold

from snugfit.fabricate.bodies import body, exact, tidied, union
from snugfit.geometry.cells import Cube, patches
from snugfit.geometry.grids.square import GRID as CUBES

# A peg is square. These are its half width at each height, as shares of a cube's side.
_NECK, _BULGE, _TIP = (0.2, 0.24), (0.225, 0.32), (0.17, 0.42)
_PROFILE = (_NECK[0], -0.01), _NECK, _BULGE, _TIP  # it starts just within the part
_SLOT = 0.12  # its width. It lets the peg's halves bend in, to pass the socket's neck.
_MOST_PLAY = 0.012  # round a peg. It must be less than the bulge stands out.


def split_solids(cells: Sequence[Cube], inset: float, bevel: float) -> list[Any]:
    """The parts as they stack, with z up. Each has pegs on top and sockets beneath."""
    poses = sorted(CUBES.poses(cells, CUBES.rotations))
    parts = min((_parts([cell for cell, _ in pose]) for pose in poses), key=len)
    owners = {cell: number for number, part in enumerate(parts) for cell in part}
    joints: dict[tuple[int, int], list[Cube]] = {}  # by lower and upper part: the upper's cubes
    for (x, y, z), upper in sorted(owners.items()):
        if (lower := owners.get((x, y, z - 1), upper)) != upper:
            joints.setdefault((lower, upper), []).append((x, y, z))
    inset = exact(inset)
    solids = [body(part, CUBES, inset, bevel) for part in parts]
    pad, peg, socket = _pad(inset, bevel), _peg(1 - 2 * inset), _socket(1 - 2 * inset, inset)
    for (lower, upper), cubes in joints.items():
        spots = [(x + 0.5, y + 0.5, z + inset) for x, y, z in cubes]
        ends = sorted({spots[0], spots[-1]})  # more pegs would be too hard to press home
        solids[lower] += union([*map(pad.translate, spots), *map(peg.translate, ends)])
        solids[upper] -= union(map(socket.translate, ends))
    return list(map(tidied, solids))


def _parts(cells: list[Cube]) -> list[list[Cube]]:
    """Cut across beneath each layer that has a cube with nothing under it."""
    whole = set(cells)
    floors = sorted({z for x, y, z in cells if (x, y, z - 1) not in whole})
    ceilings = [*floors[1:], max(z for _, _, z in cells) + 1]
    slabs = ([c for c in cells if a <= c[2] < b] for a, b in zip(floors, ceilings, strict=True))
    return [part for slab in slabs for part in patches(slab)]


def _pad(inset: float, bevel: float) -> Any:
    """This fills the gap that is left between parts, so that the piece keeps its length."""
    half = 0.5 - inset - bevel
    return Manifold.hull_points(list(_squares([(half, -2 * inset - bevel - 0.01), (half, 0)])))


def _peg(scale: float) -> Any:
    slot = Manifold.cube([_SLOT * scale, 1, 1]).translate([-_SLOT * scale / 2, -0.5, 0])
    half = exact(_NECK[0] * scale)
    flats = Manifold.cube([1, 2 * half, 2]).translate([-0.5, -half, -1])  # where it cannot bend
    return (_column(_PROFILE, scale) ^ flats) - slot


def _socket(scale: float, inset: float) -> Any:
    """Its roof is pointed, so that it needs no support."""
    play = min(inset, _MOST_PLAY)
    walls = [(half + play, z) for half, z in _PROFILE]
    return _column([*walls, (0, _TIP[1] + 1.2 * walls[-1][0])], scale)


def _column(profile: Sequence[tuple[float, float]], scale: float) -> Any:
    rings = [(exact(half * scale), exact(z * scale)) for half, z in profile]
    return union(Manifold.hull_points(list(_squares(each))) for each in (rings[:2], rings[1:]))


def _squares(rings: list[tuple[float, float]]) -> Iterator[tuple[float, float, float]]:
    return ((x * half, y * half, z) for (half, z), x, y in product(rings, (-1, 1), (-1, 1)))
