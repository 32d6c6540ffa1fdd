"""Writing many solutions to one file as they arrive."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from snugfit.core.errors import InputError, located
from snugfit.core.files import format_of, replacing
from snugfit.core.solution import Solution

_SEPARATORS = {"txt": b"\n", "json": b"", "jsonl": b""}


@contextmanager
def collecting(path: Path, several: bool, **settings: Any) -> Iterator[Callable[[Solution], None]]:
    """A function to hand solutions to. If it gets none, the file is left as it was."""
    format = format_of(path)
    if several and format not in _SEPARATORS:
        raise InputError(
            f"only {', '.join(_SEPARATORS)} files can hold several solutions", str(path)
        )
    if not path.resolve().parent.is_dir():
        raise InputError("cannot write it: its folder does not exist", str(path))
    with ExitStack() as stack:
        streams: list[BinaryIO] = []

        def add(solution: Solution) -> None:
            with located(str(path)):
                content = solution.dumps(format, **settings)
            if streams:
                content = _SEPARATORS[format] + content
            else:
                streams.append(stack.enter_context(replacing(path)))
            streams[0].write(content)

        yield add
