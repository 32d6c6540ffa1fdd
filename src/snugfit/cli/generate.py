"""The command that makes new puzzles."""

import time
from pathlib import Path
from typing import Annotated

import typer

from snugfit.cli import batch, console, status
from snugfit.cli.app import command
from snugfit.cli.convert import BookletPaper, BookletTitle, refuse_booklet_flags
from snugfit.cli.flags import Json, Limits, Output
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import Stopped
from snugfit.core.files import format_of, numbered, write_file
from snugfit.core.search import Search
from snugfit.kinds.protocols import WorkedAnswer
from snugfit.kinds.registry import KINDS, kind_named
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import formats_of, kind_of
from snugfit.questions.generating import series
from snugfit.questions.reports import Report
from snugfit.questions.saving import require_format
from snugfit.text.styled import rows_of
from snugfit.text.wording import listed

_KINDS = listed(kind.name for kind in KINDS.values() if kind.usual_sizes)


@command()
def generate(
    kind: Annotated[str, typer.Argument(help=f"One of {_KINDS}.")],
    limits: Limits,
    flags: Output,
    size: Annotated[
        str | None, typer.Option(help="Such as 10x10, 9 or 4x4x4; or a target's file.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed gives the same puzzle.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many, from successive seeds.")] = 1,
    difficulty: Annotated[str | None, typer.Option(metavar="easy|medium|hard")] = None,
    like: Annotated[
        str | None,
        typer.Option(
            help="A theme to complete; a Hooks to lend its rules; a packing for a challenge."
        ),
    ] = None,
    pieces: Annotated[
        str | None,
        typer.Option(help="A fleet or bank; or sizes to cut a packing into: 8, or 7,7,6,..."),
    ] = None,
    symmetric: Annotated[
        bool, typer.Option("--symmetric", help="Lay out the clues with a half turn's symmetry.")
    ] = False,
    title: BookletTitle = None,
    paper: BookletPaper = None,
    as_json: Json = False,
) -> int:
    """Make a new puzzle that has exactly one solution, or an IcoSoku, which always has many."""
    output = protect_inputs(flags, [size, like], is_numbered=count > 1)
    if output:
        require_format(output, formats_of(kind_named(kind), solutions=False))
    format = format_of(output) if output else None
    refuse_booklet_flags(format, title, paper)
    made: list[Solution] = []
    about, began = {"source": kind, "kind": kind.lower()}, time.perf_counter()
    search = limits.search()
    try:
        for each in series(
            kind, size, seed, difficulty, like, pieces, count, search, format or "", symmetric
        ):
            puzzle, now = each.solution.puzzle, time.perf_counter()
            values = {
                "puzzle": str(puzzle),
                "seed": each.seed,
                "difficulty": each.grade,
                "measure": each.measure,
            }
            lines = [puzzle.title if output else str(puzzle)]
            if made and not output:
                lines.insert(0, "")
            made.append(each.solution)
            batch.show(Report("generated", lines, values), about, now - began, as_json)
            began = now
    except Stopped as stopped:
        if as_json:
            batch.show(Report("stopped"), about, time.perf_counter() - began, as_json)
        console.tell(f"{stopped}, with {len(made)} of {count} made")
    except Exception:
        if output and any(path.exists() for path in _paths(output, count)[: len(made)]):
            # A failed run replaces no file, so the puzzles that it made are shown instead.
            output = None
            for solution in [] if as_json else made:
                console.show(rows_of("", *str(solution.puzzle).splitlines()))
        raise
    finally:  # whatever ends the run, the puzzles already made are kept
        if output and made and format == "pdf":
            write_file(output, _booklet(made, title, paper or "a4"))
        elif output:
            for solution, path in zip(made, _paths(output, count), strict=False):
                solution.puzzle.save(path)
    return status.YES if len(made) == count else status.STOPPED


def _paths(output: Path, count: int) -> list[Path]:
    if count == 1 or format_of(output) == "pdf":
        return [output]
    return [numbered(output, number) for number in range(1, count + 1)]


def _booklet(solutions: list[Solution], title: str | None, paper: str) -> bytes:
    from snugfit.questions.booklet import SEVERAL, booklet_of  # slow to import

    note = "" if kind_of(solutions[0]).generates_unique else SEVERAL
    return booklet_of([WorkedAnswer(each, note) for each in solutions], title, paper, Search())
