"""A container as solids: a box with thin walls, and a lid if its opening leaves part of a side."""

from typing import Any

import numpy as np
from manifold3d import Manifold

from snugfit.fabricate.bodies import exact, tidied, union
from snugfit.geometry.cells import box, extent, low_corner, shifted
from snugfit.interlock.containers import SIDES
from snugfit.packing.model import Packing

_HAIR = 2**-10  # of a unit: a cut this far from a face leaves no film of it behind


def container_solids(puzzle: Packing, inset: float, wall: float) -> dict[str, Any]:
    """Make the container and any lid, by name, where they stand round the target, in units.

    They lie within the container's cubes, so whatever slides past those slides past them.
    """
    inset, wall = exact(inset), exact(wall)
    corner, size = np.array(low_corner(puzzle.target)), np.array(extent(puzzle.target))
    inside = np.array([corner - inset, corner + size + inset])
    around = shifted(box(tuple((size + 2).tolist())), tuple((corner - 1).tolist()))
    free = np.array([cell for cell in around if cell not in puzzle.container])
    room = union(_block([cell - inset, cell + 1 + inset]) for cell in free)
    whole = _block(_wider(inside, wall)) - room
    if (side := _lid_side(puzzle)) is None:
        return {"container": tidied(whole)}
    play = exact(min(inset, wall / 8))
    lid = whole ^ _cap(inside, side, wall, play, _HAIR)
    rest = whole - _cap(inside, side, wall, -play, -_HAIR)
    base, *loose = sorted(rest.decompose(), key=lambda solid: -solid.volume())
    if loose:  # these hang from the lid
        lid = union([lid, *(_hanging(each, whole, side) for each in loose)])
    return {"container": tidied(base), "lid": tidied(lid)}


def _lid_side(puzzle: Packing) -> str | None:
    """The lid is the first side that is partly open. Any others keep their openings as windows."""
    size = extent(puzzle.target)
    for side, (axis, _) in SIDES.items():
        if 0 < len(puzzle.opening.get(side, ())) < size[axis - 1] * size[axis - 2]:
            return side
    return None


def _cap(inside: Any, side: str, wall: float, play: float, lift: float) -> Any:
    """The space of a side, and of a skirt that grips the outer half of the walls next to it."""
    axis, is_far = SIDES[side]
    near, outwards = int(is_far), 1 if is_far else -1
    cap, tongue = _wider(inside, 2), _wider(inside, wall / 2 + play)
    cap[1 - near, axis] = inside[near, axis] - outwards * (wall / 2 - lift)
    tongue[near, axis] = inside[near, axis] + outwards * lift
    return _block(cap) - _block(tongue)


def _hanging(solid: Any, whole: Any, side: str) -> Any:
    """Give a solid back the sliver that was cut from between it and the lid."""
    axis, is_far = SIDES[side]
    step = np.eye(3)[axis] * (4 * _HAIR if is_far else -4 * _HAIR)
    return solid + (solid.translate(step.tolist()) ^ whole)


def _wider(bounds: Any, by: float) -> Any:
    return bounds + np.array([[-by], [by]])


def _block(bounds: Any) -> Any:
    low, high = bounds
    return Manifold.cube((high - low).tolist()).translate(low.tolist())
