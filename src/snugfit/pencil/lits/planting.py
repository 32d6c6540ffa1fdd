"""Planting tetrominoes, from which a LITS board's regions are grown."""

from functools import cache, partial

from snugfit.geometry.cells import Square, is_one_patch, neighbours
from snugfit.pencil.lits.board import poses_of
from snugfit.pencil.lits.model import LETTERS, Lits
from snugfit.pencil.lits.reasoner import LitsReasoner
from snugfit.pencil.lits.tutor.rules import LitsOpenCells
from snugfit.pencil.regions.planting import Ground, Letters, Planter

_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def plant(ground: Ground) -> bool:
    """Add tetrominoes, spreading from the shading until none fits."""
    shading, free, random = ground.shading, ground.free, ground.random
    frontier = [cell for cell in sorted(free) if any(near in shading for near in neighbours(cell))]
    if free and not shading:
        frontier = [random.choice(sorted(free))]
    while frontier:
        start = frontier.pop(random.randrange(len(frontier)))
        if start not in free:
            continue
        tries = _tetrominoes_at(start, free)
        for letter, piece in random.sample(tries, len(tries)):
            if ground.shade(piece, letter, partial(_fits, shading, letter)):
                ground.enclose(piece)
                frontier += [near for cell in piece for near in neighbours(cell) if near in free]
                break
    return bool(shading) and is_one_patch(shading)


def could_shade(solution: Letters, region: set[Square], gained: Square) -> bool:
    others = {cell: letter for cell, letter in solution.items() if cell not in region}
    return any(
        _fits(others, letter, piece) and is_one_patch([*others, *piece])
        for letter, piece in _tetrominoes_at(gained, {*region, gained})
    )


def _tetrominoes_at(cell: Square, room: set[Square]) -> list[tuple[str, list[Square]]]:
    return [(letter, piece) for letter, piece in _all_at(cell) if room.issuperset(piece)]


@cache
def _all_at(cell: Square) -> list[tuple[str, list[Square]]]:
    x, y = cell
    poses = ((letter, pose) for letter in LETTERS for pose in poses_of(letter))
    return [
        (letter, [(x + i - a, y + j - b) for i, j in pose])
        for letter, pose in poses
        for a, b in pose
    ]


def _fits(shading: Letters, letter: str, piece: list[Square]) -> bool:
    if any(shading.get(near) == letter for cell in piece for near in neighbours(cell)):
        return False
    blocks = ([(x + i, y), (x, y + j), (x + i, y + j)] for x, y in piece for i, j in _DIAGONALS)
    return not any(all(cell in shading or cell in piece for cell in block) for block in blocks)


PLANTER = Planter(Lits, plant, could_shade, LitsOpenCells, LitsReasoner)
