"""Pictures of the steps that put a packing together."""

from __future__ import annotations

from collections.abc import Sequence

from snugfit.core import sheets
from snugfit.core.picture import FAINT, Picture, flowed
from snugfit.geometry.cells import shifted
from snugfit.kinds.packing import isometric
from snugfit.kinds.packing.draw import colours_of
from snugfit.kinds.packing.layers import labels
from snugfit.kinds.packing.moves import Move, stages
from snugfit.kinds.packing.pieces import Placement

_KEY = (
    "Each step is shown before its move. Right is to the lower right; forward, to the lower left."
)
_SIDE = 6.0


def sheet(plans: Picture, placements: Sequence[Placement], moves: Sequence[Move]) -> Picture:
    steps = sheets.contact_sheet(_pictures(placements, moves))
    return flowed([plans, steps.captioned(_KEY, 0.5, longest=100)])


def pages(
    plans: Picture, placements: Sequence[Placement], moves: Sequence[Move], heading: str
) -> list[Picture]:
    return [
        *sheets.pages([plans], 1, 1, heading),
        *sheets.pages(_pictures(placements, moves), 3, 4, _KEY),
    ]


def _pictures(placements: Sequence[Placement], moves: Sequence[Move]) -> list[Picture]:
    """One for each move, with the pieces that move in colour."""
    names, colours, drawn = labels(placements), colours_of(placements), []
    for number, stage in enumerate(stages(moves, len(placements)), 1):
        owners = {
            cell: piece
            for piece, offset in stage.before.items()
            for cell in shifted(placements[piece].cells, offset)
        }
        shown = {p: colours[p] if p in stage.move.pieces else FAINT for p in stage.before}
        view = isometric.view(owners, shown, names)
        frame, scale = Picture(_SIDE, _SIDE), min(0.9, _SIDE / max(view.width, view.height))
        frame.place(view, ((_SIDE - scale * view.width) / 2, 0), scale)
        words = stage.words(names).partition(", to join")[0]
        drawn.append(
            frame.captioned(f"{number}. {words}", min(0.42, 10.5 / len(f"{number}. {words}")))
        )
    return drawn
