"""Whether a format can hold a packing's solutions, which is known before any are found."""

from collections.abc import Mapping, Sequence
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.search import without_warnings
from snugfit.fabricate.pieces import require_makeable
from snugfit.kinds.writing import files_of
from snugfit.packing.formats.burrtools.write import require_storable
from snugfit.packing.model import Packing, PackingSolution

_PARTS = ("stl", "3mf", "glb", "laser")


def require_fit(puzzles: Sequence[Packing], format: str, settings: Mapping[str, Any]) -> None:
    if format == "xmpuzzle":
        require_storable(puzzles)
    elif format == "npy":
        if len({PackingSolution(each, ()).to_array().shape for each in puzzles}) > 1:
            raise InputError("an npy file holds solutions of one size, and these differ; use jsonl")
    elif format in _PARTS:
        for puzzle in puzzles:
            require_makeable(puzzle, format)
            if "bed" in settings:
                _try_on_bed(puzzle, format, settings)


def _try_on_bed(puzzle: Packing, format: str, settings: Mapping[str, Any]) -> None:
    """Lay out the parts that every solution has. Which plates there are may depend on the rest."""
    needed = [piece.with_count(piece.least, piece.least) for piece in puzzle.pieces if piece.least]
    if needed:
        plate = settings.get("plate") if tuple(needed) == puzzle.pieces else None
        least = puzzle.changed(pieces=needed, placed=())
        with without_warnings():
            files_of(least, format, {**settings, "plate": plate})
