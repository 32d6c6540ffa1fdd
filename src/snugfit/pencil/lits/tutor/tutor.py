"""The tutor for LITS."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.lits.model import LETTERS, UNSHADED, Lits
from snugfit.pencil.lits.tutor.layout import Layout
from snugfit.pencil.lits.tutor.position import DARK, LIGHT
from snugfit.pencil.lits.tutor.reasoning import Reasoning
from snugfit.pencil.lits.tutor.telling import plainest_part, told
from snugfit.pencil.lits.tutor.what_if import WhatIf
from snugfit.pencil.tutor import SilentTutor, Tutor

LARGEST_REGION = 1_000  # cells. A region's tables grow with the square of its size.


def tutor_for(puzzle: Lits, search: Search) -> Tutor[str]:
    if max(map(len, puzzle.cells_by_region.values())) > LARGEST_REGION:
        return SilentTutor()
    return LitsTutor(puzzle, search)


class LitsTutor(Tutor[str]):
    def __init__(self, puzzle: Lits, search: Search) -> None:
        self._layout = Layout(puzzle, search)
        self._reasoning = Reasoning(self._layout)
        self._what_if = WhatIf(search)

    def note(self, marks: Mapping[Square, str]) -> None:
        layout, position = self._layout, self._reasoning.position
        for square, mark in marks.items():
            cell = layout.board.number(square)
            region = layout.region_of[cell]
            if region < 0:  # a hole
                continue
            position.mark(cell, LIGHT if mark == UNSHADED else DARK)
            if mark in LETTERS:
                position.require(region, layout.shaped[region][LETTERS.index(mark)])

    def next_step(self, truth: Mapping[Square, Sequence[str]]) -> Step | None:
        reasoning = self._reasoning
        if finding := reasoning.easiest():
            return told(reasoning, plainest_part(reasoning, finding))
        self._what_if.forget(reasoning.seen)
        reasoning.seen.clear()
        number = self._layout.board.number
        is_shaded = {number(square): UNSHADED not in true for square, true in truth.items()}
        return self._what_if.step(reasoning, is_shaded)
