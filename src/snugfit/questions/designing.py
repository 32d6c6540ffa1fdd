"""Designing interlocking puzzles."""

import os
import re
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError, NoDesign, Stopped, unknown
from snugfit.core.search import AT_THE_LIMIT, Search, fresh_seed, log
from snugfit.interlock.design.burrs import BURRS, burrs_named
from snugfit.interlock.design.census import SetCensus
from snugfit.interlock.design.families import family_of
from snugfit.interlock.design.proving import Design
from snugfit.interlock.design.ranking import Ranking
from snugfit.interlock.design.search import DesignSearch
from snugfit.interlock.design.specification import Wishes
from snugfit.interlock.design.targets import Target, of_packing, target_of
from snugfit.interlock.design.variants import variants_of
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
_CENSUS_SECONDS, _CENSUS_SHARE = 60, 1 / 3  # the most to spend with a level, or of a time limit
_MOST_KEPT = 100
_MESHES = (".stl", ".obj", ".3mf", ".ply", ".glb")


def design(
    target: Any = None,
    into: int | None = None,
    voids: int | None = None,
    level: int | None = None,
    seed: int | None = None,
    *,
    from_: Any = None,
    top: int = 1,
    size: int | None = None,
    spread: float | None = None,
    frame: Any = None,
    opening: Any = None,
    start: str | os.PathLike[str] | Puzzle[Any] | None = None,
    length: int | None = None,
    notchable: bool = False,
    unique: bool = True,
    turns: bool = False,
    on_better: Callable[[Design], object] | None = None,
    **options: Any,
) -> Design:
    """Cut a target `into` pieces that interlock: to a `level`, or as hard as `timeout` allows.

    The target is a box such as "5x5x5", a picture, cells, a packing, or a file with one of those,
    with blanks, or with a mesh, which is made `size` cubes long. It may also be "six-piece-burr"
    or "18-piece-burr", with sticks of a `length`, which can be `notchable`. `voids` hidden cells
    stay empty. The pieces are chosen `from_` a list such as "hexacubes", or else their sizes keep
    within a share, `spread`, of their mean. A `frame` is a part of the target, or its "edges", to
    keep as one more piece. An `opening`, such as {"top": "2x2"} or "any", puts the target inside a
    container. `start` is a design to improve. With `turns`, slides alone will not solve it. The
    result lists the `top` designs. With a level, a seed always gives the same design.

    If it is stopped short of that, Stopped has the solution of the best design so far. If every
    set of pieces was tried in vain, it raises NoDesign.
    """
    if level is None and options.get("timeout") is None:
        options["timeout"] = USUAL_SECONDS
    search = Search.of(options)
    goal = None if level is None else integer(level, "the level", 1)
    seed = None if seed is None else integer(seed, "the seed")
    top = integer(top, "the number of designs to keep", 1, _MOST_KEPT)
    begun = None if start is None else _packing(start)
    family = () if from_ is None else family_of(_pieces(from_))
    wishes = Wishes(into, voids, spread, _shape(frame), opening, begun, family, unique, turns)
    targets = search.interruptibly(lambda: _targets(target, begun, size, length, notchable))
    ranking = Ranking(variants_of(targets, wishes, search), top, search)
    if why_trivial := ranking.variants[0].why_trivial:
        if goal and goal > 1:
            raise InputError(why_trivial)
        if not goal:
            log.warning("%s", why_trivial)
        goal = 1
    best = None
    try:
        with closing(_designs(ranking, seed, goal, search)) as designs:
            for best in designs:
                if on_better:
                    on_better(best)
    except Stopped as why:
        if not best or goal or str(why) != AT_THE_LIMIT:
            why.solutions = (best.solution,) if best else ()
            raise
    assert best
    return best


def _designs(
    ranking: Ranking, seed: int | None, goal: int | None, search: Search
) -> Generator[Design]:
    """Try every set of pieces if there is time. Otherwise anneal."""
    seconds: float = _CENSUS_SECONDS
    if search.timeout is not None:
        seconds = _CENSUS_SHARE * search.timeout * (1 if goal else search.thread_count)
    census = SetCensus(ranking, search)
    if census.would_end_within(seconds):
        yield from census.designs(fresh_seed() if seed is None else seed, goal or 1)
    if census.is_complete:
        return
    with closing(DesignSearch(ranking, seed, goal is not None, search).designs()) as designs:
        for best in designs:
            yield best
            if goal and best.level >= goal:
                return


def report_of(best: Design | None, why: Stopped | NoDesign | None = None) -> Report:
    nothing: dict[str, Any] = dict.fromkeys(["puzzle", "level", "assemblies", "solutions", "seed"])
    nothing |= {"exhausted": isinstance(why, NoDesign), "designs": []}
    if isinstance(why, NoDesign):
        counts = {"sets": why.sets, "unique_sets": why.unique_sets, "reason": str(why)}
        return Report("none", [f"No design: {why}."], nothing | counts)
    if best is None:
        assert why
        return stopped(why, "there is no design yet", **nothing)
    lines = [*(stopped(why, "this is the best so far").lines if why else ()), *summary(best)]
    return Report("stopped" if why else "designed", lines, best.to_json(), [best.solution])


def summary(best: Design) -> list[str]:
    ways = f"{best.assemblies:,} {'assembly' if best.assemblies == 1 else 'assemblies'}"
    solutions = plural(best.solutions, "solution")
    lines = [f"Level {best.solution.level}, with {solutions} among {ways}."]
    if best.exhausted:
        counts = f"{best.sets:,} can fill the target, and {best.unique_sets:,} with one solution"
        lines.append(f"Every set of pieces was tried: {counts}.")
    else:
        lines[0] += f" The seed is {best.seed}."
    return lines


def table_of(best: Design) -> list[list[str]]:
    """The headings, and a row for each design. The last column has its pieces' sizes."""
    rows = [["Design", "Level", "Solutions", "Assemblies", "Cubes"]]
    for rank, each in enumerate(best.designs, 1):
        sizes = sorted(len(cells) for _, cells in each.solution.pieces)
        figures = rank, each.solution.level, each.solutions, f"{each.assemblies:,}"
        rows.append([*map(str, figures), " ".join(map(str, sizes))])
    return rows


def _targets(
    given: Any, start: Packing | None, size: int | None, length: int | None, notchable: bool
) -> list[Target]:
    if isinstance(given, str) and given.lower() in BURRS:
        if size is not None:
            raise InputError("only a mesh takes a size; a burr takes a length")
        return burrs_named(given.lower(), length, bool(notchable))
    if length is not None or notchable:
        raise InputError(f"a length and notchable pieces are for {' and '.join(BURRS)}")
    if given is not None:
        return [target_of(_shape(given), size)]
    if start is None:
        raise InputError("name a target to cut up, or a design to start from")
    target = of_packing(start.changed(colours={}))
    return [target_of(target._replace(marks=dict.fromkeys(target.marks, "#")), size)]


def _pieces(given: Any) -> Any:
    """A puzzle, or its file, stands for its pieces."""
    return _packing(given).pieces if loading.is_path(given) or isinstance(given, Puzzle) else given


def _shape(given: Any) -> Any:
    """A mesh stays a path, another file is read, and a built-in puzzle is loaded."""
    if isinstance(given, str) and given.lower() == "edges":  # the page sends it, and means no file
        return given
    if loading.is_path(given):
        path = Path(given)
        return path if path.suffix.lower() in _MESHES else Source.from_file(path)
    if given == "-":
        return Source.from_stdin()
    if not isinstance(given, str) or "\n" in given:
        return given
    if catalog.find(given) or is_phrase(given):
        return _packing(given)
    if Path(given).suffix[1:].isalnum():
        raise InputError("there is no such file", given)
    if re.fullmatch(r"([0-9]+-)?[a-z][\w/-]*", given, re.IGNORECASE):
        raise unknown("file or puzzle", given, [*catalog.names(), *BURRS])  # it is no picture
    return given


def _packing(given: str | os.PathLike[str] | Puzzle[Any]) -> Packing:
    puzzle = given if isinstance(given, Puzzle) else loading.load(given)
    if not isinstance(puzzle, Packing):
        raise InputError(f"a design is a packing, not a {puzzle.kind} puzzle")
    return puzzle
