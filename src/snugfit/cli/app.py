"""The Typer application, the options that commands share, and the way every command ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec

import typer

import snugfit
from snugfit.api import questions
from snugfit.cli import console, status
from snugfit.cli.signals import Terminated, heeding_sigterm
from snugfit.core.errors import InputError
from snugfit.text.source import Source

P = ParamSpec("P")

app = typer.Typer(
    help="Solve, count, check, generate and draw piece-placement puzzles.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_FORMS = "A file, -, a catalogue name, a phrase, a puzz.link address or twelve pegs."
PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help=_FORMS)]
Puzzles = Annotated[list[str], typer.Argument(metavar="PUZZLE...", help=_FORMS)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Minutes = Annotated[
    float | None, typer.Option(help="Time limit for each puzzle; fractions allowed.")
]
Threads = Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", "-v", help="Show search figures on standard error.")
]
KindName = Annotated[str | None, typer.Option("--kind", help="Do not guess the kind of puzzle.")]
UpToName = Annotated[
    str | None,
    typer.Option(
        metavar="none|rotation|symmetry", help="Which packings count as one. Default: symmetry."
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here. The extension picks the format.")
]
Force = Annotated[
    bool,
    typer.Option(
        "--force", help="Let -o replace an input, or a listing that its checkpoint did not write."
    ),
]
Problem = Annotated[
    int | None, typer.Option(help="Only this problem, from 0, of a file that holds several.")
]
Assemble = Annotated[
    bool,
    typer.Option(
        "--assemble", help="Put packings together, by straight slides unless --turns is given."
    ),
]
Turns = Annotated[
    bool, typer.Option("--turns", help="With --assemble: pieces of cubes may make quarter turns.")
]
CheckpointFile = Annotated[
    Path | None,
    typer.Option("--checkpoint", help="Record progress here; the same command resumes."),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Convention = Annotated[
    str | None, typer.Option(metavar="default|java", help="How IcoSoku's numbered lines are meant.")
]


def command(name: str | None = None) -> Callable[[Callable[P, int]], Callable[P, None]]:
    """Register a function that returns its exit status. No error leaves it as a traceback."""

    def register(function: Callable[P, int]) -> Callable[P, None]:
        @wraps(function)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            console.prepare()
            console.be_verbose(bool(kwargs.get("verbose")))
            try:
                with heeding_sigterm():
                    code = function(*args, **kwargs)
                sys.stdout.flush()
            except BrokenPipeError:
                # Python flushes once more on the way out, and would complain.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                code = status.PIPE_CLOSED
            except KeyboardInterrupt as interrupt:
                console.tell("; ".join(["interrupted", *getattr(interrupt, "__notes__", [])]))
                code = (
                    status.TERMINATED if isinstance(interrupt, Terminated) else status.INTERRUPTED
                )
            except Exception as error:
                code, message = status.explain(error)
                console.tell(message)
            raise typer.Exit(code)

        return app.command(name)(guarded)

    return register


def seconds_of(minutes: float | None) -> float | None:
    if minutes is not None and not minutes >= 0:
        raise InputError("--minutes must be a number, 0 or more")
    return None if minutes is None else 60 * minutes


def search_options(minutes: float | None, threads: int | None, **others: Any) -> dict[str, Any]:
    options = {"timeout": seconds_of(minutes), "threads": threads, **others}
    questions.validate(options)
    return options


def read_argument(argument: str) -> Source:
    return Source.from_stdin() if argument == "-" else Source.from_file(argument)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"snugfit {snugfit.__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
