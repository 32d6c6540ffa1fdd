"""The ways to count a packing's solutions."""

from __future__ import annotations

from dataclasses import dataclass, field

from snugfit.core.results import Count
from snugfit.kinds.packing.surveys.groups import Subset, table_of


def moves_tried(turns: bool) -> str:
    if turns:
        return "slides and quarter turns; tilts, and turns about other lines, are not searched"
    return "straight slides; turning moves are not searched"


@dataclass(frozen=True)
class PackingCount(Count):
    up_to_rotation: int
    up_to_symmetry: int
    assemblable: int | None = None  # up to symmetry, if that was asked for
    levels: dict[int, int] | None = field(default=None, compare=False)
    """How many of those need each number of moves to their first split."""
    with_turns: bool | None = field(default=None, compare=False)  # True if those were searched
    groups: tuple[Subset, ...] | None = field(default=None, compare=False)  # if by pieces
    symmetric: bool | None = None  # True if only the symmetric solutions were counted

    def meanings(self) -> dict[str, str]:
        return {
            "total": "in total: every filling of the target as it stands",
            "up_to_rotation": "up to rotation: turning the whole thing makes no new one",
            "up_to_symmetry": "up to symmetry: nor does taking its mirror image",
            "assemblable": f"of those can be assembled by {moves_tried(bool(self.with_turns))}",
        }

    def remarks(self) -> list[str]:
        only = ["Only the solutions that a symmetry fixes are counted."] if self.symmetric else []
        return [*self._about_levels(), *only, *table_of(self.groups or ())]

    def _about_levels(self) -> list[str]:
        levels = (self.levels or {}).items()
        parts = [f"{count:,} at level {level}" for level, count in levels]
        return [f"By the moves to their first split: {', '.join(parts)}."] if parts else []
