"""Planting dominoes, and pairing their cells in regions, from which a board is grown."""

from functools import partial

from snugfit.geometry.cells import Square, neighbours
from snugfit.pencil.norinori.model import Norinori
from snugfit.pencil.regions.planting import Ground, Letters, Planter
from snugfit.pencil.shading.deducing import OpenCells
from snugfit.pencil.shading.reasoner import ShadingReasoner

_MOST_CROSSED = 8  # cells. Among more, crossing borders at random would leave some with no mate.
_CROSSING_SHARE = 0.7


def plant(ground: Ground) -> bool:
    shading, random = ground.shading, ground.random
    for cell in list(shading):
        if not _shaded_beside(ground, cell) and not _add_partner(ground, cell):
            return False
    for cell in random.sample(sorted(ground.free), len(ground.free)):
        for near in random.sample(neighbours(cell), 4):
            ground.shade([cell, near], "#", partial(_touches, ground, 0))
    waiting = sorted(ground.free.intersection(shading))
    crossing = _CROSSING_SHARE if len(waiting) <= _MOST_CROSSED else 0
    random.shuffle(waiting)
    # One whose partner is in a region already has fewer mates to choose from.
    waiting.sort(key=lambda cell: _shaded_beside(ground, cell)[0] in ground.free)
    for cell in waiting:
        if cell in ground.free:
            (partner,) = _shaded_beside(ground, cell)
            whole = [cell, partner] if partner in ground.free else []
            crosses = not whole or random.random() < crossing
            region = (crosses and _path_to_another(ground, cell, partner)) or whole
            if not region or not ground.enclose(region):
                return False
    return True


def could_shade(solution: Letters, region: set[Square], gained: Square) -> bool:
    others = solution.keys() - region
    affected = {near for cell in (*region, gained) for near in (cell, *neighbours(cell))}
    shadings = (others | {gained, second} for second in region)
    return any(
        all(len(shading.intersection(neighbours(cell))) == 1 for cell in affected & shading)
        for shading in shadings
    )


def _shaded_beside(ground: Ground, cell: Square) -> list[Square]:
    return [near for near in neighbours(cell) if near in ground.shading]


def _touches(ground: Ground, wanted: int, cells: list[Square]) -> bool:
    return sum(len(_shaded_beside(ground, cell)) for cell in cells) == wanted


def _add_partner(ground: Ground, cell: Square) -> bool:
    choices = ground.random.sample(neighbours(cell), 4)
    return any(ground.shade([near], "#", partial(_touches, ground, 1)) for near in choices)


def _path_to_another(ground: Ground, start: Square, partner: Square) -> list[Square]:
    """A shortest path over free cells to a shaded cell of another domino, or none."""
    paths, seen = [[start]], {start, partner}
    for path in paths:
        for near in ground.random.sample(neighbours(path[-1]), 4):
            if near in ground.free and near not in seen:
                if near in ground.shading:
                    return [*path, near]
                seen.add(near)
                paths.append([*path, near])
    return []


PLANTER = Planter(Norinori, plant, could_shade, OpenCells, ShadingReasoner, stirs_per_cell=0.6)
