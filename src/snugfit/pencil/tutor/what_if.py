"""Telling a *what-if*: a mark is supposed, and a chain of findings leads from it to a dead end."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from snugfit.core.results import Step
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.tutor.tutor import WHAT_IF, numbered
from snugfit.text.wording import listed, short_place

F = TypeVar("F")  # a finding
Holds = Callable[[list[F]], bool]  # whether each finding follows from those before it


def without_detours(chain: list[F], holds: Holds[F]) -> list[F]:
    for index in reversed(range(len(chain) - 1)):
        if holds(shorter := chain[:index] + chain[index + 1 :]):
            chain = shorter
    return chain


def without_spare_marks(
    chain: list[F],
    holds: Holds[F],
    marks_of: Callable[[F], Iterable[Any]],
    without: Callable[[F, Any], F],
) -> list[F]:
    for index in reversed(range(len(chain) - 1)):
        for mark in marks_of(chain[index]):
            plainer = [*chain[:index], without(chain[index], mark), *chain[index + 1 :]]
            if holds(plainer):
                chain = plainer
    return chain


def what_if_step(cell: tuple[int, ...], supposed: str, parts: Sequence[Step]) -> Step:
    name, conclusion = short_place(cell), SHADED if supposed == UNSHADED else UNSHADED
    lines = [
        f"What if {name} is {supposed}?",
        *numbered(parts),
        f"That is a dead end, so {name} is {conclusion}.",
    ]
    look = tuple(sorted({each for part in parts for each in part.look}, key=lambda at: at[::-1]))
    because = tuple(dict.fromkeys(each for part in parts for each in part.because))
    return Step(WHAT_IF, "\n".join(lines), ((cell, conclusion),), look, because, tuple(parts))


def in_words(marks: Sequence[tuple[tuple[int, ...], object]]) -> str:
    """Marks as in "r1c1 is shaded, and r1c2 and r2c1 are unshaded"."""
    clauses = []
    for word in SHADED, UNSHADED:
        if some := [short_place(cell) for cell, mark in marks if mark == word]:
            clauses.append(f"{listed(some, most=10)} {'is' if len(some) == 1 else 'are'} {word}")
    return ", and ".join(clauses)
