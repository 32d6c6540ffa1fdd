"""The command that invents interlocking puzzles."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Annotated

import typer

from snugfit.cli import batch, console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Json, LongRun, Measures, Output
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError, Stopped
from snugfit.core.files import format_of
from snugfit.kinds.registry import kind_named
from snugfit.kinds.writing import formats_of
from snugfit.questions.saving import require_format, require_part_settings

if TYPE_CHECKING:
    from snugfit.questions.designing import Design

_TARGETS = "A box such as 5x5x5, a built-in puzzle, or a file with a picture, a packing or a mesh."
_FRAMES = "A file with a picture of cells to keep as one more piece, or the word edges."
_OPENINGS = "Put the target in a box with this opening at a corner, such as top=2x2. Repeatable."
_READ_BACK = ("toml", "xmpuzzle")  # parts or a picture alone would lose the design


@command()
def design(
    limits: LongRun,
    flags: Output,
    measures: Measures,
    target: Annotated[str | None, typer.Argument(help=_TARGETS)] = None,
    into: Annotated[int | None, typer.Option(help="The number of pieces.")] = None,
    voids: Annotated[int | None, typer.Option(help="Hidden empty cells. Default: 1.")] = None,
    level: Annotated[
        int | None, typer.Option(help="Stop at this level. Default: go on for --minutes, or 30 s.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="With --level, the same seed gives the same design.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(help="For a mesh: cubes along its longest side.")
    ] = None,
    spread: Annotated[
        float | None,
        typer.Option(help="How far a piece's size may be from the mean. Default: 0.25."),
    ] = None,
    frame: Annotated[str | None, typer.Option(help=_FRAMES)] = None,
    opening: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE=WxH", help=_OPENINGS),
    ] = None,
    start: Annotated[
        str | None, typer.Option(help="A design to improve: a file, or a built-in one.")
    ] = None,
    several: Annotated[bool, typer.Option("--several", help="Allow up to 100 solutions.")] = False,
    turns: Annotated[
        bool, typer.Option("--turns", help="Make one that needs a piece to be turned.")
    ] = False,
    as_json: Json = False,
) -> int:
    """Cut a shape into pieces that take many moves to come apart."""
    from snugfit.questions import designing  # NumPy

    search, settings = limits.search(), measures.given
    output = protect_inputs(flags, [target, frame, start], limits.checkpoint, "bed" in settings)
    require_part_settings(output, settings)
    if output:
        formats = formats_of(kind_named("packing"), solutions=False)
        require_format(output, [name for name in formats if name != "laser"])  # it is never flat
        if opening and format_of(output) == "xmpuzzle":
            raise InputError("a BurrTools file cannot hold a container", str(output))
    found: list[Design] = []
    began, why, has_failed = time.perf_counter(), None, False

    def show_progress(better: Design) -> None:
        found.append(better)
        console.tell(f"level {better.level} after {time.perf_counter() - began:.1f} s")

    try:
        designing.design(
            target,
            into,
            voids,
            level,
            seed,
            size=size,
            spread=spread,
            frame=frame,
            opening=dict(map(_side_and_shape, opening)) if opening else None,
            start=start,
            unique=not several,
            turns=turns,
            on_better=show_progress,
            timeout=search.timeout,
            threads=limits.threads,
            checkpoint=limits.checkpoint,
            cluster=limits.cluster,
        )
    except Stopped as stopped:
        why = stopped
    except KeyboardInterrupt:
        if found:
            why = Stopped("interrupted")
        raise
    except Exception:
        has_failed = True
        raise
    finally:  # whatever ends the run, the best so far is saved or shown
        best, is_kept = found[-1] if found else None, False
        try:
            if best and output and not (has_failed and output.exists()):
                best.puzzle.save(output, **settings)
                is_kept = format_of(output) in _READ_BACK
        finally:
            if best or why:
                report = designing.report_of(best, why, with_text=not is_kept)
                about = {"source": target or start, "kind": "packing"}
                batch.show(report, about, time.perf_counter() - began, as_json)
    return status.STOPPED if why else status.YES


def _side_and_shape(opening: str) -> tuple[str, str | None]:
    """A side alone is wholly open."""
    side, is_partly_open, shape = opening.partition("=")
    return side, shape if is_partly_open else None
