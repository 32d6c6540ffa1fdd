"""A solution for the page: its pieces on their spots, and any moves that put it together."""

from collections.abc import Sequence
from operator import mul

from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.quarter_turns import Transform
from snugfit.interlock.assemble import shell_of, with_container
from snugfit.interlock.instructions import turns_needed, words_for
from snugfit.interlock.moves import AnyMove, stages
from snugfit.packing.labels import labels, labels_of_bodies, paints
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.pictures.colours import FAINT
from snugfit.pictures.sketch import Values, key_of
from snugfit.text.wording import listed, plural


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
            "turn": _turn_of(stage.move),
        }
        for stage in stages(solution.moves, len(bodies))
    ]
    headline, meaning = f"Level {solution.level}", _meaning_of(str(solution.level))
    if solution.turns is not None:
        meaning += f" {turns_needed(solution.turns)}"
    return {"bodies": bodies, "steps": steps, "headline": headline, "meaning": meaning}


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


def _meaning_of(level: str) -> str:
    first, *later = map(int, level.split("."))
    if not first:
        return "There is nothing to take apart."
    words = f"To take it apart, the first piece or group comes free in {plural(first, 'move')}"
    if not later:
        return f"{words}, and the rest simply slide out."
    return f"{words}, and later ones in {listed(list(map(str, later)))} more."


def _turn_of(move: AnyMove) -> Values | None:
    if not move.turn:
        return None
    axis, through, quarters = move.turn
    line = [int(each == axis) for each in range(3)]
    return {"parts": move.pieces, "axis": line, "through": through, "quarters": quarters}


def _in_space(transforms: dict[int, Transform], grid: Grid) -> dict[int, list[float]]:
    """Each as the rows of a 3x4 matrix. A transform turns about the first cell's centre."""
    origin, matrices = grid.centre((0, 0, 0)), {}
    for body, (turn, shift) in transforms.items():
        rows = zip(turn.rows, grid.centre(shift), strict=True)
        matrices[body] = [n for row, end in rows for n in (*row, end - sum(map(mul, row, origin)))]
    return matrices
