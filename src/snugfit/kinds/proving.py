"""What a question with `proof` must meet, whatever its kind."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snugfit.core.errors import InputError
from snugfit.core.files import require_writable
from snugfit.core.questions import Solve, Unique
from snugfit.core.search import Search
from snugfit.kinds.writing import kind_of

if TYPE_CHECKING:
    from snugfit.kinds.puzzle import Puzzle


def require_provable(puzzle: Puzzle[Any], question: Unique) -> None:
    if question.proof is None:
        return
    if puzzle.moves != "none" or (isinstance(question, Solve) and question.hardest):
        raise InputError("a proof cannot cover moves; for fillings alone, set the moves to none")
    if question.symmetric:
        raise InputError("a proof is about all solutions, so it does not go with 'symmetric'")
    folder = Path(question.proof)
    if folder.exists() and not folder.is_dir():
        raise InputError("a proof needs a folder, and this is a file", str(folder))
    if (folder / "README.txt").exists() and not (folder / "formula.cnf").exists():
        raise InputError("a proof would replace the README.txt that is there", str(folder))
    require_writable(folder / "formula.cnf" if folder.exists() else folder)


def write_proof(puzzle: Puzzle[Any], excluded: Sequence[Any], folder: Path, search: Search) -> None:
    """Prove that there is no solution but the excluded."""
    planner = kind_of(puzzle).planner()
    assert planner
    planner.write_proof(puzzle, excluded, Path(folder), search.subsearch())
