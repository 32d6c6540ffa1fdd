"""A PDF to hand out: the rules with an example, the puzzles, and the answers at the back."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Any

from snugfit.core.errors import InputError, Stopped, quoted
from snugfit.core.questions import Solve, from_keywords
from snugfit.core.search import AT_THE_LIMIT, Search
from snugfit.kinds.asking import Solutions
from snugfit.kinds.protocols import WorkedAnswer
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import kind_of, picture_of
from snugfit.pictures import galleries
from snugfit.pictures.galleries import Exhibit
from snugfit.pictures.handouts import Handout, paper_size
from snugfit.questions.rules_pages import add_rules
from snugfit.text.values import expect

SEVERAL = "One of several solutions."
_PERHAPS_SEVERAL = "There may be other solutions."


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
    search, question = from_keywords(Solve, options)
    answers = [answer_to(each, number, search, question) for number, each in enumerate(given, 1)]
    return booklet_of(answers, title, paper, search)


def answer_to(puzzle: Puzzle[Any], number: int, search: Search, question: Solve) -> WorkedAnswer:
    name = f"puzzle {number} ({quoted(puzzle.title)})" if puzzle.title else f"puzzle {number}"
    solution = None
    with closing(Solutions(puzzle, search.afresh(), question)) as solutions:
        try:
            solution = next(solutions, None)
            if solution is None:
                raise InputError(f"{name} has no solution: {solutions.reason}")
            return WorkedAnswer(solution, SEVERAL if next(solutions, None) else "")
        except Stopped as stopped:
            if solution and str(stopped) == AT_THE_LIMIT:
                return WorkedAnswer(solution, _PERHAPS_SEVERAL)
            stopped.add_note(f"the booklet has no answer to {name}")
            raise


def booklet_of(
    answers: Sequence[WorkedAnswer], title: str | None, paper: str, search: Search
) -> bytes:
    puzzles = [answer.solution.puzzle for answer in answers]
    handout = Handout(title or _usual_title(puzzles), paper)
    add_rules(handout, puzzles)
    worked = [kind_of(answer.solution).worked_answer(answer, search.afresh()) for answer in answers]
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


def _usual_title(puzzles: Sequence[Puzzle[Any]]) -> str:
    labels = {kind_of(puzzle).label for puzzle in puzzles}
    return f"{labels.pop()} puzzles" if len(labels) == 1 else "Mixed puzzles"
