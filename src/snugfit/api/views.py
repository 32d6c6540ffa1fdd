"""What a front end may know of the kinds, and how to show any puzzle or solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Marked
from snugfit.core.solution import Solution
from snugfit.kinds.generation import GRADES
from snugfit.kinds.registry import all_kinds, kind_named, kind_of
from snugfit.kinds.table import title_of
from snugfit.pictures.picture import Picture
from snugfit.pictures.sketch import Sketcher
from snugfit.text.styled import Row

__all__ = [
    "GRADES",
    "all_kinds",
    "bundled",
    "kind_named",
    "kind_of",
    "picture_of",
    "sketcher_of",
    "text_rows",
    "title_of",
]


def picture_of(document: Puzzle[Any] | Solution, marked: Marked = ()) -> Picture:
    return kind_of(document).picture_of(document, marked)


def sketcher_of(document: Puzzle[Any] | Solution) -> Sketcher:
    return kind_of(document).sketcher()


def text_rows(solution: Solution, marked: Marked = ()) -> list[Row]:
    return kind_of(solution).rows(solution, marked)


def bundled(puzzles: Sequence[Puzzle[Any]], format: str) -> bytes:
    """Several problems from one file, in one file again."""
    bundle = kind_of(puzzles[0]).bundle
    content = bundle(puzzles, format) if bundle else None
    if content is None:
        raise InputError(f"a {format} file holds only one of its problems; choose with --problem")
    return content
