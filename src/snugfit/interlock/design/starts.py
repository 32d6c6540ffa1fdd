"""Cuttings to begin annealing from."""

from __future__ import annotations

from random import Random

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube, neighbours, patches
from snugfit.kernels.carving.engine import VOID, Block, Owners


def chipped(block: Block, voids: int, random: Random) -> Owners:
    """One large piece, with single cubes chipped off its outside for the others.

    A random cutting of a large shape is nearly always locked, and nothing leads out of that. This
    one comes apart, and can keep doing so as the chips grow. A large piece would be trapped by a
    frame or a container, so then every piece is a chip, and the rest is part of that at first.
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
