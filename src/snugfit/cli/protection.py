"""Keeping a command's output from replacing what the command reads."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from snugfit.cli.flags import Output
from snugfit.core.errors import InputError
from snugfit.core.files import numbered_files
from snugfit.questions.loading import file_read_for


def protect_inputs(
    flags: Output,
    inputs: Iterable[str | None],
    checkpoint: Path | None = None,
    is_numbered: bool = False,
) -> Path | None:
    """The output's path. It is refused if it is an input by any path or link.

    `is_numbered` says that the output may become several files: NAME-1.EXT and so on.
    """
    output, force = flags.path, flags.force
    if output is None:
        if force:
            raise InputError("--force lets -o replace a file, so it needs -o")
        return None
    if checkpoint and _is_same_file(output, checkpoint):
        raise InputError("the output and the checkpoint must be two files", str(output))
    written = [output, *numbered_files(output)] if is_numbered else [output]
    for argument in () if force else filter(None, inputs):
        for path in written:
            if is_read_for(argument, path):
                advice = "choose another name, or use --force to replace it"
                raise InputError(f"the command reads this file; {advice}", str(path))
    return output


def is_read_for(argument: str, path: Path) -> bool:
    with suppress(OSError):  # the path is no file yet, or standard input is none
        if argument == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
        if file := file_read_for(argument):
            return path.samefile(file)
    return False


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return one.resolve() == other.resolve()
