"""A Hooks solution as text, in headed sections, and reading such text back."""

import re
from collections.abc import Iterator
from typing import Any

from snugfit.core.errors import located, quoted
from snugfit.core.grouping import grouped
from snugfit.core.results import Marked, Marks
from snugfit.geometry.cells import Square, squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.pencil import FILLED
from snugfit.pencil.formats.grids import (
    SIGNS_OF_FILLED,
    SIGNS_OF_UNDECIDED,
    find_grids,
    half_finished,
    marks_in,
)
from snugfit.pencil.hooks.model import (
    ANSWER_RULES,
    Hooks,
    HooksSolution,
    Numbers,
    corners_fitting,
    partition,
)
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import Row, Span, rows_of

_PARTITION, _LABELS, _DIGITS = "Hook Partition", "Region -> Label", "Filled Grid"
_PIECES, _AREAS, _ANSWER = "Pentomino Placements", "Empty-region areas", "Answer"
_HEADINGS = (_PARTITION, _LABELS, _DIGITS, _PIECES, _AREAS, _ANSWER)
# Words may follow the number, and so may its working, after a bracket or an equals sign.
_ANSWER_LINE = re.compile(r"([0-9]{1,200})(\.0+)?[^0-9(=]*([(=].*)?")


def rows(solution: HooksSolution, marked: Marked) -> list[Row]:
    size, digits, hooks = solution.puzzle.size, solution.digits, solution.hooks
    cells, letters = squares(size, size), solution.pentominoes
    labels = {hooks[y][x]: digits[y][x] for x, y in cells if digits[y][x]}
    places = grouped((letters[y][x], f"({y + 1},{x + 1})") for x, y in cells)
    pieces = [f"{letter}: {' '.join(places[letter])}" for letter in sorted(places) if letter != "."]

    def span(value: int, colour: int | None, star: bool = False) -> Span:
        return Span(str(value or ".").rjust(len(str(size))) + ("*" if star else " "), colour)

    def digit_span(x: int, y: int) -> Span:
        colour = list(PENTOMINOES).index(letters[y][x]) if letters[y][x] != "." else hooks[y][x] - 1
        return span(digits[y][x], colour if digits[y][x] else None, (x, y) in marked)

    return [
        *rows_of(_PARTITION),
        *([span(number, number - 1) for number in row] for row in hooks),
        *rows_of("", _LABELS, *(f"{number} -> {labels[number]}" for number in sorted(labels))),
        *rows_of("", _DIGITS),
        *([digit_span(x, y) for x in range(size)] for y in range(size)),
        *rows_of("", _PIECES, *(pieces or ["none"])),
        *rows_of("", _AREAS, " ".join(map(str, solution.areas)) or "none"),
        *rows_of("", f"{_ANSWER} ({ANSWER_RULES[solution.puzzle.answer].heading})"),
        *rows_of(str(solution.answer)),
    ]


def rows_showing(puzzle: Hooks, marks: Marks) -> list[Row]:
    pitch = len(str(puzzle.size))
    signs = {0: ".", FILLED: "#"}
    spans = {cell: Span(f"{signs.get(mark, mark):>{pitch}} ") for cell, mark in marks.items()}
    return half_finished((puzzle.size, puzzle.size), spans, pitch)


def read_solutions(puzzle: Hooks, source: Source) -> list[HooksSolution]:
    return [_solution(puzzle, source, sections) for sections in _sections(source)]


def _solution(puzzle: Hooks, source: Source, sections: dict[str, list[Line]]) -> HooksSolution:
    """Read one solution. A partition that is not shown is worked out."""
    if _DIGITS not in sections:
        cause = f"a solution needs the section {_DIGITS!r}"
        raise source.error(cause, source.raw_lines[0].number)
    digits = _numbers(puzzle, source, sections[_DIGITS])
    if _PARTITION in sections:
        hooks = _numbers(puzzle, source, sections[_PARTITION])
    else:
        guesses = corners_fitting(digits)
        hooks = partition(puzzle.corners or next(guesses, ["TL"] * (puzzle.size - 1)))
    if puzzle.pentominoes and _PIECES not in sections:
        cause = f"a solution needs the section {_PIECES!r}; for digits alone, use --partial"
        raise source.error(cause)
    values: dict[str, Any] = {"digits": digits, "hooks": hooks}
    values["pentominoes"] = _letters(puzzle, source, sections.get(_PIECES, []))
    for line in _uncommented(sections.get(_AREAS, []))[:1]:
        with located(line=line.number):
            words = re.findall(r"[^\s,;\[\]]+", line.bare.lower())
            values["areas"] = [whole_number(w, "an area") for w in words if w != "none"]
    for line in _uncommented(sections.get(_ANSWER, []))[:1]:
        # Long answers are often written with their thousands set apart.
        if not (answer := _ANSWER_LINE.fullmatch(re.sub(r"[\s,_]", "", line.bare))):
            raise source.error(f"the answer must be a number: {quoted(line.bare)}", line.number)
        values["answer"] = int(answer[1])
    return puzzle.solution_from_json(values)


def read_marks(puzzle: Hooks, source: Source) -> dict[Square, int]:
    """Read the decided cells of a half-finished grid: each is a label, 0 for empty, or FILLED."""
    meanings = _meanings(puzzle) | dict.fromkeys(SIGNS_OF_FILLED, FILLED)
    lines = next(_sections(source)).get(_DIGITS)
    signs = {*meanings, *SIGNS_OF_UNDECIDED}
    grid = find_grids(source, (puzzle.size,) * 2, signs.__contains__, lines)[0]
    return marks_in(grid, lambda _, word: meanings.get(word))


def _sections(source: Source) -> Iterator[dict[str, list[Line]]]:
    """Group each solution's lines by heading. Text with no headings is a filled grid."""
    refuse_error_cells(source, hash_is_cell=True)
    sections: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line in source.raw_lines:
        words = " ".join(line.words).lower()
        heading = next((name for name in _HEADINGS if words.startswith(name.lower())), None)
        if heading in sections:
            yield sections
            sections = {}
        if heading:
            rest = line.text.partition(":")[2].strip()
            current = sections[heading] = [Line(line.number, rest)] if rest else []
        else:
            current.append(line)
    yield sections or {_DIGITS: current}


def _uncommented(lines: list[Line]) -> list[Line]:
    meant = (Line(number, text.partition("#")[0]) for number, text in lines)
    return [line for line in meant if line.words]


def _meanings(puzzle: Hooks) -> dict[str, int]:
    return {str(digit): digit for digit in range(puzzle.size + 1)} | dict.fromkeys(".-", 0)


def _numbers(puzzle: Hooks, source: Source, lines: list[Line]) -> Numbers:
    meanings = _meanings(puzzle)
    grid = find_grids(source, (puzzle.size,) * 2, meanings.__contains__, lines)[0]
    return tuple(tuple(meanings[word] for word in row.cells) for row in grid)


def _letters(puzzle: Hooks, source: Source, lines: list[Line]) -> list[str]:
    letters = [["."] * puzzle.size for _ in range(puzzle.size)]
    for number, text in _uncommented(lines):
        words = re.findall(r"[A-Z]+|[0-9]+", text.upper())
        if not words or words == ["NONE"]:
            continue
        if words[0] not in PENTOMINOES or len(words) % 2 == 0:
            cause = "expected a pentomino's letter, then its cells as (row,column)"
            raise source.error(cause, number)
        with located(line=number):
            places = [whole_number(word, "row or column", 1, puzzle.size) - 1 for word in words[1:]]
        for y, x in zip(places[::2], places[1::2], strict=True):
            if letters[y][x] != ".":
                raise source.error(f"({y + 1},{x + 1}) is in two pentominoes", number)
            letters[y][x] = words[0]
    return list(map("".join, letters))
