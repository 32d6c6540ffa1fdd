"""The command that invents interlocking puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from snugfit.cli import batch, console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Json, LongRun, Measures, Output
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError, NoDesign, Stopped, quoted
from snugfit.core.files import format_of, numbered
from snugfit.core.questions import option
from snugfit.kinds.registry import kind_named
from snugfit.kinds.writing import formats_of
from snugfit.questions.saving import require_format, require_part_settings

if TYPE_CHECKING:
    from snugfit.questions.designing import Design

_TARGETS = (
    "A box such as 5x5x5, a built-in puzzle, six-piece-burr, 18-piece-burr, "
    "or a file with a picture, a packing, blanks or a mesh."
)
_FAMILIES = "Choose the pieces from a list, such as 'pentacubes, hexacubes', or a file's."
_FRAMES = "A file with a picture of cells to keep as one more piece, or the word edges."
_OPENINGS = "Put the target in a box with this opening, such as top=2x2, or any. Repeatable."
_SEEDS = "With --level, the same seed gives the same design."
_SPREADS = "How far a piece's size may be from the mean. Default: 0.25."
_READ_BACK = ("toml", "xmpuzzle")  # parts or a picture alone would lose the design


@dataclass(frozen=True)
class DesignFlags:
    """The flags that are keywords of `design`, just as they are."""

    into: int | None = option(None, "The number of pieces.")
    from_: Annotated[str | None, typer.Option("--from", metavar="PIECES", help=_FAMILIES)] = None
    top: int = option(1, "Keep so many of the best. With -o they go into numbered files.")
    voids: int | None = option(None, "Hidden empty cells. Default: 1, or any for given pieces.")
    level: int | None = option(None, "Stop at this level. Default: go on for --minutes, or 30 s.")
    seed: Annotated[int | None, typer.Option(min=0, help=_SEEDS)] = None
    size: int | None = option(None, "For a mesh: cubes along its longest side.")
    spread: float | None = option(None, _SPREADS)
    frame: str | None = option(None, _FRAMES)
    start: str | None = option(None, "A design to improve: a file, or a built-in one.")
    length: int | None = option(None, "For a built-in burr: the cubes along a stick.")
    notchable: bool = option(False, "For the six-piece burr: only pieces that a saw can make.")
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
    inputs = [target, wanted.frame, wanted.start, wanted.from_]
    is_numbered = "bed" in settings or wanted.top > 1
    output = protect_inputs(flags, inputs, limits.checkpoint, is_numbered)
    require_part_settings(output, settings)
    if output:
        formats = formats_of(kind_named("packing"), solutions=False)
        require_format(output, [name for name in formats if name != "laser"])  # it is never flat
    found: list[Design] = []
    why: Stopped | NoDesign | None = None
    has_failed = False

    def show_progress(better: Design) -> None:
        is_harder = not found or better.level > found[-1].level
        found[:] = [better]
        if is_harder:
            console.tell(f"level {better.level} after {search.seconds:.1f} s")

    try:
        designing.design(
            target,
            **asdict(wanted),
            opening=_opening_in(opening or []),
            unique=not several,
            on_better=show_progress,
            timeout=search.timeout,
            threads=limits.threads,
            checkpoint=limits.checkpoint,
            cluster=limits.cluster,
        )
    except (Stopped, NoDesign) as error:
        why = error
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
            if best and output and not isinstance(why, NoDesign):
                for rank, each in enumerate(best.designs, 1):
                    path = numbered(output, rank) if wanted.top > 1 else output
                    if not (has_failed and path.exists()):
                        each.puzzle.save(path, **settings)
                is_kept = format_of(output) in _READ_BACK and not has_failed
        finally:
            if best or why:
                report = designing.report_of(best, why)
                if best and report.solutions:
                    report.lines = _with_designs(report.lines, best, with_text=not is_kept)
                about = {"source": target or wanted.start, "kind": "packing"}
                about["method"] = "every set" if report.values["exhausted"] else "annealing"
                batch.show(report, about, search.seconds, as_json)
    return status.of_report(report)


def _with_designs(lines: Sequence[str], best: Design, with_text: bool) -> list[str]:
    """Add any table. With the puzzle's text the words are comments, so that it can be read back."""
    from snugfit.questions.designing import table_of

    rows = table_of(best) if len(best.designs) > 1 else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [*lines, *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
    return [*(f"# {line}" for line in lines), str(best.puzzle)] if with_text else lines


def _opening_in(flags: list[str]) -> str | dict[str, str | None] | None:
    """A side alone is wholly open. So the word "any" is passed on as a side would be."""
    if len(flags) == 1 and "=" not in flags[0]:
        return flags[0]
    opening: dict[str, str | None] = {}
    for side, is_partly_open, shape in (flag.partition("=") for flag in flags):
        if side in opening:
            raise InputError(f"--opening names the side {quoted(side)} twice")
        opening[side] = shape if is_partly_open else None
    return opening or None
