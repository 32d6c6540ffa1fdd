"""A Hooks puzzle and its solutions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from snugfit.core.errors import InputError, located, quoted
from snugfit.geometry.cells import squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.document import initialise
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.pencil.hooks.answers import ANSWER_RULES, DEFAULT_ANSWER, empty_areas
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, Clue, OutsideClue, keyword, parse_clue
from snugfit.pencil.hooks.partitions import Grid, parse_corners
from snugfit.text.source import split_words
from snugfit.text.values import entry, expect, integer, require_at_most, sequence

LARGEST_SIZE = 20
MOST_CLUES = 2_000


@dataclass(frozen=True)
class HooksSolution(Solution):
    puzzle: Hooks = field(repr=False, compare=False)
    digits: Grid  # 0 for an empty cell
    hooks: Grid  # 1 for the outermost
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
            if (
                isinstance(clue, OutsideClue)
                and clue.measure == FIRST_PENTOMINO
                and not pentominoes
            ):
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
                raise InputError(
                    f"a row must be {size} pentomino letters or '.', not {quoted(row)}"
                )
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
    puzzle: Hooks, digits: Grid, hooks: Grid, pentominoes: Sequence[str]
) -> HooksSolution:
    """With the areas and the answer that these digits give."""
    areas = tuple(empty_areas(digits))
    answer = ANSWER_RULES[puzzle.answer].of(digits)
    return HooksSolution(puzzle, digits, hooks, tuple(pentominoes), areas, answer)


def _grid(values: Any, key: str, size: int) -> Grid:
    rows = sequence(entry(values, key, "a Hooks solution"), repr(key), size)
    return tuple(
        tuple(integer(n, f"a value in {key!r}", 0, size) for n in sequence(row, "a row", size))
        for row in rows
    )


def _clue(clue: str | Sequence[object] | Clue, size: int) -> Clue:
    line = clue.line if isinstance(clue, Clue) else None
    text = (
        str(clue) if isinstance(clue, str | Clue) else " ".join(map(str, sequence(clue, "a clue")))
    )
    with located(line=line):
        return parse_clue(split_words(text), size, line)
