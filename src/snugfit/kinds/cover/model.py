"""An exact-cover problem and its solutions."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from snugfit.core.document import Marked, Writer
from snugfit.core.errors import InputError, quoted, unknown
from snugfit.core.picture import Picture
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Count, Estimate, Violation
from snugfit.core.search import Search
from snugfit.core.solution import Solution
from snugfit.core.source import Source
from snugfit.core.styled import Row, rows_of
from snugfit.core.values import entry, integer, sequence
from snugfit.kinds.cover import check, draw, write

# The colour that an option gives each of its items, or None.
Option = Mapping[Hashable, Hashable]


@dataclass(frozen=True)
class CoverSolution(Solution):
    puzzle: ExactCover = field(repr=False, compare=False)
    options: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return {"options": list(self.options)}

    def _rows(self, marked: Marked = ()) -> list[Row]:
        options = self.puzzle.options
        lines = (
            f"option {n}{'*' * ((n,) in marked)}: {write.words(options[n])}" for n in self.options
        )
        return rows_of(*lines) or rows_of("no options")

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.matrix(self.puzzle, self.options, marked)

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {(option,): True for option in self.options}


@dataclass(frozen=True, repr=False)
class ExactCover(Puzzle[CoverSolution]):
    """`primary` gives each such item's bounds. An option with no primary item is never chosen."""

    kind = "cover"
    _options = frozenset({"checkpoint", "cluster"})
    _uses_threads = True

    primary: Mapping[Hashable, tuple[int, int]] = field(hash=False)
    secondary: tuple[Hashable, ...]
    options: tuple[Option, ...] = field(hash=False)
    title: str = field(default="", compare=False)

    def __repr__(self) -> str:
        items = len(self.primary) + len(self.secondary)
        return f"<ExactCover: {items} items, {len(self.options)} options>"

    def _import_solver(self) -> None:
        import snugfit.kinds.cover.solve  # noqa: F401

    def _violations(self, solution: CoverSolution) -> list[Violation]:
        chosen = solution.options
        return [] if self._sums.passes(chosen) else check.violations(self, chosen)

    @cached_property
    def _sums(self) -> check.Sums:
        return check.Sums(self)

    def _solutions(self, search: Search) -> Generator[CoverSolution]:
        from snugfit.kinds.cover import solve

        for options in solve.solutions(self, search):
            yield CoverSolution(self, tuple(options))

    def _count(self, search: Search) -> Count:
        from snugfit.kinds.cover import solve

        return Count(**solve.counting(self).run(search))

    def _estimate(self, search: Search) -> Estimate:
        from snugfit.kinds.cover import solve
        from snugfit.runs.estimate import estimate

        return estimate(solve.counting(self), search)

    def _save_solutions(self, path: Path, search: Search) -> int:
        from snugfit.kinds.cover import solve

        return solve.save_solutions(self, path, search)

    def _reason(self, search: Search) -> str:
        offered = {item for option in self.options for item in option}
        for item, (least, _) in self.primary.items():
            if least and item not in offered:
                return f"no option has the item {item}"
        return super()._reason(search)

    def _from_json(self, values: Any) -> CoverSolution:
        options = sequence(entry(values, "options", "a solution"), "'options'")
        return CoverSolution(
            self, tuple(integer(n, "option", 0, len(self.options) - 1) for n in options)
        )

    def _from_text(self, source: Source) -> list[CoverSolution]:
        return [self._from_json({"options": options}) for options in write.read_back(source)]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.matrix(self, range(len(self.options)), marked)

    def _writers(self) -> dict[str, Writer]:
        return {"dlx": lambda: write.dlx(self)}


def option_of(
    entries: Sequence[Hashable],
    primary: Mapping[Hashable, object],
    secondary: Mapping[Hashable, object],
    coloured: bool,
) -> Option:
    """With `coloured`, an entry such as "x:red" gives a secondary item a colour."""
    option: dict[Hashable, Hashable] = dict.fromkeys(entries)
    if len(option) == len(entries) and option.keys() <= primary.keys():
        return option
    option = {}
    for item in entries:
        colour = None
        if coloured and isinstance(item, str) and ":" in item:
            item, _, colour = item.partition(":")
            if item in primary or not colour:
                raise InputError(
                    f"{quoted(item)} needs a colour after the colon, and must be secondary"
                )
        if item not in primary and item not in secondary:
            raise unknown("item", str(item), map(str, [*primary, *secondary][:5000]))
        if item in option:
            raise InputError(f"the item {quoted(item)} is twice in one option")
        option[item] = colour
    return option
