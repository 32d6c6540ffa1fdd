"""The Typer application, and the way every command ends."""

import logging
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

import snugfit
from snugfit.cli import console, status
from snugfit.cli.flags import with_flags
from snugfit.cli.signals import TERMINATE, Terminated, raising_on
from snugfit.core.files import is_closed_pipe
from snugfit.text.source import Source

app = typer.Typer(
    help="Solve, count, check, generate and draw piece-placement puzzles.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def command(name: str | None = None) -> Callable[[Callable[..., int]], Callable[..., None]]:
    """Register a function that returns its exit status. No error leaves it as a traceback."""

    def register(own: Callable[..., int]) -> Callable[..., None]:
        function = with_flags(own)

        @wraps(function)
        def guarded(**flags: Any) -> None:
            console.prepare(logging.INFO if flags["verbose"] else logging.WARNING)
            try:
                with raising_on(TERMINATE, Terminated):
                    code = function(**flags)
                sys.stdout.flush()
            except KeyboardInterrupt as interrupt:
                console.tell("; ".join(["interrupted", *getattr(interrupt, "__notes__", [])]))
                is_terminated = isinstance(interrupt, Terminated)
                code = status.TERMINATED if is_terminated else status.INTERRUPTED
            except Exception as error:
                if is_closed_pipe(error):
                    # Python flushes once more on the way out, and would complain.
                    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                    raise typer.Exit(status.PIPE_CLOSED) from None
                code, message = status.explain(error)
                console.tell(message)
            raise typer.Exit(code)

        return app.command(name or own.__name__)(guarded)

    return register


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
