"""Generating puzzles, and proving each one afresh before anyone sees it."""

import os
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from snugfit.core.errors import Failure, InputError, unknown
from snugfit.core.search import Search, fresh_seed
from snugfit.kinds.asking import first_solutions
from snugfit.kinds.generation import GRADES, Request
from snugfit.kinds.kind import Kind
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import KINDS, kind_named
from snugfit.kinds.solution import Solution
from snugfit.questions import loading
from snugfit.text.evidence import Evidence
from snugfit.text.source import Source
from snugfit.text.values import integer


class Generated(NamedTuple):
    solution: Solution  # its `puzzle` is the new puzzle
    seed: int
    grade: str
    measure: float


def generate(
    kind: str,
    size: str | int | os.PathLike[str] | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    like: str | os.PathLike[str] | Puzzle[Any] | None = None,
    pieces: str | int | None = None,
    count: int | None = None,
    *,
    symmetric: bool = False,
    **options: Any,
) -> Any:
    """A new puzzle with one solution, or with `count` a list of them. Its title has its seed.

    An IcoSoku always has many solutions. `like` is a theme to complete, a Hooks puzzle that lends
    its rules, or a packing to make a challenge from. `pieces` gives a fleet or a bank, or the sizes
    to cut a packing's target into. `symmetric` gives a shading puzzle a half turn's symmetry.
    """
    number = 1 if count is None else count
    made = series(
        kind, size, seed, difficulty, like, pieces, number, Search.of(options), "", symmetric
    )
    puzzles = [each.solution.puzzle for each in made]
    return puzzles[0] if count is None else puzzles


def series(
    kind: str,
    size: str | int | os.PathLike[str] | None,
    seed: int | None,
    difficulty: str | None,
    like: str | os.PathLike[str] | Puzzle[Any] | None,
    pieces: str | int | None,
    count: int,
    search: Search,
    format: str = "",
    symmetric: bool = False,
) -> Iterator[Generated]:
    """The puzzles of this seed and of those that follow it, to be saved in this `format`."""
    chosen = kind_named(kind)
    if difficulty not in (None, *GRADES):
        raise unknown("difficulty", str(difficulty), GRADES)
    model = _load_model(like, chosen) if isinstance(like, str | os.PathLike) else like
    if model and model.kind != chosen.name:
        raise InputError(f"a {chosen.name} puzzle cannot be like a {model.kind} one")
    given = None if size is None else str(size)
    extent = Source.from_file(given) if given and loading.is_on_disk(given) else given
    sizes = None if pieces is None else str(pieces)
    request = Request(Random(), extent, difficulty, model, sizes, format, symmetric or None)
    if not chosen.takes_theme:
        request.refuse(chosen.name, "symmetric")
    search.refuse_long_options()
    first = fresh_seed() if seed is None else integer(seed, "the seed")

    for each in range(first, first + integer(count, "count", 1, 10_000)):
        search.report(each - first, (each - first) / count if count > 1 else None)
        draft = chosen.generate(replace(request, random=Random(each)), search.subsearch())
        name = draft.puzzle.title or chosen.label
        titled = draft.puzzle.with_title(f"{name}, {draft.grade}, seed {each}")
        # Read back from its text, the puzzle shares nothing with the generator.
        puzzle = loading.loads(str(titled), chosen.name)
        found = first_solutions(puzzle, search.subsearch(), 2 if chosen.generates_unique else 1)
        if len(found) != 1:
            raise Failure(f"this is a bug: the puzzle from seed {each} does not have one solution")
        yield Generated(found[0], each, draft.grade, draft.measure)


def _load_model(like: str | os.PathLike[str], wanted: Kind) -> Puzzle[Any]:
    if not (wanted.takes_theme and loading.is_path(like)):
        return loading.load(like)
    # A theme is no puzzle yet, so only a signature, such as its header, can tell its kind.
    source = Source.from_file(os.fspath(like))
    named = [name for name, kind in KINDS.items() if kind.recognises(source) == Evidence.SIGNATURE]
    kind = named[0] if named and wanted.name not in named else wanted.name
    return loading.only(loading.read_all(source, kind), source.name)
