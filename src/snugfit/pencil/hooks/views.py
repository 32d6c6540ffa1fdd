"""Showing Hooks puzzles, in pictures and on the web page."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Mapping

from snugfit.core.errors import InputError, unknown
from snugfit.core.results import Marked, Marks, Step
from snugfit.core.search import Search
from snugfit.geometry.cells import squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.pencil import FILLED
from snugfit.pencil.hooks.clues import (
    EDGES,
    FIRST_PENTOMINO,
    MEASURE_NAMES,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
    name_of,
    parse_clue,
)
from snugfit.pencil.hooks.measures import cell_clues, printed_cells
from snugfit.pencil.hooks.model import (
    ANSWER_RULES,
    LARGEST_SIZE,
    SWITCHES,
    Hooks,
    HooksSolution,
    partition,
)
from snugfit.pencil.hooks.solution_text import rows_showing
from snugfit.pencil.hooks.tutor.tutor import known_hooks
from snugfit.pencil.hooks.words import clue_phrase, notes_on, signs_of
from snugfit.pencil.views import LOOK, PencilView, draw_dot, marks_of, ring
from snugfit.pictures.colours import BLANK, INK, PAPER, colour_of
from snugfit.pictures.picture import Picture, flowed, middle
from snugfit.pictures.sketch import Spot, Values, key_of
from snugfit.text.forms import cell_key, either_form, list_of, require_form, table_of
from snugfit.text.styled import Row, plain
from snugfit.text.values import expect, integer

_LETTER, _WIDEST_BESIDE, _WIDEST_ABOVE = 0.36, 3.0, 1.6  # in cells
_NOTE_SIZE, _FEWEST_LETTERS = 0.34, 24  # to a line
_FURTHEST_CLUE = 200  # from the corner of the grid
_REGION, _LINE_NUMBER = "#2f6fd0", "#6b7683"


def puzzle_picture(puzzle: Hooks, marked: Marked) -> Picture:
    return _grid(puzzle, None, marked)


def solution_picture(solution: HooksSolution, marked: Marked) -> Picture:
    return _grid(solution.puzzle, solution, marked)


def _number_lines(picture: Picture, size: int) -> None:
    """Number the rows and columns inside the grid, where they cannot be taken for clues."""
    for line in range(size):
        picture.label(f"c{line + 1}", (line + 0.78, 0.17), 0.19, _LINE_NUMBER)
        picture.label(f"r{line + 1}", (0.2, line + 0.83), 0.19, _LINE_NUMBER)


def _grid(puzzle: Hooks, solution: HooksSolution | None, marked: Marked) -> Picture:
    size, cells = puzzle.size, squares(puzzle.size, puzzle.size)
    picture = Picture(size, size)
    hooks = solution.hooks if solution else puzzle.corners and partition(puzzle.corners)
    for x, y in cells:
        picture.cell((x, y), BLANK if hooks and hooks[y][x] % 2 == 0 else PAPER)
    if solution:
        _draw_digits(picture, solution)
    picture.borders({(x, y): hooks and hooks[y][x] for x, y in cells})
    _draw_inside_clues(picture, puzzle, solved=solution is not None)
    ring(picture, marked)
    notes = [f"Answer: {solution.answer}"] if solution else []
    return _with_notes(_with_outside_clues(picture, puzzle), notes_on(puzzle) + notes)


def _draw_inside_clues(picture: Picture, puzzle: Hooks, solved: bool) -> None:
    cells = squares(puzzle.size, puzzle.size)
    for clue in puzzle.clues:
        if isinstance(clue, RegionsClue):
            picture.borders({(x, y): clue.rows[y][x] for x, y in cells}, _REGION, 0.04)
            picture.borders(dict.fromkeys(cells))
        elif isinstance(clue, CellClue):
            _draw_cell_clue(picture, clue, solved)


def _draw_digits(picture: Picture, solution: HooksSolution) -> None:
    for x, y in squares(solution.puzzle.size, solution.puzzle.size):
        if digit := solution.digits[y][x]:
            letter = solution.pentominoes[y][x]
            colour = digit - 1 if letter == "." else list(PENTOMINOES).index(letter)
            picture.cell((x, y), colour_of(colour))
            picture.label(digit, middle((x, y)), 0.55)
            if letter != ".":
                picture.label(letter, (x + 0.81, y + 0.79), 0.24, bold=True)


def _draw_cell_clue(picture: Picture, clue: CellClue, solved: bool) -> None:
    at = middle(clue.cell)
    if clue.measure != "DIGIT":
        picture.disc(at, 0.38, PAPER, INK)
        picture.label(clue.value, at, 0.38, room=0.6)
    elif not clue.value:
        picture.label("\u00d7", at)
    elif solved:
        picture.line([(at[0] - 0.17, at[1] + 0.3), (at[0] + 0.17, at[1] + 0.3)], width=0.04)
    else:
        picture.label(clue.value, at, 0.55, bold=True)


def _with_outside_clues(grid: Picture, puzzle: Hooks) -> Picture:
    """Add the outside clues, with the margins that they need. Several for a line stand in a row."""
    signs, size = signs_of(puzzle), puzzle.size
    clues = [clue for clue in puzzle.clues if isinstance(clue, OutsideClue)]
    texts = {clue: f"{clue.value}{signs.get(clue.measure, '')}" for clue in clues}
    used: dict[tuple[str, int], float] = defaultdict(float)
    for clue, text in texts.items():
        is_beside = clue.edge in ("LEFT", "RIGHT")
        room = min(_LETTER * len(text), _WIDEST_BESIDE if is_beside else _WIDEST_ABOVE)
        if not is_beside and clue.index % 2 and _is_crowded(clue, texts):
            used.setdefault((clue.edge, clue.index), 0.55)
        depth = max(1, room + 0.5) if is_beside else 1
        out = used[clue.edge, clue.index] + depth / 2
        used[clue.edge, clue.index] += depth
        across, along = -out if clue.edge in ("TOP", "LEFT") else size + out, clue.index + 0.5
        grid.label(text, (across, along) if is_beside else (along, across), bold=True, room=room)
    top, bottom, left, right = (
        max((depth for (side, _), depth in used.items() if side == edge), default=0)
        for edge in EDGES
    )
    picture = Picture(left + size + right, top + size + bottom)
    picture.place(grid, (left, top))
    return picture


def _is_crowded(clue: OutsideClue, texts: Mapping[OutsideClue, str]) -> bool:
    """Whether a clue would run into that of the next column, and so must stand further out."""
    return any(
        len(texts[clue]) + len(text) > 4
        for other, text in texts.items()
        if other.edge == clue.edge and abs(other.index - clue.index) == 1
    )


def _with_notes(picture: Picture, notes: list[str]) -> Picture:
    letters = max(_FEWEST_LETTERS, int(picture.width / (0.55 * _NOTE_SIZE)))
    lines = [line for note in notes for line in textwrap.wrap(note, letters)]
    captions = (
        Picture(0, -_NOTE_SIZE).captioned(line, _NOTE_SIZE, longest=letters) for line in lines
    )
    return flowed([picture, *captions], gap=0.2)


def _clue_form(value: object, place: str) -> None:
    is_text = isinstance(expect(value, dict, place).get("value"), str)
    form = {"spot": list_of(3, int), "measure": str, "value": str if is_text else int}
    if stray := require_form(value, form, place).keys() - form:
        raise unknown(f"key of {place}", min(stray), form)


_SKETCH = {
    "size": int,
    "clues": [_clue_form],
    "regions": [[str]],
    "corners": either_form(None, [str]),
    "answer": str,
    "rules": dict.fromkeys(SWITCHES, bool),
}


class HooksView(PencilView):
    """A sketch has each clue at its spot. Further clues of a line stand further out."""

    sketch_form, work_form = _SKETCH, {"marks?": table_of(cell_key, int)}

    def require_drawable(self, sketch: Values, work: Values) -> None:
        size = integer(sketch["size"], "size", 1, LARGEST_SIZE)
        if any([len(row) for row in rows] != [size] * size for rows in sketch["regions"]):
            raise InputError("the regions must cover the grid")
        for clue in sketch["clues"]:
            for n in clue["spot"]:
                integer(n, "a clue's place", -_FURTHEST_CLUE, _FURTHEST_CLUE)

    def rows_showing(self, puzzle: Hooks, marks: Marks) -> list[Row]:
        printed = {cell: value for _, cell, value in cell_clues(puzzle) if value is not None}
        return rows_showing(puzzle, {**printed, **marks})

    def step_picture(self, puzzle: Hooks, marks: Marks, step: Step) -> Picture:
        size, cells, look = puzzle.size, squares(puzzle.size, puzzle.size), set(step.look)
        picture, marks = Picture(size, size), {**marks, **dict(step.marks)}
        printed, hooks = printed_cells(puzzle), known_hooks(puzzle, marks)
        for cell in cells:
            picture.cell(cell, LOOK if cell in look else PAPER)
            if cell not in marks or cell in printed:
                continue
            if marks[cell]:
                picture.label("#" if marks[cell] == FILLED else marks[cell], middle(cell), 0.55)
            else:
                draw_dot(picture, cell)
        picture.borders({cell: hooks.get(cell) for cell in cells})
        _draw_inside_clues(picture, puzzle, solved=False)
        ring(picture, dict(step.marks))
        _number_lines(picture, size)
        return _with_outside_clues(picture, puzzle)

    def kit(self) -> Values:
        return {
            "blank": self.sketch_of(Hooks(5)),
            "measures": [*MEASURE_NAMES, FIRST_PENTOMINO],
            "letters": list(PENTOMINOES),
            "answers": list(ANSWER_RULES),
            "largest": LARGEST_SIZE,
        }

    def sketch_of(self, puzzle: Hooks) -> Values:
        return {
            "size": puzzle.size,
            "clues": [
                {"spot": spot, "measure": clue.measure, "value": clue.value}
                for clue, spot in _placed(puzzle)
            ],
            "regions": [clue.rows for clue in puzzle.clues if isinstance(clue, RegionsClue)],
            "corners": puzzle.corners,
            "answer": puzzle.answer,
            "rules": {name: getattr(puzzle, name) for name in SWITCHES},
        }

    def puzzle_of(self, sketch: Values) -> Hooks:
        size = integer(sketch["size"], "size", 1, LARGEST_SIZE)
        clues = [_clue(size, **each) for each in sketch["clues"]]
        for clue in clues:
            _require_sound(clue, size)
        clues += [RegionsClue(tuple(rows)) for rows in sketch["regions"]]
        rules = {name: sketch["rules"][name] for name in SWITCHES}
        return Hooks(size, clues, corners=sketch["corners"], answer=sketch["answer"], **rules)

    def shown(self, solution: HooksSolution) -> Values:
        rule = ANSWER_RULES[solution.puzzle.answer].heading
        areas = " \u00d7 ".join(map(str, solution.areas))
        meaning = f"the product of the empty areas, {areas}" if rule == "product" else f"the {rule}"
        return {
            "headline": str(solution.answer),
            "meaning": meaning,
            "digits": solution.digits,
            "hooks": solution.hooks,
            "pentominoes": solution.pentominoes,
        }

    def aids(self, puzzle: Hooks) -> Values:
        return {"hooks": partition(puzzle.corners) if puzzle.corners else None}

    def blame(self, puzzle: Hooks, reason: str) -> tuple[str, list[Spot]]:
        spots, places = [], dict(_placed(puzzle))
        for clue in puzzle.clues:
            name = re.escape(name_of(clue)) + r"(?=,| and |$)"
            reason, count = re.subn(name, clue_phrase(clue), reason)
            if count and clue in places:
                spots.append(places[clue])
        return reason, spots

    def work_text(self, puzzle: Hooks, work: Values) -> str:
        """The printed cells are left out, since they are not the player's marks."""
        return plain(rows_showing(puzzle, marks_of(work)))

    def is_solved(self, puzzle: Hooks, work: Values, search: Search) -> bool:
        """The player writes only labels, so the solver looks for hooks and pentominoes to suit."""
        marks = dict.fromkeys(map(key_of, squares(puzzle.size, puzzle.size)), 0)
        printed = (c for c in puzzle.clues if isinstance(c, CellClue) and c.measure == "DIGIT")
        marks |= {key_of(clue.cell): clue.value for clue in printed} | work.get("marks", {})
        labels = [mark for mark in marks.values() if mark]
        if FILLED in labels or len(labels) != sum(range(puzzle.size + 1)):
            return False
        grid = self.work_text(puzzle, {"marks": marks})
        return not puzzle.check_partial(grid, cancel=search.cancel)


def _placed(puzzle: Hooks) -> list[tuple[OutsideClue | CellClue, Spot]]:
    """Each clue with its spot in a sketch. `_clue` reads a spot back."""
    placed: list[tuple[OutsideClue | CellClue, Spot]] = []
    depths: Counter[tuple[str, int]] = Counter()
    for clue in puzzle.clues:
        if isinstance(clue, OutsideClue):
            depths[clue.edge, clue.index] += 1
            depth = depths[clue.edge, clue.index]
            across = -depth if clue.edge in ("TOP", "LEFT") else puzzle.size - 1 + depth
            x, y = (clue.index, across) if clue.edge in ("TOP", "BOTTOM") else (across, clue.index)
            placed.append((clue, (x, y, 0)))
        elif isinstance(clue, CellClue):
            placed.append((clue, (*clue.cell, 0)))
    return placed


def _require_sound(clue: Clue, size: int) -> None:
    """A drawing has no lines for an error to name, so it names the clue."""
    try:
        parse_clue(str(clue).split(), size)
    except InputError as error:
        raise InputError(f"{clue_phrase(clue)} cannot be a clue: {error}") from None


def _clue(size: int, spot: Spot, measure: str, value: int) -> Clue:
    x, y, _ = spot
    if not 0 <= y < size:
        return OutsideClue("TOP" if y < 0 else "BOTTOM", x, measure, value)
    if not 0 <= x < size:
        return OutsideClue("LEFT" if x < 0 else "RIGHT", y, measure, value)
    return CellClue((x, y), measure, value)
