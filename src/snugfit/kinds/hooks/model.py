"""A Hooks puzzle and its solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from snugfit.core import limits
from snugfit.core.document import Marked, Writer
from snugfit.core.errors import InputError, located, quoted
from snugfit.core.picture import Picture
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Cells, Hint, Violation
from snugfit.core.search import Search
from snugfit.core.solution import Solution
from snugfit.core.source import Source, split_words
from snugfit.core.styled import Row, Span
from snugfit.core.values import entry, expect, integer, sequence
from snugfit.geometry.cells import squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.hooks import check, draw, report, write
from snugfit.kinds.hooks.answers import ANSWER_RULES, DEFAULT_ANSWER, empty_areas
from snugfit.kinds.hooks.clues import FIRST_PENTOMINO, Clue, OutsideClue, keyword, parse_clue
from snugfit.kinds.hooks.partitions import Grid, parse_corners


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

    def _rows(self, marked: Marked = ()) -> list[Row]:
        return report.rows(self, marked)

    def _rows_showing(self, cells: Marked) -> list[Row]:
        pitch = len(str(self.puzzle.size))
        return [
            [
                Span(f"{(digit or '.') if (x, y) in cells else '?':>{pitch}} ")
                for x, digit in enumerate(row)
            ]
            for y, row in enumerate(self.digits)
        ]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.grid(self.puzzle, self, marked)

    def _contents(self) -> dict[tuple[int, ...], object]:
        grids = self.digits, self.hooks, self.pentominoes
        return {(x, y): [grid[y][x] for grid in grids] for x, y in squares(*[self.puzzle.size] * 2)}


@dataclass(frozen=True, init=False, repr=False)
class Hooks(Puzzle[HooksSolution]):
    """A grid and its clues, by default under the rules of Hooks 11.

    A clue is its line from the text format, or that line's words: `("CELL", 1, 5, "DIGIT", 5)`.
    """

    kind = "hooks"
    _has_hints = True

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
        size = integer(size, "size", 1, limits.HOOKS_SIZE)
        words = split_words(corners) if isinstance(corners, str) else corners
        vars(self).update(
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
        limits.require_at_most(len(self.clues), limits.HOOKS_CLUES, "clues")
        for clue in () if pentominoes else self.clues:
            if isinstance(clue, OutsideClue) and clue.measure == FIRST_PENTOMINO:
                raise InputError(
                    "this clue names a pentomino, but that rule is off", line=clue.line
                )

    def __repr__(self) -> str:
        return f"<Hooks {self.size}x{self.size}: {len(self.clues)} clues>"

    def _changed(self, **changes: Any) -> Hooks:
        return Hooks(**{name: getattr(self, name) for name in self.__dataclass_fields__} | changes)

    def _solution(self, digits: Grid, hooks: Grid, pentominoes: Sequence[str]) -> HooksSolution:
        areas, answer = tuple(empty_areas(digits)), ANSWER_RULES[self.answer].of(digits)
        return HooksSolution(self, digits, hooks, tuple(pentominoes), areas, answer)

    def _import_solver(self) -> None:
        import snugfit.kinds.hooks.solve  # noqa: F401

    def _violations(self, solution: HooksSolution) -> list[Violation]:
        return list(check.violations(self, solution))

    def _solutions(self, search: Search) -> Generator[HooksSolution]:
        from snugfit.kinds.hooks import solve

        yield from solve.solutions(self, search)

    def _reason(self, search: Search) -> str:
        from snugfit.kinds.hooks import explain

        return explain.reason(self, search)

    def _agreed_cells(self, two: list[HooksSolution], search: Search) -> Cells | None:
        from snugfit.kinds.hooks import explain

        return explain.agreed_cells(self, two[0], two[1], search)

    def _check_partial(self, grid: Source, search: Search) -> list[Violation]:
        from snugfit.kinds.hooks import explain

        return explain.wrong_marks(self, report.read_partial(self, grid), search)

    def _hint(self, grid: Source | None, search: Search) -> Hint:
        from snugfit.kinds.hooks import explain

        return explain.hint(self, report.read_partial(self, grid) if grid else {}, search)

    def _from_json(self, values: Any) -> HooksSolution:
        size = self.size

        def grid(key: str) -> Grid:
            rows = sequence(entry(values, key, "a Hooks solution"), repr(key), size)
            return tuple(
                tuple(
                    integer(n, f"a value in {key!r}", 0, size) for n in sequence(row, "a row", size)
                )
                for row in rows
            )

        digits, hooks = grid("digits"), grid("hooks")
        letters = sequence(values.get("pentominoes") or ["." * size] * size, "'pentominoes'", size)
        for row in letters:
            if len(expect(row, str, "a row")) != size or set(row) - {*PENTOMINOES, "."}:
                raise InputError(
                    f"a row must be {size} pentomino letters or '.', not {quoted(row)}"
                )
        computed = self._solution(digits, hooks, letters)
        areas = (
            integer(n, "an area") for n in sequence(values.get("areas", computed.areas), "'areas'")
        )
        answer = integer(values.get("answer", computed.answer), "the answer", 0, 10**200)
        return HooksSolution(self, digits, hooks, tuple(letters), tuple(areas), answer)

    def _from_text(self, source: Source) -> list[HooksSolution]:
        return [self._from_json(values) for values in report.read(self, source)]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.grid(self, None, marked)

    def _writers(self) -> dict[str, Writer]:
        return {"txt": lambda: write.text(self)}


def _clue(clue: str | Sequence[object] | Clue, size: int) -> Clue:
    line = clue.line if isinstance(clue, Clue) else None
    text = (
        str(clue) if isinstance(clue, str | Clue) else " ".join(map(str, sequence(clue, "a clue")))
    )
    with located(line=line):
        return parse_clue(split_words(text), size, line)
