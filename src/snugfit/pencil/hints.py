"""A pencil puzzle's hint, and how it is shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from snugfit.core.results import Hint, Marks, Step
from snugfit.pictures.picture import Picture
from snugfit.text.styled import Row


@dataclass(frozen=True)
class PencilHint(Hint):
    """`cells` is the first of the cells that its `step` decides. `start` is the player's marks."""

    step: Step | None = None
    start: Marks = field(default_factory=dict, hash=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | (self.step.to_json() if self.step else {})


def hint_of(step: Step, start: Marks) -> PencilHint:
    cell, value = step.marks[0]
    return PencilHint("found", (cell,), value, step.because, step.message, step=step, start=start)


@dataclass(frozen=True)
class Showing:
    """Shows a genre's hints, given how it shows marks and steps."""

    rows_showing: Callable[[Any, Marks], list[Row]]
    step_picture: Callable[[Any, Marks, Step], Picture]

    def hint_rows(self, puzzle: Any, hint: PencilHint) -> list[Row]:
        if hint.step is None:
            return []
        return self.rows_showing(puzzle, {**hint.start, **dict(hint.step.marks)})

    def hint_picture(self, puzzle: Any, hint: PencilHint) -> Picture:
        """Without a step, the wrong marks are ringed as a step's new ones are."""
        blamed = tuple((cell, hint.start[cell]) for cell in hint.wrong)
        return self.step_picture(puzzle, hint.start, hint.step or Step("", hint.message, blamed))
