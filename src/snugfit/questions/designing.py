"""Designing interlocking puzzles."""

import os
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError, Stopped, unknown
from snugfit.core.search import AT_THE_LIMIT, Search, log
from snugfit.interlock.design.proving import Design
from snugfit.interlock.design.search import DesignSearch
from snugfit.interlock.design.specification import specification_of
from snugfit.kinds.puzzle import Puzzle
from snugfit.packing.formats.phrases import is_phrase
from snugfit.packing.model import Packing
from snugfit.questions import loading
from snugfit.questions.reports import Report, stopped
from snugfit.text.source import Source
from snugfit.text.values import integer
from snugfit.text.wording import plural

__all__ = ["Design", "design", "report_of"]

USUAL_SECONDS = 30  # when neither a level nor a time is given
_MESHES = (".stl", ".obj", ".3mf", ".ply", ".glb")


def design(
    target: Any = None,
    into: int | None = None,
    voids: int | None = None,
    level: int | None = None,
    seed: int | None = None,
    *,
    size: int | None = None,
    spread: float | None = None,
    frame: Any = None,
    opening: Any = None,
    start: str | os.PathLike[str] | Puzzle[Any] | None = None,
    unique: bool = True,
    turns: bool = False,
    on_better: Callable[[Design], object] | None = None,
    **options: Any,
) -> Design:
    """Cut a target `into` pieces that interlock: to a `level`, or as hard as `timeout` allows.

    The target is a box such as "5x5x5", a picture, cells, a packing, or a file with one of those
    or with a mesh, which is made `size` cubes long. `voids` hidden cells stay empty. The pieces'
    sizes keep within a share, `spread`, of their mean. A `frame` is a part of the target, or its
    "edges", to keep as one more piece, and an `opening`, such as {"top": "2x2"}, puts the
    target inside a container. `start` is a design to improve. With `turns`, slides alone will not
    solve it. With a level, a seed always gives the same design.

    If it is stopped short of that, Stopped has the solution of the best design so far.
    """
    if level is None and options.get("timeout") is None:
        options["timeout"] = USUAL_SECONDS
    search = Search.of(options)
    goal = None if level is None else integer(level, "the level", 1)
    spec = specification_of(
        _shape(target),
        search,
        into=into,
        voids=voids,
        size=size,
        spread=spread,
        frame=_shape(frame),
        opening=opening,
        start=None if start is None else _packing(start),
        unique=unique,
        turns=turns,
    )
    if why_trivial := spec.why_trivial:
        if goal and goal > 1:
            raise InputError(why_trivial)
        if not goal:
            log.warning("%s", why_trivial)
        goal = 1
    chosen = None if seed is None else integer(seed, "the seed")
    best = None
    try:
        with closing(DesignSearch(spec, chosen, goal is not None, search).designs()) as designs:
            for best in designs:
                if on_better:
                    on_better(best)
                if goal and best.level >= goal:
                    break
    except Stopped as why:
        if not best or goal or str(why) != AT_THE_LIMIT:
            why.solutions = (best.solution,) if best else ()
            raise
    assert best
    return best


def report_of(best: Design | None, why: Stopped | None = None, with_text: bool = False) -> Report:
    """`with_text` adds the puzzle, and makes the words comments so that it can be read back."""
    if best is None:
        assert why
        nothing = dict.fromkeys(["puzzle", "level", "assemblies", "solutions", "seed"])
        return stopped(why, "there is no design yet", **nothing)
    lines = [*(stopped(why, "this is the best so far").lines if why else ()), summary(best)]
    if with_text:
        lines = [*(f"# {line}" for line in lines), str(best.puzzle)]
    return Report("stopped" if why else "designed", lines, best.to_json(), [best.solution])


def summary(best: Design) -> str:
    ways = f"{best.assemblies:,} {'assembly' if best.assemblies == 1 else 'assemblies'}"
    solutions = plural(best.solutions, "solution")
    return f"Level {best.solution.level}, with {solutions} among {ways}. The seed is {best.seed}."


def _shape(given: Any) -> Any:
    """A mesh stays a path, another file is read, and a built-in puzzle is loaded."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and loading.is_on_disk(given)):
        path = Path(given)
        return path if path.suffix.lower() in _MESHES else Source.from_file(str(path))
    if given == "-":
        return Source.from_stdin()
    if not isinstance(given, str) or "\n" in given:
        return given
    if catalog.find(given) or is_phrase(given):
        return _packing(given)
    if Path(given).suffix[1:].isalnum():
        raise InputError("there is no such file", given)
    if re.fullmatch(r"[a-z][\w/-]*", given, re.IGNORECASE) and given.lower() != "edges":
        raise unknown("file or puzzle", given, catalog.names())  # a word is no picture of a solid
    return given


def _packing(given: str | os.PathLike[str] | Puzzle[Any]) -> Packing:
    puzzle = given if isinstance(given, Puzzle) else loading.load(given)
    if not isinstance(puzzle, Packing):
        raise InputError(f"a design is a packing, not a {puzzle.kind} puzzle")
    return puzzle
