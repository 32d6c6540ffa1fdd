"""The command that writes puzzles in other formats."""

from __future__ import annotations

from typing import Annotated

import typer

from snugfit.api import loading
from snugfit.api.views import bundled
from snugfit.cli import console, status
from snugfit.cli.app import (
    Clearance,
    KindName,
    Output,
    Problem,
    PuzzleArgument,
    Unit,
    Verbose,
    command,
)
from snugfit.core.errors import located
from snugfit.core.files import format_of, replacing, require_writable


@command()
def convert(
    puzzle: PuzzleArgument,
    output: Output = None,
    to: Annotated[str | None, typer.Option(help="The format, such as url, toml or png.")] = None,
    unit: Unit = None,
    clearance: Clearance = None,
    problem: Problem = None,
    kind: KindName = None,
    verbose: Verbose = False,
) -> int:
    """Write a puzzle in another format, or as a picture."""
    problems = loading.chosen(loading.load_problems(puzzle, kind), problem, puzzle)
    first, *others = loading.all_sound(list(problems.values()))
    if output:
        require_writable(output)
    format = to or (format_of(output) if output else first.formats[0])
    with located(puzzle):
        given = {"unit": unit, "clearance": clearance}
        settings = {name: value for name, value in given.items() if value is not None}
        content = bundled([first, *others], format) if others else first.dumps(format, **settings)
    if output:
        with replacing(output) as stream:
            stream.write(content)
    else:
        console.show_bytes(content)
    return status.YES
