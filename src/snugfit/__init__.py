"""Solve, count, check, generate and draw piece-placement puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from snugfit.api.booklet import booklet
    from snugfit.api.designing import design
    from snugfit.api.generating import generate
    from snugfit.api.loading import census, load, load_all, loads
    from snugfit.api.optimising import smallest
    from snugfit.core.errors import InputError, SnugfitError, Stopped
    from snugfit.core.puzzle import Puzzle
    from snugfit.core.solution import Solution
    from snugfit.kinds.cover.covers import covers
    from snugfit.kinds.hooks.model import Hooks
    from snugfit.kinds.icosoku.model import IcoSoku
    from snugfit.kinds.lits.model import Lits
    from snugfit.kinds.packing.model import Packing
    from snugfit.kinds.packing.piece_lists import piece_set
    from snugfit.kinds.packing.pieces import Piece

__version__ = "0.1.0"
__all__ = [
    "Hooks",
    "IcoSoku",
    "InputError",
    "Lits",
    "Packing",
    "Piece",
    "Puzzle",
    "SnugfitError",
    "Solution",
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
    "smallest",
]

# Each name is imported on first use, so that a program pays only for the kinds that it touches.
_HOMES = {
    "Hooks": "kinds.hooks.model",
    "IcoSoku": "kinds.icosoku.model",
    "InputError": "core.errors",
    "Lits": "kinds.lits.model",
    "Packing": "kinds.packing.model",
    "Piece": "kinds.packing.pieces",
    "Puzzle": "core.puzzle",
    "SnugfitError": "core.errors",
    "Solution": "core.solution",
    "Stopped": "core.errors",
    "booklet": "api.booklet",
    "census": "api.loading",
    "covers": "kinds.cover.covers",
    "design": "api.designing",
    "generate": "api.generating",
    "load": "api.loading",
    "load_all": "api.loading",
    "loads": "api.loading",
    "piece_set": "kinds.packing.piece_lists",
    "smallest": "api.optimising",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'snugfit' has no attribute {name!r}")
    return getattr(import_module(f"snugfit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
