"""The counts for one subset of a packing's pieces, and a table of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from snugfit.text.wording import plural


@dataclass(frozen=True)
class Subset:
    pieces: dict[str, int]  # the copies of each that is used
    total: int
    up_to_rotation: int
    up_to_symmetry: int
    assemblable: int | None = None
    levels: dict[int, int] | None = None
    image_of: dict[str, int] | None = None
    """The pieces of an earlier subset, if this one's solutions are images of that one's."""


def table_of(subsets: Sequence[Subset]) -> list[str]:
    if not subsets:
        return []
    assembled = subsets[0].levels is not None
    rows = [["total", "rotation", "symmetry", *["assemblable"] * assembled]]
    words = [["pieces", "level: solutions" * assembled]]
    for each in subsets:
        counts = each.total, each.up_to_rotation, each.up_to_symmetry, each.assemblable
        rows.append([f"{n:,}" for n in counts if n is not None])
        names = (name if n == 1 else f"{n} {name}" for name, n in each.pieces.items())
        levels = (f"{level}: {n:,}" for level, n in (each.levels or {}).items())
        words.append([(", ".join(names) or "none") + " *" * bool(each.image_of), ", ".join(levels)])
    pitches = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widest = max(len(pieces) for pieces, _ in words)
    lines = ["", f"{plural(len(subsets), 'subset')} of the pieces:"]
    for row, (pieces, about_levels) in zip(rows, words, strict=True):
        numbers = "  ".join(map(str.rjust, row, pitches))
        lines.append(f"{numbers}  {pieces:{widest}}  {about_levels}".rstrip())
    if any(each.image_of for each in subsets):
        lines.append(
            "* An image of an earlier row, so it adds nothing to the count up to symmetry."
        )
    return lines
