"""A solution for the page: its pieces on their spots, and any moves that put it together."""

from __future__ import annotations

from collections.abc import Sequence

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid, Vector
from snugfit.kinds.packing.assembly.assemble import with_container
from snugfit.kinds.packing.assembly.instructions import words_for
from snugfit.kinds.packing.assembly.moves import stages
from snugfit.kinds.packing.labels import labels, labels_of_bodies, paints
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.pieces import Placement
from snugfit.kinds.packing.views.step_pictures import shell_of
from snugfit.pictures.colours import FAINT
from snugfit.pictures.sketch import Values, key_of


def scene_of(solution: PackingSolution) -> Values:
    puzzle, grid = solution.puzzle, solution.puzzle.geometry
    bodies = bodies_of(puzzle, solution.pieces)
    if solution.moves is None:
        return {"bodies": bodies, "steps": []}
    if (shell := shell_of(with_container(puzzle, solution.pieces))) is not None:
        bodies[shell]["isGlass"] = True
    names = labels_of_bodies(solution)
    steps = [
        {
            "words": words_for(stage, names, grid),
            "before": _in_space(stage.before, grid),
            "after": _in_space(stage.after, grid),
        }
        for stage in stages(solution.moves, len(bodies))
    ]
    meaning = "the moves to each split, in taking it apart"
    return {
        "bodies": bodies,
        "steps": steps,
        "headline": f"Level {solution.level}",
        "meaning": meaning,
    }


def bodies_of(puzzle: Packing, placements: Sequence[Placement]) -> list[Values]:
    """The pieces, and then any container."""
    letters = [*labels(puzzle.pieces, placements), ""]
    colours = [*paints(puzzle, placements), FAINT]
    return [
        {
            "name": name,
            "label": letters[index],
            "colour": colours[index],
            "keys": [key_of(puzzle.geometry.spot_of(cell)) for cell in cells],
            "isGlass": index == len(placements),
        }
        for index, (name, cells) in enumerate(with_container(puzzle, placements))
    ]


def _in_space(offsets: dict[int, Cube], grid: Grid) -> dict[int, Vector]:
    i, j, k = grid.centre((0, 0, 0))
    ends = {body: grid.centre(offset) for body, offset in offsets.items()}
    return {body: (x - i, y - j, z - k) for body, (x, y, z) in ends.items()}
