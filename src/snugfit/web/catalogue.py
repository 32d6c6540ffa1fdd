"""What the page is told once: the kinds, and the built-in puzzles."""

from __future__ import annotations

from functools import cache
from typing import Any

from snugfit import catalog
from snugfit.api import loading
from snugfit.api.views import GRADES, all_kinds, sketcher_of
from snugfit.pictures.colours import colour_of

_COLOURS = 200


@cache
def kit() -> dict[str, Any]:
    kinds = {
        kind.name: {
            "label": kind.label,
            "sizes": kind.usual_sizes if kind.generator else [],
            "estimates": bool(kind.estimate),
            "explains": bool(kind.explain),
            "puzzleFormats": kind.formats_of_every(solutions=False),
            "solutionFormats": kind.formats_of_every(solutions=True),
            **kind.sketcher().kit(),
        }
        for kind in all_kinds()
    }
    return {
        "kinds": kinds,
        "grades": GRADES,
        "colours": list(map(colour_of, range(_COLOURS))),
        "gallery": list(map(_exhibit, catalog.names())),
    }


def _exhibit(name: str) -> dict[str, Any]:
    (puzzle,) = loading.read_inline(name)
    asks = catalog.asks_for(name)
    return {
        "name": name,
        "kind": puzzle.kind,
        "title": puzzle.title.rpartition(":")[0] if asks else puzzle.title,
        "shelf": catalog.shelf_of(name),
        "asks": asks,
        "sketch": sketcher_of(puzzle).sketch_of(puzzle),
    }
