"""What checks and searches give back."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from snugfit.kinds.solution import Solution

Cells = tuple[tuple[int, ...], ...]
Names = tuple[tuple[str, ...], ...]  # of pieces, in sets
Marked = Collection[tuple[int, ...]]  # cells to draw attention to
Marks = Mapping[Any, Any]  # what is written in some cells, by cell


@dataclass(frozen=True)
class Violation:
    """A broken rule, and the cells where it breaks."""

    rule: str
    cells: Cells
    message: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


@dataclass(frozen=True)
class Counts:
    """How many solutions there are. A kind's own subclass may add other counts.

    If some pieces differ only in name, `alike` lists their names, and `merged` is the count in
    which they are interchangeable, unless the time ran out first.
    """

    total: int
    # A packing has these, and the last three if they were asked for.
    up_to_rotation: int | None = field(default=None, repr=False)
    up_to_symmetry: int | None = field(default=None, repr=False)
    assemblable: int | None = field(default=None, repr=False)
    levels: dict[int, int] | None = field(default=None, repr=False)
    groups: tuple[Any, ...] | None = field(default=None, repr=False)
    alike: Names | None = field(default=None, kw_only=True, compare=False, repr=False)
    merged: Counts | None = field(default=None, kw_only=True, compare=False, repr=False)

    @property
    def has_solutions(self) -> bool:
        return bool(self.total)

    def remarks(self) -> list[str]:
        """Whatever else there is to say, in sentences."""
        return []

    def meanings(self) -> dict[str, str]:
        """Where there are several counts: words to follow each, by its name."""
        return {}


@dataclass(frozen=True)
class Estimate:
    """How long a count should take and what `total` to expect, each with an error at about 95%.

    `total_error` is 0 if the total is known exactly, and None if the samples met no solution.
    """

    seconds: float
    seconds_error: float
    total: float
    total_error: float | None
    assemblable: float | None = None  # up to symmetry, if the pieces must be put together
    assemblable_error: float | None = None


@dataclass(frozen=True)
class Census:
    """The result of solving every arrangement of a kind of puzzle."""

    arrangements: int
    solved: int
    unsolvable: int


@dataclass(frozen=True)
class Uniqueness:
    """True only if there is exactly one solution.

    With several, `solutions` holds two, `differing` the cells where those two differ, and
    `agreed` the cells on which every solution agrees, or None if that was not established.
    `agreed_marks` says what each of those holds, as in a half-finished grid.
    If some pieces differ only in name, `alike` lists their names, and `merged` is the verdict with
    those interchangeable, unless the time ran out first.
    """

    status: Literal["unique", "multiple", "unsolvable"]
    solutions: tuple[Solution, ...]
    reason: str | None = None
    differing: Cells = ()
    agreed: Cells | None = None
    agreed_marks: Marks | None = field(default=None, hash=False)
    alike: Names | None = None
    merged: Uniqueness | None = None

    def __bool__(self) -> bool:
        return self.status == "unique"


@dataclass(frozen=True)
class Optimum:
    """The best packing found, by its `measure`: "pieces" or "cells". None passes `at_most`.

    `proof` is "counting", "weighting" or "exhaustive", and `reason` gives it in words. The solution
    is one of the puzzle in which any cell may stay empty, and any piece be left out.
    """

    solution: Solution
    pieces: int
    cells: int
    empty: int
    measure: str
    at_most: int
    proof: str
    reason: str
    remark: str | None = None

    def to_json(self) -> dict[str, Any]:
        names = ("pieces", "cells", "empty", "measure", "at_most", "proof", "reason", "remark")
        values = {name: getattr(self, name) for name in names if getattr(self, name) is not None}
        return values | {"solutions": [self.solution.to_json()]}


@dataclass(frozen=True)
class Step:
    """One deduction by a named rule, or by the solver if the rule is `search`.

    `marks` says what it decides, as (cell, value), and `look` is the cells that show why. A long
    argument has its parts in `chain`, which `message` tells too.
    """

    rule: str
    message: str
    marks: tuple[tuple[tuple[int, ...], str | int], ...] = ()
    look: Cells = ()
    because: tuple[str, ...] = ()  # the regions or clues that it rests on
    chain: tuple[Step, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "message": self.message,
            "marks": [{"cell": list(cell), "value": value} for cell, value in self.marks],
            "look": list(map(list, self.look)),
            "because": list(self.because),
            "chain": [step.to_json() for step in self.chain],
        }


@dataclass(frozen=True)
class Explanation:
    """The steps from a player's marks, `start`, to the solution.

    With several solutions they go as far as all agree, and there is no `grade`. `reason` says why
    there is no solution, and `wrong` which marks are to blame.
    """

    status: Literal["explained", "multiple", "unsolvable"]
    steps: tuple[Step, ...] = ()
    grade: str | None = None
    start: Marks = field(default_factory=dict, hash=False)
    reason: str | None = None
    wrong: Cells = ()

    def __bool__(self) -> bool:
        return self.status == "explained"


@dataclass(frozen=True)
class Hint:
    """One step forward: `cells` hold `value`, `because` of these regions or clues.

    If there is no way forward, `wrong` has the cells to blame. A kind's subclass says more.
    """

    status: Literal["found", "none", "unsolvable"]
    cells: Cells = ()
    value: str | int | None = None
    because: tuple[str, ...] = ()
    message: str = ""
    wrong: Cells = ()

    def __bool__(self) -> bool:
        return self.status == "found"

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, Any]:
        values = {
            "cells": list(map(list, self.cells)),
            "value": self.value,
            "because": list(self.because),
            "message": self.message,
        }
        if self.status == "unsolvable":
            values |= {"reason": self.message, "wrong": list(map(list, self.wrong))}
        return values
