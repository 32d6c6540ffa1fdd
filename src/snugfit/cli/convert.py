"""The command that writes puzzles in other formats, or binds them in a booklet."""

from typing import Annotated, Any

import typer

from snugfit.cli import console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Choice, Limits, Measures, Output, Puzzles
from snugfit.cli.protection import protect_inputs
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import InputError, located
from snugfit.core.files import format_of, require_writable, write_file
from snugfit.core.questions import Solve
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.questions.loading import load_chosen

BookletTitle = Annotated[str | None, typer.Option("--title", help="For a booklet: its title.")]
BookletPaper = Annotated[
    str | None,
    typer.Option("--paper", metavar="a4|letter", help="For a booklet: its paper. Default: a4."),
]


@command()
def convert(
    puzzles: Puzzles,
    limits: Limits,
    choice: Choice,
    flags: Output,
    measures: Measures,
    to: Annotated[str | None, typer.Option(help="The format, such as url, toml or png.")] = None,
    title: BookletTitle = None,
    paper: BookletPaper = None,
) -> int:
    """Write a puzzle in another format or as a picture, or several as a PDF booklet."""
    search, settings = limits.search(), measures.given
    output = protect_inputs(flags, puzzles, is_numbered="bed" in settings)
    if output:
        require_writable(output)
    with cut_off_after(search.timeout):
        loaded = [
            (name, each)
            for name in puzzles
            for each in load_chosen(name, choice.kind, choice.problem)
        ]
    first, *others = (puzzle for _, puzzle in loaded)
    format = (to or (format_of(output) if output else first.formats[0])).lower()
    refuse_booklet_flags(format, title, paper)
    is_booklet = format == "pdf" and bool(others or title is not None or paper is not None)
    if settings and (is_booklet or others):
        raise InputError(f"{min(settings)} does not apply to {format} files of several puzzles")
    if is_booklet:
        content = _booklet(loaded, title, paper or "a4", search)
    elif len(puzzles) > 1:
        raise InputError("only a PDF booklet holds several puzzles: name one, or use -o FILE.pdf")
    else:
        with cut_off_after(search.seconds_left), located(puzzles[0]):
            if output and "bed" in settings:  # perhaps a file for each plate
                first.save(output, format, **settings)
                return status.YES
            every = [first, *others]
            content = _bundled(every, format) if others else first.dumps(format, **settings)
    if output:
        write_file(output, content)
    else:
        console.show_bytes(content)
    return status.YES


def refuse_booklet_flags(format: str | None, title: str | None, paper: str | None) -> None:
    """Refuse, before any search, these flags without a booklet, or an unknown paper."""
    if format != "pdf" and (title is not None or paper is not None):
        raise InputError("--title and --paper are for a booklet, so they need -o FILE.pdf")
    if paper is not None:
        from snugfit.pictures.handouts import paper_size  # Matplotlib

        paper_size(paper)


def _bundled(puzzles: list[Any], format: str) -> bytes:
    """Several problems from one BurrTools file, in one file again."""
    from snugfit.packing.formats.burrtools.write import bundle

    if puzzles[0].kind == "packing" and (content := bundle(puzzles, format)):
        return content
    raise InputError(f"a {format} file holds only one of its problems; choose with --problem")


def _booklet(
    loaded: list[tuple[str, Puzzle[Any]]], title: str | None, paper: str, search: Search
) -> bytes:
    from snugfit.questions.booklet import answer_to, booklet_of  # Matplotlib

    answers = []
    for number, (argument, puzzle) in enumerate(loaded, 1):
        with located(argument):
            answers.append(answer_to(puzzle, number, search, Solve()))
    return booklet_of(answers, title, paper, search)
