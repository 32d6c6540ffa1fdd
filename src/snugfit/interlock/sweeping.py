"""Whether a quarter turn can be made, found by turning each square a little at a time."""

import math
from collections.abc import Iterable, Sequence

Cube = tuple[int, int, int]

_PLAY = 0.02  # of a cube's side, between two pieces
_LONGEST_STEP = 0.005  # that a corner goes between two tests for overlap
_DIAGONAL = math.sqrt(2)  # squares whose centres are further apart cannot meet


def turned(cells: Iterable[Cube], axis: int, through: Sequence[float], quarters: int) -> list[Cube]:
    first, second = (axis + 1) % 3, (axis + 2) % 3
    images = []
    for cell in cells:
        a, b = cell[first] + 0.5 - through[first], cell[second] + 0.5 - through[second]
        image = list(cell)
        image[first] = math.floor(through[first] - quarters * b)
        image[second] = math.floor(through[second] + quarters * a)
        images.append((image[0], image[1], image[2]))
    return images


def collides(
    moving: Sequence[Cube],
    still: Sequence[Cube],
    axis: int,
    through: Sequence[float],
    quarters: int,
) -> bool:
    """Whether a moving cube hits a still one. It can meet only those of its own layer."""
    first, second = (axis + 1) % 3, (axis + 2) % 3

    def centre(cell: Cube) -> complex:
        """Measure from the pivot, mirroring if need be so that the turn is a positive one."""
        a, b = cell[first] + 0.5 - through[first], cell[second] + 0.5 - through[second]
        return complex(a, quarters * b)

    layers: dict[int, list[complex]] = {}
    for cell in still:
        layers.setdefault(cell[axis], []).append(centre(cell))
    return any(
        _hits_any(centre(cell), layers[cell[axis]]) for cell in moving if cell[axis] in layers
    )


def _hits_any(centre: complex, others: list[complex]) -> bool:
    """Whether a square hits any of the others in a positive quarter turn about the origin."""
    import numpy as np

    # It can touch another only on nearly the same circle, and within `window` of the same angle.
    radius, centres = abs(centre), np.array(others)
    centres = centres[abs(abs(centres) - radius) < _DIAGONAL]
    window = math.asin(_DIAGONAL / radius) if radius > _DIAGONAL else math.inf
    bearings = np.angle(centres * centre.conjugate())
    starts, ends = np.maximum(bearings - window, 0), np.minimum(bearings + window, math.pi / 2)
    is_near = starts <= ends
    if not is_near.any():
        return False
    steps = math.ceil((ends - starts).max() * (radius + _DIAGONAL / 2) / _LONGEST_STEP)
    spins = np.exp(1j * np.linspace(starts[is_near], ends[is_near], steps + 1))

    # Two squares overlap unless there is a gap between them along a side of one or the other.
    reach = (1 - _PLAY) / 2 * (1 + abs(spins.real) + abs(spins.imag))
    apart = spins * centre - centres[is_near]
    offsets = np.array([apart, apart * spins.conjugate()])  # along the sides of each
    return bool((np.maximum(abs(offsets.real), abs(offsets.imag)) <= reach).all(axis=0).any())
