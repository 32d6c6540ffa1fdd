"""Dissections to begin annealing from."""

from collections import deque
from random import Random

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube, neighbours, patches
from snugfit.kernels.carving.block import VOID, Block, Owners

_TRIES = 50


def fresh_start(block: Block, random: Random) -> Owners | None:
    """None, if the blanks were laid out for another opening and do not suit this one."""
    if block.blanks:
        return joined(block, random) or joined(block, Random(0))  # which chose the layout
    return chipped(block, sum(block.voids) // 2, random)


def chipped(block: Block, voids: int, random: Random) -> Owners:
    """Start with one large piece, and single cubes chipped off its outside for the others.

    A random dissection of a large shape is nearly always locked, and nothing leads out of that.
    This one comes apart, and can keep doing so as the chips grow. A large piece would be trapped by
    a frame or a container, so then every piece is a chip, and the rest is part of that at first.
    """
    whole = set(block.free)
    owners: dict[Cube, int] = {}
    rest = block.pieces + len(block.fixed) - 1 if block.fixed else 0
    for owner in [VOID] * voids + [piece for piece in range(block.pieces) if piece != rest]:
        choices = sorted(whole & block.hidden if owner == VOID else whole)
        random.shuffle(choices)
        if owner != VOID:
            # If an opening shows too few cells, the next best are those behind a chip.
            behind = {n for cell, own in owners.items() if own != VOID for n in neighbours(cell)}
            choices.sort(key=lambda cell: (cell in block.hidden) * (2 - (cell in behind)))
        cell = next((each for each in choices if _can_spare(whole, each)), None)
        if cell is None:
            raise InputError("the voids leave too little to cut connected pieces from: try fewer")
        whole.remove(cell)
        owners[cell] = owner
    return tuple(owners.get(cell, rest) for cell in block.free)


def _can_spare(whole: set[Cube], cell: Cube) -> bool:
    is_tip = len(whole.intersection(neighbours(cell))) == 1
    return is_tip or len(patches(whole - {cell})) == 1


def joined(block: Block, random: Random) -> Owners | None:
    """Cut each blank down to a thin piece, as those come apart. None, if no way is found."""
    tries = (_thin_pieces(block, random) for _ in range(_TRIES))
    owners = next(filter(None, tries), None)
    return tuple(owners.get(cell, VOID) for cell in block.free) if owners else None


def _thin_pieces(block: Block, random: Random) -> dict[Cube, int] | None:
    owners = {cell: piece for piece, blank in enumerate(block.blanks) for cell in blank.kept}
    for cell in block.free:
        takers = [piece for piece, blank in enumerate(block.blanks) if cell in blank.optional]
        if cell not in owners and cell not in block.hidden:
            if not takers:
                return None
            owners[cell] = random.choice(takers)
    for piece in random.sample(range(block.pieces), block.pieces):
        while len(parts := patches(sorted(c for c, own in owners.items() if own == piece))) > 1:
            spare = {cell for cell in block.blanks[piece].optional if cell not in owners}
            if not (path := _bridge(parts, spare, random)):
                return None
            owners |= dict.fromkeys(path, piece)
    return owners


def _bridge(parts: list[list[Cube]], spare: set[Cube], random: Random) -> list[Cube]:
    """A shortest path of spare cells from the first part to another."""
    others = {cell for part in parts[1:] for cell in part}
    paths: deque[list[Cube]] = deque([cell] for cell in random.sample(parts[0], len(parts[0])))
    while paths:
        path = paths.popleft()
        for near in random.sample(neighbours(path[-1]), 6):
            if near in others:
                return path[1:]
            if near in spare:
                spare.remove(near)
                paths.append([*path, near])
    return []
