"""The look of a step, whatever the puzzle: where to look is tinted, and what is new is ringed."""

from __future__ import annotations

from snugfit.core.results import Step
from snugfit.pictures.picture import Picture, middle

LOOK = "#fff0b3"


def ring_new_marks(picture: Picture, step: Step) -> None:
    for cell, _ in step.marks:
        picture.ring(middle(cell))
