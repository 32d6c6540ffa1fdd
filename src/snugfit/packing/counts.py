"""The ways to count a packing's solutions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from snugfit.core.results import Counts
from snugfit.text.wording import copies_in_words, plural

_ABOUT_STARS = "* An image of an earlier row, so it adds nothing to the count up to symmetry."


def moves_tried(turns: bool) -> str:
    if turns:
        return "slides and quarter turns; tilts, and turns about other lines, are not searched"
    return "straight slides; turning moves are not searched"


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


@dataclass(frozen=True)
class PackingCounts(Counts):
    up_to_rotation: int
    up_to_symmetry: int
    assemblable: int | None = None  # up to symmetry, if that was asked for
    levels: dict[int, int] | None = field(default=None, compare=False)
    """How many of those need each number of moves to their first split."""
    with_turns: bool | None = field(default=None, compare=False)  # True if those were searched
    groups: tuple[Subset, ...] | None = field(default=None, compare=False)  # if by pieces
    symmetric: bool | None = None  # True if only the symmetric solutions were counted
    # None where the count began in a checkpoint that kept only those up to symmetry.
    assemblable_up_to_rotation: int | None = field(default=None, compare=False)
    assemblable_total: int | None = field(default=None, compare=False)

    def meanings(self) -> dict[str, str]:
        return {
            "total": "in total: every filling of the target as it stands",
            "up_to_rotation": "up to rotation: turning the whole thing makes no new one",
            "up_to_symmetry": "up to symmetry: nor does taking its mirror image",
            "assemblable": f"of those can be assembled by {moves_tried(bool(self.with_turns))}",
        }

    def remarks(self) -> list[str]:
        only = ["Only the solutions that a symmetry fixes are counted."] if self.symmetric else []
        return [*self._about_assembling(), *only, *table_of(self.groups or ())]

    @property
    def has_solutions(self) -> bool:
        return bool(self.total if self.assemblable is None else self.assemblable)

    def _about_assembling(self) -> Iterator[str]:
        if total := self.assemblable_total:
            rotated = self.assemblable_up_to_rotation
            yield f"That is {rotated:,} up to rotation, and {total:,} in total."
        if self.levels:
            parts = (f"{count:,} at level {level}" for level, count in self.levels.items())
            yield f"By the moves to their first split: {', '.join(parts)}."


def table_of(subsets: Sequence[Subset]) -> list[str]:
    if not subsets:
        return []
    assembled = subsets[0].levels is not None
    rows = [["total", "rotation", "symmetry", *["assemblable"] * assembled]]
    words = [["pieces", "level: solutions" * assembled]]
    for each in subsets:
        counts = each.total, each.up_to_rotation, each.up_to_symmetry, each.assemblable
        rows.append([f"{n:,}" for n in counts if n is not None])
        levels = (f"{level}: {n:,}" for level, n in (each.levels or {}).items())
        name = copies_in_words(each.pieces) or "none"
        words.append([f"{name} *" if each.image_of else name, ", ".join(levels)])
    pitches = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widest = max(len(pieces) for pieces, _ in words)
    lines = ["", f"{plural(len(subsets), 'subset')} of the pieces:"]
    for row, (pieces, about_levels) in zip(rows, words, strict=True):
        numbers = "  ".join(map(str.rjust, row, pitches))
        lines.append(f"{numbers}  {pieces:{widest}}  {about_levels}".rstrip())
    if any(each.image_of for each in subsets):
        lines.append(_ABOUT_STARS)
    return lines
