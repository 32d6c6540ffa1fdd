"""Hooks on the page."""

from __future__ import annotations

import re
from collections import Counter

from snugfit.core.search import Search
from snugfit.geometry.cells import squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.pencil.hooks.answers import ANSWER_RULES
from snugfit.pencil.hooks.clues import (
    FIRST_PENTOMINO,
    MEASURE_NAMES,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
    name_of,
)
from snugfit.pencil.hooks.draw import outside_spot
from snugfit.pencil.hooks.formats.solution_text import FILLED, rows_showing
from snugfit.pencil.hooks.model import LARGEST_SIZE, Hooks, HooksSolution
from snugfit.pencil.hooks.partitions import partition
from snugfit.pencil.hooks.tutor.phrases import clue_phrase
from snugfit.pictures.sketch import Sketcher, Spot, Values, key_of, spot_of
from snugfit.text.styled import plain

_SWITCHES = ("label_equals_hook_size", "connected", "no_2x2", "pentominoes")


class HooksSketcher(Sketcher):
    """A sketch has each clue at its spot. Further clues of a line stand further out."""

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
            "rules": {name: getattr(puzzle, name) for name in _SWITCHES},
        }

    def puzzle_of(self, sketch: Values) -> Hooks:
        size = sketch["size"]
        clues = [_clue(size, **each) for each in sketch["clues"]]
        clues += [RegionsClue(tuple(rows)) for rows in sketch["regions"]]
        rules = {name: sketch["rules"][name] for name in _SWITCHES}
        return Hooks(size, clues, corners=sketch["corners"], answer=sketch["answer"], **rules)

    def shown(self, solution: HooksSolution) -> Values:
        rule = ANSWER_RULES[solution.puzzle.answer].heading
        areas = " \u00d7 ".join(map(str, solution.areas))
        return {
            "headline": str(solution.answer),
            "meaning": f"the product of the empty areas, {areas}"
            if rule == "product"
            else f"the {rule}",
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
        marks = {spot_of(key)[:2]: mark for key, mark in work.get("marks", {}).items()}
        return plain(rows_showing(puzzle, marks))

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
    placed: list[tuple[OutsideClue | CellClue, Spot]] = []
    depths: Counter[tuple[str, int]] = Counter()
    for clue in puzzle.clues:
        if isinstance(clue, OutsideClue):
            depths[clue.edge, clue.index] += 1
            x, y = outside_spot(clue, puzzle.size, depths[clue.edge, clue.index])
            placed.append((clue, (x, y, 0)))
        elif isinstance(clue, CellClue):
            placed.append((clue, (*clue.cell, 0)))
    return placed


def _clue(size: int, spot: Spot, measure: str, value: int) -> Clue:
    x, y, _ = spot
    if not 0 <= y < size:
        return OutsideClue("TOP" if y < 0 else "BOTTOM", x, measure, value)
    if not 0 <= x < size:
        return OutsideClue("LEFT" if x < 0 else "RIGHT", y, measure, value)
    return CellClue((x, y), measure, value)
