"""What the page is told once: the kinds, and the built-in puzzles."""

from functools import cache
from typing import Any

from snugfit import catalog
from snugfit.kinds.generation import GRADES
from snugfit.kinds.registry import KINDS
from snugfit.kinds.writing import formats_of, kind_of
from snugfit.pictures.colours import colour_of
from snugfit.questions import loading

_COLOURS = 200


@cache
def kit() -> dict[str, Any]:
    kinds = {
        kind.name: {
            "label": kind.label,
            "sizes": kind.usual_sizes,
            "estimates": "checkpoint" in kind.options,
            "draws": "random" in kind.options,
            "explains": kind.explains,
            "puzzleFormats": formats_of(kind, solutions=False),
            "solutionFormats": formats_of(kind, solutions=True),
            **kind.sketcher().kit(),
        }
        for kind in KINDS.values()
    }
    return {
        "kinds": kinds,
        "grades": GRADES,
        "colours": list(map(colour_of, range(_COLOURS))),
        "gallery": list(map(_gallery_entry, catalog.names())),
    }


def _gallery_entry(name: str) -> dict[str, Any]:
    (puzzle,) = loading.read_inline(name)
    asks = catalog.asks_for(name)
    return {
        "name": name,
        "kind": puzzle.kind,
        "title": puzzle.title.rpartition(":")[0] if asks else puzzle.title,
        "shelf": catalog.shelf_of(name),
        "asks": asks,
        "sketch": kind_of(puzzle).sketcher().sketch_of(puzzle),
    }
