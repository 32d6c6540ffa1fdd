"""Solve, count, check, generate and draw piece-placement puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from snugfit.core.version import VERSION

if TYPE_CHECKING:
    from snugfit.core.errors import InputError, NoDesign, SnugfitError, Stopped
    from snugfit.cover.covers import covers
    from snugfit.icosoku.model import IcoSoku
    from snugfit.kinds.puzzle import Puzzle
    from snugfit.kinds.solution import Solution
    from snugfit.packing.model import Packing
    from snugfit.packing.piece_lists import piece_set
    from snugfit.packing.pieces import Piece
    from snugfit.pencil.battleship.model import Battleship
    from snugfit.pencil.hooks.model import Hooks
    from snugfit.pencil.lits.model import Lits
    from snugfit.pencil.norinori.model import Norinori
    from snugfit.pencil.statuepark.model import StatuePark
    from snugfit.questions.booklet import booklet
    from snugfit.questions.designing import design
    from snugfit.questions.generating import generate
    from snugfit.questions.loading import census, load, load_all, loads
    from snugfit.questions.optimising import smallest
    from snugfit.questions.sequences import sequence

__version__ = VERSION
__all__ = [
    "Battleship",
    "Hooks",
    "IcoSoku",
    "InputError",
    "Lits",
    "NoDesign",
    "Norinori",
    "Packing",
    "Piece",
    "Puzzle",
    "SnugfitError",
    "Solution",
    "StatuePark",
    "Stopped",
    "booklet",
    "census",
    "covers",
    "design",
    "generate",
    "load",
    "load_all",
    "loads",
    "piece_set",
    "sequence",
    "smallest",
]

# Each name is imported on first use, so that a program pays only for the kinds that it touches.
_HOMES = {
    "Battleship": "pencil.battleship.model",
    "Hooks": "pencil.hooks.model",
    "IcoSoku": "icosoku.model",
    "InputError": "core.errors",
    "Lits": "pencil.lits.model",
    "Norinori": "pencil.norinori.model",
    "Packing": "packing.model",
    "Piece": "packing.pieces",
    "Puzzle": "kinds.puzzle",
    "SnugfitError": "core.errors",
    "Solution": "kinds.solution",
    "StatuePark": "pencil.statuepark.model",
    "Stopped": "core.errors",
    "NoDesign": "core.errors",
    "booklet": "questions.booklet",
    "census": "questions.loading",
    "covers": "cover.covers",
    "design": "questions.designing",
    "sequence": "questions.sequences",
    "generate": "questions.generating",
    "load": "questions.loading",
    "load_all": "questions.loading",
    "loads": "questions.loading",
    "piece_set": "packing.piece_lists",
    "smallest": "questions.optimising",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'snugfit' has no attribute {name!r}")
    return getattr(import_module(f"snugfit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
