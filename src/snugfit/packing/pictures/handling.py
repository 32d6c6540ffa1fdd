"""The ways in which a player can hold a piece, and how to get from each to the next."""

from snugfit.geometry.cells import extent
from snugfit.geometry.grids.grid import Grid, Pose
from snugfit.geometry.turns import HALF_TURN, IDENTITY, Turn
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Piece, orientations, unzipped
from snugfit.pictures.sketch import Values, key_of


def ways_to_hold(puzzle: Packing, piece: Piece) -> list[Values]:
    """The ways to hold a piece: each has its `cells`, and the ways that a `turn` and `flip` give.

    A turn keeps the same side up. Flips go through all the sides that can be up in the target,
    and through all the piece's shapes.
    """
    grid, depth = puzzle.geometry, extent(puzzle.target)[2]
    every = orientations(piece, grid, puzzle.flip)
    may_flip = piece.turns_freely and puzzle.flip
    turn = {True: _least_clockwise(grid), "half": HALF_TURN, False: IDENTITY}[piece.rotate]
    cells = grid.lying_flat(piece.cells) if piece.turns_freely else piece.cells
    first = grid.pose(cells, piece.colours)
    sides: list[list[Pose]] = []  # each in the order of its turns
    for pose in [first, *sorted(every, key=_depth)]:
        if _depth(pose) <= depth and not any(pose in side for side in sides):
            sides.append(_turns_of(pose, turn, grid))
    sides = sides or [_turns_of(first, turn, grid)]
    poses = [pose for side in sides for pose in side]

    def flipped(pose: Pose, side: int) -> int | None:
        if not may_flip and len(piece.shapes) == 1:
            return None
        following, (cells, colours) = sides[(side + 1) % len(sides)], unzipped(pose)
        mirrored = grid.pose(grid.mirrored(cells), colours)
        return poses.index(mirrored if may_flip and mirrored in following else following[0])

    return [
        {
            "cells": {key_of(grid.spot_of(cell)): colour for cell, colour in pose},
            "turn": poses.index(side[(at + 1) % len(side)]),
            "flip": flipped(pose, number),
        }
        for number, side in enumerate(sides)
        for at, pose in enumerate(side)
    ]


def _turns_of(pose: Pose, turn: Turn, grid: Grid) -> list[Pose]:
    poses = [pose]
    while True:
        cells, colours = unzipped(poses[-1])
        turned = grid.pose(grid.turned(cells, turn), colours)
        if turned == pose:
            return poses
        poses.append(turned)


def _least_clockwise(grid: Grid) -> Turn:
    """The smaller a rotation, the larger the sum of its diagonal."""
    clockwise = [turn for turn in grid.flat_rotations if turn.rows[1][0] > 0]
    return max(clockwise, key=lambda turn: turn.rows[0][0] + turn.rows[1][1], default=IDENTITY)


def _depth(pose: Pose) -> int:
    return extent([cell for cell, _ in pose])[2]
