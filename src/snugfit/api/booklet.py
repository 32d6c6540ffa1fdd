"""A PDF to hand out: the rules with an example, the puzzles, and the answers at the back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from snugfit.api.rules_pages import add_rules
from snugfit.api.views import kind_of, picture_of
from snugfit.core.errors import InputError, Stopped, quoted
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import AT_THE_LIMIT, Search
from snugfit.core.solution import Solution
from snugfit.kinds.table import WorkedAnswer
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
    return booklet_of(answers, title, paper, options)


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


def booklet_of(
    answers: Sequence[Answer],
    title: str | None,
    paper: str,
    options: Mapping[str, Any] | None = None,
) -> bytes:
    puzzles = [answer.solution.puzzle for answer in answers]
    handout = Handout(title or _usual_title(puzzles), paper)
    add_rules(handout, puzzles)
    worked = [_worked(answer, Search.of(options or {})) for answer in answers]
    front, back = [], []
    for number, (puzzle, answer) in enumerate(zip(puzzles, worked, strict=True), 1):
        name = f"{number}. {puzzle.title}" if puzzle.title else f"Puzzle {number}"
        front.append(Exhibit(picture_of(puzzle), name))
        note = f"{answer.note} Its steps follow.".strip() if answer.steps else answer.note
        back.append(Exhibit(picture_of(answer.solution), f"Puzzle {number}", note))
    galleries.add(handout, "Puzzles", front, galleries.TO_WRITE_IN)
    galleries.add(handout, "Answers", back, galleries.TO_READ)
    for number, answer in enumerate(worked, 1):
        if answer.steps:
            heading = f"Puzzle {number}: putting it together"
            galleries.add_steps(handout, heading, answer.key, answer.steps)
    return handout.pdf()


def _worked(answer: Answer, search: Search) -> WorkedAnswer:
    work = kind_of(answer.solution).worked_answer
    return work(*answer, search) if work else WorkedAnswer(*answer)


def _usual_title(puzzles: Sequence[Puzzle[Any]]) -> str:
    labels = {kind_of(puzzle).label for puzzle in puzzles}
    return f"{labels.pop()} puzzles" if len(labels) == 1 else "Mixed puzzles"
