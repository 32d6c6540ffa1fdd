"""The command that invents interlocking puzzles."""

from __future__ import annotations

import time
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from snugfit.cli import batch, console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Json, LongRun, Measures, Output
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError, Stopped
from snugfit.core.files import format_of
from snugfit.core.questions import option
from snugfit.kinds.registry import kind_named
from snugfit.kinds.writing import formats_of
from snugfit.questions.saving import require_format, require_part_settings

if TYPE_CHECKING:
    from snugfit.questions.designing import Design

_TARGETS = "A box such as 5x5x5, a built-in puzzle, or a file with a picture, a packing or a mesh."
_FRAMES = "A file with a picture of cells to keep as one more piece, or the word edges."
_OPENINGS = "Put the target in a box with this opening at a corner, such as top=2x2. Repeatable."
_SEEDS = "With --level, the same seed gives the same design."
_SPREADS = "How far a piece's size may be from the mean. Default: 0.25."
_READ_BACK = ("toml", "xmpuzzle")  # parts or a picture alone would lose the design


@dataclass(frozen=True)
class DesignFlags:
    """The flags that are keywords of `design`, just as they are."""

    into: int | None = option(None, "The number of pieces.")
    voids: int | None = option(None, "Hidden empty cells. Default: 1.")
    level: int | None = option(None, "Stop at this level. Default: go on for --minutes, or 30 s.")
    seed: Annotated[int | None, typer.Option(min=0, help=_SEEDS)] = None
    size: int | None = option(None, "For a mesh: cubes along its longest side.")
    spread: float | None = option(None, _SPREADS)
    frame: str | None = option(None, _FRAMES)
    start: str | None = option(None, "A design to improve: a file, or a built-in one.")
    turns: bool = option(False, "Make one that needs a piece to be turned.")


@command()
def design(
    wanted: DesignFlags,
    limits: LongRun,
    flags: Output,
    measures: Measures,
    target: Annotated[str | None, typer.Argument(help=_TARGETS)] = None,
    opening: Annotated[list[str] | None, typer.Option(metavar="SIDE=WxH", help=_OPENINGS)] = None,
    several: Annotated[bool, typer.Option("--several", help="Allow up to 100 solutions.")] = False,
    as_json: Json = False,
) -> int:
    """Cut a shape into pieces that take many moves to come apart."""
    from snugfit.questions import designing  # NumPy

    search, settings = limits.search(), measures.given
    inputs = [target, wanted.frame, wanted.start]
    output = protect_inputs(flags, inputs, limits.checkpoint, "bed" in settings)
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
            **asdict(wanted),
            opening=dict(map(_side_and_shape, opening)) if opening else None,
            unique=not several,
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
                about = {"source": target or wanted.start, "kind": "packing"}
                batch.show(report, about, time.perf_counter() - began, as_json)
    return status.STOPPED if why else status.YES


def _side_and_shape(opening: str) -> tuple[str, str | None]:
    """A side alone is wholly open."""
    side, is_partly_open, shape = opening.partition("=")
    return side, shape if is_partly_open else None
