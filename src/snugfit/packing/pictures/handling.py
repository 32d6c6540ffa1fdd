"""The ways in which a player can hold a piece, and how to get from each to the next."""

from __future__ import annotations

from collections.abc import Sequence

from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.grid import Grid, Pose
from snugfit.geometry.turns import HALF_TURN, IDENTITY, Turn
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Piece, orientations
from snugfit.pictures.sketch import Values, key_of


def ways_to_hold(puzzle: Packing, piece: Piece) -> list[Values]:
    """Each has its `cells`, and the ways that it becomes by a `turn` and by a `flip`.

    A turn keeps the same side up. Flips go through all the sides that can be up in the target,
    and through all the piece's shapes.
    """
    grid, depth = puzzle.geometry, extent(puzzle.target)[2]
    every = orientations(piece, grid, puzzle.flip)
    may_flip = piece.turns_freely and puzzle.flip
    turn = {True: _least_clockwise(grid), "half": HALF_TURN, False: IDENTITY}[piece.rotate]
    first = grid.pose(
        grid.lying_flat(piece.cells) if piece.turns_freely else piece.cells, piece.colours
    )
    sides: list[list[Pose]] = []  # each in the order of its turns
    for pose in [first, *sorted(every, key=_depth)]:
        if _depth(pose) <= depth and not any(pose in side for side in sides):
            sides.append(_turns_of(pose, turn, grid))
    sides = sides or [_turns_of(first, turn, grid)]
    poses = [pose for side in sides for pose in side]

    def flipped(pose: Pose, side: int) -> Pose:
        following = sides[(side + 1) % len(sides)]
        mirrored = grid.pose(grid.mirrored(_cells(pose)), _colours(pose))
        return mirrored if may_flip and mirrored in following else following[0]

    return [
        {
            "cells": _keyed(pose, grid),
            "turn": poses.index(side[(at + 1) % len(side)]),
            "flip": poses.index(flipped(pose, number))
            if may_flip or len(piece.shapes) > 1
            else None,
        }
        for number, side in enumerate(sides)
        for at, pose in enumerate(side)
    ]


def _keyed(pose: Pose, grid: Grid) -> Values:
    return {key_of(grid.spot_of(cell)): colour for cell, colour in pose}


def _turns_of(pose: Pose, turn: Turn, grid: Grid) -> list[Pose]:
    poses = [pose]
    while True:
        turned = grid.pose(grid.turned(_cells(poses[-1]), turn), _colours(poses[-1]))
        if turned == pose:
            return poses
        poses.append(turned)


def _least_clockwise(grid: Grid) -> Turn:
    """The smaller a rotation, the larger the sum of its diagonal."""
    clockwise = [turn for turn in grid.flat_rotations if turn.rows[1][0] > 0]
    return max(clockwise, key=lambda turn: turn.rows[0][0] + turn.rows[1][1], default=IDENTITY)


def _cells(pose: Pose) -> list[Cube]:
    return [cell for cell, _ in pose]


def _colours(pose: Pose) -> Sequence[str]:
    return [colour for _, colour in pose]


def _depth(pose: Pose) -> int:
    return extent(_cells(pose))[2]
