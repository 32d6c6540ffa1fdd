"""Writing Hooks puzzles as text."""

from __future__ import annotations

from snugfit.pencil.hooks.answers import DEFAULT_ANSWER
from snugfit.pencil.hooks.model import Hooks
from snugfit.text.styled import one_line

# The rules that a file can switch, and how they stand by default.
RULES = {"LABEL-EQUALS-HOOK-SIZE": False, "CONNECTED": True, "NO-2X2": True, "PENTOMINOES": True}


def attribute(rule: str) -> str:
    return rule.lower().replace("-", "_")


def text(puzzle: Hooks) -> str:
    lines = [f"# {one_line(puzzle.title)}"] if puzzle.title else []
    lines.append(f"SIZE {puzzle.size}")
    for rule, usual in RULES.items():
        if getattr(puzzle, attribute(rule)) != usual:
            lines.append(f"RULE {rule} {'OFF' if usual else 'ON'}")
    if puzzle.corners:
        lines.append(f"CORNERS {' '.join(puzzle.corners)}")
    if puzzle.answer != DEFAULT_ANSWER:
        lines.append(f"ANSWER {puzzle.answer}")
    return "".join(f"{line}\n" for line in [*lines, *puzzle.clues])
