"""A solid packing's answer in a booklet: one that can be put together, and how."""

from contextlib import closing, suppress
from dataclasses import replace

from snugfit.core.errors import InputError, Stopped
from snugfit.core.questions import Solve
from snugfit.core.search import AT_THE_LIMIT, Search
from snugfit.geometry.cells import extent
from snugfit.kinds.asking import Solutions
from snugfit.kinds.protocols import WorkedAnswer
from snugfit.packing.model import PackingSolution
from snugfit.packing.pictures.step_pictures import STEPS_KEY, pictures_of_steps

_SECONDS = 20.0  # for each way of assembling


def worked_answer(found: PackingSolution, note: str, search: Search) -> WorkedAnswer:
    if found.moves is not None:  # the puzzle's own rule has seen to that
        return _with_steps(found, note)
    if extent(found.puzzle.target)[2] == 1:
        return WorkedAnswer(found, note)
    try:
        solutions = _assembled(found, False, search)
        with suppress(InputError):  # turns are searched only in a small target of cubes
            solutions = solutions or _assembled(found, True, search)
    except InputError:  # assembling is not searched on every grid
        return WorkedAnswer(found, note)
    except Stopped as stopped:
        if str(stopped) != AT_THE_LIMIT:
            raise
        return WorkedAnswer(found, "It may not be possible to put this one together.")
    if not solutions:
        return WorkedAnswer(found, "No way was found to put rigid pieces together.")
    solution, is_alone = solutions
    note = "The only solution that can be put together." if note and is_alone else note
    return _with_steps(solution, note)


def _with_steps(solution: PackingSolution, note: str) -> WorkedAnswer:
    bare = replace(solution, moves=None, level=None, turns=None)
    if not _interlocks(solution):
        return WorkedAnswer(bare, note)
    steps = list(pictures_of_steps(solution, solution.moves or ()))
    return WorkedAnswer(bare, note, steps, STEPS_KEY)


def _assembled(
    found: PackingSolution, turns: bool, search: Search
) -> tuple[PackingSolution, bool] | None:
    """The first solution that can be put together, and whether it is known to be the only one."""
    question = Solve(assemble=True, turns=turns)
    with closing(Solutions(found.puzzle, search.within(_SECONDS), question)) as solutions:
        if (first := next(solutions, None)) is None:
            return None
        with suppress(Stopped):
            return first, next(solutions, None) is None
        return first, False


def _interlocks(solution: PackingSolution) -> bool:
    """Whether it takes more than sliding in one piece after another."""
    are_single = all(len(move.pieces) == 1 and not move.turn for move in solution.moves or ())
    return solution.level != "1" or not are_single
