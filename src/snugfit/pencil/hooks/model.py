"""A Hooks puzzle, its solutions, and the answers that they give.

A partition of the grid into hooks is named by the corner at which each hook bends.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from snugfit.core.errors import InputError, located, quoted
from snugfit.geometry.cells import Square, patches, squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.document import initialise
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, Clue, keyword, parse_clue
from snugfit.text.source import split_words
from snugfit.text.values import entry, expect, integer, require_at_most, sequence

LARGEST_SIZE = 20
MOST_CLUES = 2_000
CORNERS = ("TL", "TR", "BL", "BR")
# The rules that can be switched, and how they stand by default.
SWITCHES = {"label_equals_hook_size": False, "connected": True, "no_2x2": True, "pentominoes": True}
Numbers = tuple[tuple[int, ...], ...]  # one for each cell, row by row


class AnswerRule(NamedTuple):
    """A way in which a solved grid gives one number, the puzzle's answer."""

    heading: str
    of: Callable[[Numbers], int]


def empty_areas(digits: Numbers) -> list[int]:
    empty = [(x, y) for y, row in enumerate(digits) for x, digit in enumerate(row) if not digit]
    return sorted(map(len, patches(empty)))


def _checkerboard_sum(digits: Numbers) -> int:
    return sum(sum(row[y % 2 :: 2]) for y, row in enumerate(digits))


def _max_rook_product(digits: Numbers) -> int:
    """The largest product of digits of which no two share a row or a column."""
    best = {0: 1}  # by the set of columns used, as bits
    for row in digits:
        for columns, product in list(best.items()):
            for x, digit in enumerate(row):
                if digit and not columns >> x & 1:
                    best[columns | 1 << x] = max(best.get(columns | 1 << x, 0), product * digit)
    return max(best.values())


DEFAULT_ANSWER = "EMPTY-AREA-PRODUCT"
ANSWER_RULES = {
    DEFAULT_ANSWER: AnswerRule("product", lambda digits: math.prod(empty_areas(digits))),
    "CHECKERBOARD-SUM": AnswerRule("checkerboard sum", _checkerboard_sum),
    "MAX-ROOK-PRODUCT": AnswerRule("largest rook product", _max_rook_product),
}


@dataclass(frozen=True)
class HooksSolution(Solution):
    puzzle: Hooks = field(repr=False, compare=False)
    digits: Numbers  # 0 for an empty cell
    hooks: Numbers  # 1 for the outermost
    pentominoes: tuple[str, ...]  # a letter on each cell that one covers, "." elsewhere
    areas: tuple[int, ...]
    answer: int

    def to_json(self) -> dict[str, Any]:
        return {
            "digits": list(map(list, self.digits)),
            "hooks": list(map(list, self.hooks)),
            "pentominoes": list(self.pentominoes),
            "areas": list(self.areas),
            "answer": self.answer,
        }

    def _contents(self) -> dict[tuple[int, ...], object]:
        grids = self.digits, self.hooks, self.pentominoes
        cells = squares(self.puzzle.size, self.puzzle.size)
        return {(x, y): [grid[y][x] for grid in grids] for x, y in cells}


@dataclass(frozen=True, init=False, repr=False)
class Hooks(Puzzle[HooksSolution]):
    """A grid and its clues, by default under the rules of Hooks 11.

    A clue is its line from the text format, or that line's words: `("CELL", 1, 5, "DIGIT", 5)`.
    """

    kind = "hooks"

    size: int
    clues: tuple[Clue, ...]
    corners: tuple[str, ...] | None
    label_equals_hook_size: bool
    connected: bool
    no_2x2: bool
    pentominoes: bool
    answer: str
    title: str = field(compare=False)

    def __init__(
        self,
        size: int = 9,
        clues: Iterable[str | Sequence[object] | Clue] = (),
        *,
        corners: str | Sequence[str] | None = None,
        label_equals_hook_size: bool = False,
        connected: bool = True,
        no_2x2: bool = True,
        pentominoes: bool = True,
        answer: str = DEFAULT_ANSWER,
        title: str = "",
    ) -> None:
        size = integer(size, "size", 1, LARGEST_SIZE)
        words = split_words(corners) if isinstance(corners, str) else corners
        initialise(
            self,
            size=size,
            clues=tuple(_clue(clue, size) for clue in sequence(clues, "the clues")),
            corners=parse_corners(words, size) if words else None,
            label_equals_hook_size=bool(label_equals_hook_size),
            connected=bool(connected),
            no_2x2=bool(no_2x2),
            pentominoes=bool(pentominoes),
            answer=keyword(answer, "answer rule", ANSWER_RULES),
            title=expect(title, str, "the title"),
        )
        require_at_most(len(self.clues), MOST_CLUES, "clues")
        for clue in self.clues:
            if clue.measure == FIRST_PENTOMINO and not pentominoes:
                cause = "this clue names a pentomino, but that rule is off"
                raise InputError(cause, line=clue.line)

    def __repr__(self) -> str:
        return f"<Hooks {self.size}x{self.size}: {len(self.clues)} clues>"

    def changed(self, **changes: Any) -> Hooks:
        """A copy with other values for some of the constructor's arguments."""
        return Hooks(**{each.name: getattr(self, each.name) for each in fields(self)} | changes)

    def solution_from_json(self, values: Any) -> HooksSolution:
        size = self.size
        digits, hooks = _grid(values, "digits", size), _grid(values, "hooks", size)
        letters = sequence(values.get("pentominoes") or ["." * size] * size, "'pentominoes'", size)
        for row in letters:
            if len(expect(row, str, "a row")) != size or set(row) - {*PENTOMINOES, "."}:
                cause = f"a row must be {size} pentomino letters or '.', not {quoted(row)}"
                raise InputError(cause)
        computed = solution_of(self, digits, hooks, letters)
        areas = sequence(values.get("areas", computed.areas), "'areas'")
        return replace(
            computed,
            areas=tuple(integer(area, "an area") for area in areas),
            answer=integer(values.get("answer", computed.answer), "the answer", 0, 10**200),
        )

    def with_title(self, title: str) -> Hooks:
        return self.changed(title=title)


def solution_of(
    puzzle: Hooks, digits: Numbers, hooks: Numbers, pentominoes: Sequence[str]
) -> HooksSolution:
    """Make a solution, working out the areas and the answer that its digits give."""
    areas = tuple(empty_areas(digits))
    answer = ANSWER_RULES[puzzle.answer].of(digits)
    return HooksSolution(puzzle, digits, hooks, tuple(pentominoes), areas, answer)


def _grid(values: Any, key: str, size: int) -> Numbers:
    rows = sequence(entry(values, key, "a Hooks solution"), repr(key), size)
    return tuple(
        tuple(integer(n, f"a value in {key!r}", 0, size) for n in sequence(row, "a row", size))
        for row in rows
    )


def _clue(clue: str | Sequence[object] | Clue, size: int) -> Clue:
    line = clue.line if isinstance(clue, Clue) else None
    words = [clue] if isinstance(clue, str | Clue) else sequence(clue, "a clue")
    with located(line=line):
        return parse_clue(split_words(" ".join(map(str, words))), size, line)


def parse_corners(words: Sequence[str], size: int) -> tuple[str, ...]:
    names = [keyword(word, "corner", (*CORNERS, "CENTRE")) for word in words]
    if names == ["CENTRE"]:
        return tuple(("TL", "BR")[hook % 2] for hook in range(size - 1))
    if len(names) not in (1, size - 1) or "CENTRE" in names:
        raise InputError(f"expected CENTRE, one corner, or {size - 1} corners, largest hook first")
    return tuple(names * (size - 1) if len(names) == 1 else names)


def partition(corners: Sequence[str]) -> Numbers:
    """Each cell's hook number, 1 for the outermost."""
    size = len(corners) + 1
    hooks = [[size] * size for _ in range(size)]
    origin = (0, 0)
    for number, corner in enumerate(corners, 1):
        cells, origin = _peel(origin, size - number + 1, corner)
        for x, y in cells:
            hooks[y][x] = number
    return tuple(map(tuple, hooks))


def corners_fitting(
    digits: Numbers, origin: Square = (0, 0), side: int | None = None
) -> Iterator[list[str]]:
    """The partitions in which each hook holds one label, as often as that label says."""
    side = side or len(digits)
    if side == 1:
        yield []
        return
    for corner in CORNERS:
        cells, inner = _peel(origin, side, corner)
        shown = [digits[y][x] for x, y in cells if digits[y][x]]
        if set(shown) == {len(shown)}:
            yield from ([corner, *rest] for rest in corners_fitting(digits, inner, side - 1))


def _peel(origin: Square, side: int, corner: str) -> tuple[list[Square], Square]:
    """The cells of a square's hook, and the origin of the square that remains."""
    left, top = origin
    row = 0 if corner[0] == "T" else side - 1
    column = 0 if corner[1] == "L" else side - 1
    cells = [(left + x, top + y) for x, y in squares(side, side) if x == column or y == row]
    return cells, (left + (column == 0), top + (row == 0))
