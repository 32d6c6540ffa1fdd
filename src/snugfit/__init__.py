"""Solve, count, check, generate and draw piece-placement puzzles."""

from snugfit.api import census, load, load_all, loads
from snugfit.core.errors import InputError, SnugfitError, Stopped
from snugfit.core.puzzle import Puzzle
from snugfit.core.solution import Solution
from snugfit.generating import generate
from snugfit.kinds.cover.covers import covers
from snugfit.kinds.hooks.model import Hooks
from snugfit.kinds.icosoku.model import IcoSoku
from snugfit.kinds.lits.model import Lits
from snugfit.kinds.packing.model import Packing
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
    "census",
    "covers",
    "generate",
    "load",
    "load_all",
    "loads",
]
