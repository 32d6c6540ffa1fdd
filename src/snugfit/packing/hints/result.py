"""What a packing's hint says."""

from dataclasses import dataclass
from typing import Any

from snugfit.core.results import Hint
from snugfit.packing.pieces import Placement


@dataclass(frozen=True)
class PackingHint(Hint):
    """The piece named `value` goes on `cells`, or else the pieces in `lift` must come out.

    `forced` says that it was proved to lie there in every completion. `completions` is how many
    the position has before the hint is taken, or None if they were not counted.
    """

    forced: bool = False
    completions: int | None = None
    lift: tuple[Placement, ...] = ()
    kept: tuple[Placement, ...] = ()  # the position's other pieces, with the puzzle's own

    def to_json(self) -> dict[str, Any]:
        values = super().to_json()
        if self.status == "unsolvable":
            return values | {"lift": [piece.to_json() for piece in self.lift]}
        values["forced"] = self.forced
        if self.completions is not None:
            values["completions"] = self.completions
        return values
