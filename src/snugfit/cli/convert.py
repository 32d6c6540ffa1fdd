"""The command that writes puzzles in other formats, or binds them in a booklet."""

from __future__ import annotations

from typing import Annotated, Any

import typer

from snugfit.api import loading
from snugfit.api.views import bundled
from snugfit.cli import console, status
from snugfit.cli.app import (
    Force,
    KindName,
    Minutes,
    Output,
    Problem,
    Puzzles,
    Threads,
    Verbose,
    command,
    seconds_of,
)
from snugfit.cli.part_flags import PartSettings, with_part_flags
from snugfit.cli.protection import protect_inputs
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import InputError, located
from snugfit.core.files import format_of, require_writable, write_file
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import Search

BookletTitle = Annotated[str | None, typer.Option("--title", help="For a booklet: its title.")]
BookletPaper = Annotated[
    str | None,
    typer.Option("--paper", metavar="a4|letter", help="For a booklet: its paper. Default: a4."),
]


@command()
@with_part_flags
def convert(
    puzzles: Puzzles,
    output: Output = None,
    force: Force = False,
    to: Annotated[str | None, typer.Option(help="The format, such as url, toml or png.")] = None,
    title: BookletTitle = None,
    paper: BookletPaper = None,
    problem: Problem = None,
    kind: KindName = None,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
    *,
    settings: PartSettings,
) -> int:
    """Write a puzzle in another format or as a picture, or several as a PDF booklet."""
    search = Search(seconds_of(minutes), threads)
    protect_inputs(output, puzzles, force, is_numbered="bed" in settings)
    if output:
        require_writable(output)
    with cut_off_after(search.timeout):
        loaded = [(name, each) for name in puzzles for each in _load(name, kind, problem)]
    first, *others = (puzzle for _, puzzle in loaded)
    format = to or (format_of(output) if output else first.formats[0])
    refuse_booklet_flags(format, title, paper)
    is_booklet = format == "pdf" and bool(others or title is not None or paper is not None)
    if settings and (is_booklet or others):
        raise InputError(f"{min(settings)} does not apply to {format} files of several puzzles")
    if is_booklet:
        options = {"timeout": search.timeout, "threads": threads}
        content = _booklet(loaded, title, paper or "a4", options)
    elif len(puzzles) > 1:
        raise InputError("only a PDF booklet holds several puzzles: name one, or use -o FILE.pdf")
    else:
        with cut_off_after(search.limits()["timeout"]), located(puzzles[0]):
            if output and "bed" in settings:  # perhaps a file for each plate
                first.save(output, format, **settings)
                return status.YES
            content = (
                bundled([first, *others], format) if others else first.dumps(format, **settings)
            )
    if output:
        write_file(output, content)
    else:
        console.show_bytes(content)
    return status.YES


def refuse_booklet_flags(format: str | None, title: str | None, paper: str | None) -> None:
    """Before any search: the flags without a booklet, or a paper that there is not."""
    if format != "pdf" and (title is not None or paper is not None):
        raise InputError("--title and --paper are for a booklet, so they need -o FILE.pdf")
    if paper is not None:
        from snugfit.pictures.handouts import paper_size  # Matplotlib

        paper_size(paper)


def _load(argument: str, kind: str | None, problem: int | None) -> list[Puzzle[Any]]:
    problems = loading.chosen(loading.load_problems(argument, kind), problem, argument)
    return loading.all_sound(list(problems.values()))


def _booklet(
    loaded: list[tuple[str, Puzzle[Any]]], title: str | None, paper: str, options: dict[str, Any]
) -> bytes:
    from snugfit.api.booklet import answer_to, booklet_of  # Matplotlib

    answers = []
    for number, (argument, puzzle) in enumerate(loaded, 1):
        with located(argument):
            answers.append(answer_to(puzzle, number, options))
    return booklet_of(answers, title, paper, options)
