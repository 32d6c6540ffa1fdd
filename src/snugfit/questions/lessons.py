"""Hints and explanations as pictures, with their sentences."""

from typing import Any

from snugfit.core.results import Explanation, Hint
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import kind_of, picture_of
from snugfit.pictures.handouts import TEXT_SIZE, Handout
from snugfit.pictures.paragraphs import lines, paragraph
from snugfit.pictures.picture import Picture, flowed, stacked
from snugfit.pictures.render import render
from snugfit.text.wording import plural

_LARGEST_CELL, _SMALLEST_CELL = 24, 12  # in points
_USUAL_SHARE = 0.275  # of a page's height, for a picture: three steps fit under the title
_LEAST_COLUMN = 170  # for words beside a picture
_GUTTER, _GAP = 18, 7
_KEY = "Rings mark what a step decides, and tinted cells show why. r3c4 is row 3, column 4."


def explanation_pdf(puzzle: Puzzle[Any], explanation: Explanation, paper: str = "a4") -> bytes:
    """A picture and its sentence for each step."""
    kind = kind_of(puzzle)
    handout = Handout(puzzle.title or f"{kind.label}, step by step", paper)
    handout.write(_summary(explanation), 2)
    if explanation.steps:
        handout.write(_KEY)
    else:
        picture = picture_of(puzzle, explanation.wrong)
        handout.add(picture.fitted(handout.width, 0.7 * handout.height, _LARGEST_CELL), _GUTTER)
    marks = dict(explanation.start)
    for number, step in enumerate(explanation.steps, 1):
        picture = kind.step_artist().step_picture(puzzle, dict(marks), step)
        _add_step(handout, picture, f"Step {number}: {step.rule}", step.message)
        marks.update(step.marks)
    return handout.pdf()


def hint_file(puzzle: Puzzle[Any], hint: Hint, format: str) -> bytes:
    """The hint's picture, with its sentence beneath."""
    picture = kind_of(puzzle).hint_artist().hint_picture(puzzle, hint)
    size = max(0.38, picture.width / 45)
    words = paragraph(hint.message, max(picture.width, 30 * size), size)
    whole = flowed([picture, words], gap=1.5 * size)
    return render(whole, format)


def _summary(explanation: Explanation) -> str:
    steps = plural(len(explanation.steps), "step")
    if explanation.status == "unsolvable":
        return f"No solution: {explanation.reason}" if explanation.reason else "No solution."
    if explanation.status == "multiple":
        return f"There are several solutions, and so no grade. They all agree for {steps}."
    grade = f"Grade: {explanation.grade}. " if explanation.grade else ""
    start = " from your marks" if explanation.start else ""
    return f"{grade}Solved in {steps}{start}."


def _add_step(handout: Handout, picture: Picture, heading: str, message: str) -> None:
    """The words go beside the picture if there is room, and else beneath it. They may run on."""

    def words(width: float) -> list[Picture]:
        return [*lines(heading, width, 12, bold=True), *lines(message, width, TEXT_SIZE)]

    usual = _USUAL_SHARE * handout.height / max(picture.width, picture.height)
    cell = min(max(usual, _SMALLEST_CELL), _LARGEST_CELL)
    picture = picture.fitted(handout.width, 0.75 * handout.height, cell)
    column = handout.width - picture.width - _GUTTER
    if column < _LEAST_COLUMN:
        first, *rest = words(handout.width)
        handout.add(stacked([handout.divider(), first, picture], _GAP), _GAP)
        handout.add_each(rest, _GAP)
        return
    handout.add_beside(picture, words(column), _GUTTER, _GAP)
