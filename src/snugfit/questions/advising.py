"""The next step, or every step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.questions import Question
from snugfit.core.results import Explanation, Step
from snugfit.core.search import Search
from snugfit.kinds import asking
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import kind_of
from snugfit.questions.reports import Report, stopped
from snugfit.text.source import Source
from snugfit.text.wording import plural


def hint(puzzle: Puzzle[Any], search: Search, question: Question, grid: Source | None) -> Report:
    try:
        found = asking.hint(puzzle, search, question, grid)
    except Stopped as why:
        return stopped(why, "no hint was found yet", cells=[], value=None, because=[])
    rows = kind_of(puzzle).hint_artist().hint_rows(puzzle, found)
    return Report(
        found.status,
        found.message.splitlines(),
        found.to_json(),
        grids=lambda: [[], *rows] if rows else [],
        marked=found.cells or found.wrong,
        advice=found,
    )


def explain(puzzle: Puzzle[Any], search: Search, question: Question, grid: Source | None) -> Report:
    try:
        found = asking.explain(puzzle, search, question, grid)
    except Stopped as why:
        steps = [step.to_json() for step in why.steps]
        report = stopped(why, f"{plural(len(steps), 'step')} so far", grade=None, steps=steps)
        return replace(report, lines=[*_step_lines(why.steps), *report.lines])
    values: dict[str, Any] = {"grade": found.grade, "steps": [s.to_json() for s in found.steps]}
    if found.status == "unsolvable":
        values |= {"reason": found.reason, "wrong": found.wrong}
    return Report(found.status, _explanation_lines(found), values, marked=found.wrong, advice=found)


def _step_lines(steps: Sequence[Step]) -> list[str]:
    lines = []
    pitch = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        first, *others = step.message.splitlines()
        lines.append(f"{number:>{pitch}}. [{step.rule}] {first}")
        lines += [" " * (pitch + 2) + line for line in others]
    return lines


def _explanation_lines(explanation: Explanation) -> list[str]:
    if explanation.status == "unsolvable":
        return [f"There is nothing to explain: {explanation.reason}."]
    uses = Counter(step.rule for step in explanation.steps)
    summary = plural(len(explanation.steps), "step")
    if uses:
        summary += ": " + ", ".join(f"{count} {rule}" for rule, count in uses.most_common())
    if not explanation:
        verdict = "There is more than one solution, and no other cell is the same in all."
    elif explanation.start:
        verdict = f"Solved. From your marks on, it is {explanation.grade}."
    else:
        verdict = f"Solved. Grade: {explanation.grade}."
    return [*_step_lines(explanation.steps), "", f"{summary}.", verdict]
