"""A PDF to hand out: the rules with an example, the puzzles, and the answers at the back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from snugfit.api.rules_pages import add_rules
from snugfit.api.views import kind_of, picture_of
from snugfit.core.errors import InputError, Stopped, quoted
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import AT_THE_LIMIT
from snugfit.core.solution import Solution
from snugfit.pictures import galleries
from snugfit.pictures.galleries import Exhibit
from snugfit.pictures.handouts import Handout, paper_size
from snugfit.text.values import expect

SEVERAL = "One of several solutions."
_PERHAPS_SEVERAL = "There may be other solutions."


class Answer(NamedTuple):
    solution: Solution
    note: str = ""


def booklet(
    puzzles: Iterable[Puzzle[Any]], title: str | None = None, paper: str = "a4", **options: Any
) -> bytes:
    """A PDF of these puzzles, with their rules in front and their answers at the back.

    `paper` is "a4" or "letter". The options of a search, such as `timeout`, apply to each puzzle.
    Raises InputError if one has no solution.
    """
    paper_size(paper)
    expect(title or "", str, "the title")
    given = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not given or not all(isinstance(each, Puzzle) for each in given):
        raise InputError("a booklet needs one puzzle or more, such as load_all gives")
    answers = [answer_to(each, number, options) for number, each in enumerate(given, 1)]
    return booklet_of(answers, title, paper)


def answer_to(puzzle: Puzzle[Any], number: int, options: dict[str, Any]) -> Answer:
    name = f"puzzle {number} ({quoted(puzzle.title)})" if puzzle.title else f"puzzle {number}"
    solution = None
    with closing(puzzle.solutions(**options)) as solutions:
        try:
            solution = next(solutions, None)
            if solution is None:
                raise InputError(f"{name} has no solution: {solutions.reason}")
            return Answer(solution, SEVERAL if next(solutions, None) else "")
        except Stopped as stopped:
            if solution and str(stopped) == AT_THE_LIMIT:
                return Answer(solution, _PERHAPS_SEVERAL)
            stopped.add_note(f"the booklet has no answer to {name}")
            raise


def booklet_of(answers: Sequence[Answer], title: str | None, paper: str) -> bytes:
    puzzles = [answer.solution.puzzle for answer in answers]
    handout = Handout(title or _usual_title(puzzles), paper)
    add_rules(handout, puzzles)
    front, back = [], []
    for number, (solution, note) in enumerate(answers, 1):
        puzzle = solution.puzzle
        name = f"{number}. {puzzle.title}" if puzzle.title else f"Puzzle {number}"
        front.append(Exhibit(picture_of(puzzle), name))
        back.append(Exhibit(picture_of(solution), f"Puzzle {number}", note))
    galleries.add(handout, "Puzzles", front, galleries.TO_WRITE_IN)
    galleries.add(handout, "Answers", back, galleries.TO_READ)
    return handout.pdf()


def _usual_title(puzzles: Sequence[Puzzle[Any]]) -> str:
    labels = {kind_of(puzzle).label for puzzle in puzzles}
    return f"{labels.pop()} puzzles" if len(labels) == 1 else "Mixed puzzles"
