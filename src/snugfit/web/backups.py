"""Checking a file of someone's saved work before the page draws any of it."""

import math
import re
from typing import Any

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.grids import grid_named
from snugfit.kinds.registry import kind_named
from snugfit.packing import limits
from snugfit.pencil.hooks.model import LARGEST_SIZE
from snugfit.pictures.sketch import Values
from snugfit.text.values import integer, sequence
from snugfit.web.forms import SKETCHES, WORKS, require_form
from snugfit.web.job_request import JobRequest

# A frame counts spots, and some grids have many to a cell.
_MOST_SPOTS = 8 * limits.TARGET_CELLS
_FURTHEST_CLUE = 200  # from the corner of a Hooks grid
_PROBLEM = {
    "kind?": str,
    "error?": str,
    "title": str,
    "isNamed": bool,
    "work": dict,
    "source?": {"text": int, "problem": int},
    "toy?": {"name": str, "title": str, "asks": str, "date?": str},
    "designs": [{"text": str, "headline": str}],
}
_PUZZLE = {"texts": [str], "problems": [_PROBLEM], "chosen": int, "mode": str}


def check_backup(request: JobRequest) -> Values:
    """Give each of the `puzzles` its fault, or None, so that one cannot spoil the others."""
    puzzles = sequence(request.values.get("puzzles"), "the puzzles")
    return {"status": "checked", "faults": list(map(_fault_of, puzzles))}


def _fault_of(puzzle: Any) -> str | None:
    try:
        require_form(puzzle, _PUZZLE, "puzzle")
        integer(puzzle["chosen"], "the chosen problem", 0, len(puzzle["problems"]) - 1)
        for problem in puzzle["problems"]:
            if "source" in problem:
                integer(problem["source"]["text"], "a text's number", 0, len(puzzle["texts"]) - 1)
            if "kind" in problem:
                _require_drawable(problem["kind"], problem.get("sketch"), problem["work"])
    except InputError as error:
        return str(error)
    return None


def _require_drawable(name: str, sketch: Any, work: Values) -> None:
    """A sketch need not be a puzzle yet, but the page takes its frame on trust."""
    kind = kind_named(name)
    if kind.name != name:
        raise InputError(f"{quoted(name)} is not how the page names a kind")
    require_form(sketch, SKETCHES[name], "sketch")
    require_form(work, WORKS[name], "work")
    if name == "packing":
        _require_frame(sketch)
    elif name == "lits":
        if len({len(row) for row in sketch["rows"]}) != 1:
            raise InputError("the board's rows must be equally long")
    elif name == "hooks":
        _require_square(sketch)
    elif name == "icosoku":
        kind.sketcher().work_text(kind.sketcher().puzzle_of(sketch), work)


def _require_frame(sketch: Values) -> None:
    grid_named(sketch["grid"])
    require_form(sequence(sketch.get("low"), "sketch.low", 3), [int], "sketch.low")
    size = [integer(n, "a side", 1) for n in sequence(sketch.get("size"), "sketch.size", 3)]
    integer(math.prod(size), "the frame's size", 1, _MOST_SPOTS)
    if not all(re.fullmatch("(#[0-9a-fA-F]{6})?", piece["paint"]) for piece in sketch["pieces"]):
        raise InputError("paint is written like '#ffb703'")


def _require_square(sketch: Values) -> None:
    size = integer(sketch["size"], "size", 1, LARGEST_SIZE)
    if any([len(row) for row in rows] != [size] * size for rows in sketch["regions"]):
        raise InputError("the regions must cover the grid")
    for clue in sketch["clues"]:
        for n in clue["spot"]:
            integer(n, "a clue's place", -_FURTHEST_CLUE, _FURTHEST_CLUE)
