"""What a kind of puzzle offers beyond its Puzzle class."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from snugfit.core.generation import Draft, Request
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Census
from snugfit.core.search import Search
from snugfit.core.sketch import Sketch
from snugfit.core.source import Source


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    recognises: Callable[[Source], bool]
    """Whether the text is meant as this kind, well formed or not. It never raises."""
    read: Callable[[Source], list[Puzzle[Any]]]
    """The puzzles in the text: one, except in formats that hold several."""
    is_inline: Callable[[str], bool] = lambda argument: False
    """Whether a command-line argument is itself a puzzle of this kind."""
    sketch: Callable[[Any], Sketch] | None = None
    """An editor that starts from a puzzle of this kind, or afresh from None."""
    generator: Callable[[], Callable[[Request, Search], Draft]] | None = None
    """Imports the function that makes a puzzle, which may be slow to import."""
    usual_sizes: tuple[str | None, ...] = (None,)
    generates_unique: bool = True
    census: Callable[[Search], Census] | None = None
