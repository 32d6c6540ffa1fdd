"""The terminal: results on standard output, and everything else on standard error."""

import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.search import Progress, log
from snugfit.pictures.colours import colour_of
from snugfit.text.styled import Row, Span, plain, printable

_BAR_DELAY_SECONDS = 0.5


def prepare(log_level: int) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file must read back the same, whatever this machine's code page is.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    sys.set_int_max_str_digits(0)  # counts can run to thousands of digits
    log.handlers = [_Notices()]
    log.setLevel(log_level)


def show(rows: Iterable[Row]) -> None:
    is_colourful = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    if is_colourful and os.environ.get("TERM") != "dumb":
        _show_in_colour(rows)
    else:
        print(plain(rows), flush=True)


def show_json(values: dict[str, Any]) -> None:
    print(json.dumps(values), flush=True)


def show_bytes(content: bytes) -> None:
    """Print a file's content exactly, but to a terminal without the codes that would steer it."""
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(content)
    elif b"\0" in content:
        raise InputError("this format is not text; name a file with -o")
    else:
        print(printable(content.decode(errors="replace")), end="")


def tell(message: str) -> None:
    print(f"snugfit: {printable(message)}", file=sys.stderr, flush=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None] | None]:
    """A callback that shows a bar on a terminal, once the search has run for a moment."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bars: list[Any] = []

        def update(progress: Progress) -> None:
            if not bars and progress.seconds > _BAR_DELAY_SECONDS:
                bars.append(stack.enter_context(_new_bar()))
                bars[0].add_task("")
            for bar in bars:
                total = None if progress.fraction is None else 1
                found = f"{progress.found:,} found"
                bar.update(0, total=total, completed=progress.fraction or 0, description=found)

        yield update


def _new_bar() -> Any:
    from rich import progress
    from rich.console import Console

    columns = progress.Progress.get_default_columns()
    return progress.Progress(*columns, console=Console(stderr=True), transient=True)


def _show_in_colour(rows: Iterable[Row]) -> None:
    from rich.console import Console
    from rich.text import Text

    def styled(span: Span) -> tuple[str, str]:
        colour = colour_of(span.colour) if isinstance(span.colour, int) else span.colour
        style = f"black on {colour}" if colour else ""
        return printable(span.text), style

    text = Text("\n").join(Text.assemble(*map(styled, row)) for row in rows)
    Console().print(text, soft_wrap=True)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(self.format(record))
