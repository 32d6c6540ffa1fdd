"""Listing solutions into a JSON Lines file, perhaps in step with a checkpoint.

The checkpoint records how many bytes are settled. Resuming cuts off whatever lies beyond them,
since the jobs that wrote it are still open and will write it again.
"""

import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO

from snugfit.core.errors import InputError, Stopped
from snugfit.core.files import replacing, require_writable, write_error
from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Selection
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.runs.checkpoint import State
from snugfit.runs.jobs import Outcome
from snugfit.runs.tasks import Recorder, Task, finish, started
from snugfit.text.source import MOST_BYTES

Decode = Callable[[Selection], Iterable[Solution]]
_CHUNK = 2**20


def write_all(
    puzzle: Puzzle[Any], task: Task, decode: Decode, path: Path, force: bool, search: Search
) -> int:
    """List into a file, which is left alone until there are results. Returns how many it holds."""
    require_writable(path)

    def resumes(state: State | None) -> bool:
        # A run may be killed after it first writes, and before its checkpoint hears of that.
        if state and not state.output.get("bytes") and _starts_with_solution(path, puzzle):
            return True
        fault = _mismatch(path, state.output if state else {})
        if fault and not force:
            raise InputError(f"{fault}; use --force to begin the listing again", str(path))
        return not fault

    stopped = None
    with ExitStack() as files:

        def open_file() -> BinaryIO:
            # Without a checkpoint nothing can be resumed, so the file is replaced in one step.
            return files.enter_context(path.open("ab") if search.checkpoint else replacing(path))

        journal = _Journal(open_file, decode)
        try:
            with started(task, search, resumes) as (state, checkpoint):
                journal.go_on_from(state.output)
                finish(task.work, state, checkpoint, journal, search)
            journal.stream()
        except OSError as error:
            raise write_error(path, error) from None
        except Stopped as why:  # what was found so far is kept
            stopped = why
    if stopped:
        stopped.at_least = journal.found
        raise stopped
    return journal.found


def _starts_with_solution(path: Path, puzzle: Puzzle[Any]) -> bool:
    with suppress(FileNotFoundError, InputError), path.open("rb") as stream:
        return not puzzle.check(stream.readline(MOST_BYTES))
    return False


def _mismatch(path: Path, settled: dict[str, int]) -> str | None:
    """Why the file is not the listing that a checkpoint describes, if it is not."""
    size = settled.get("bytes", 0)
    if not path.exists():
        return "the checkpoint has written solutions here, but the file is gone" if size else None
    if not size:
        return "the checkpoint did not write this file" if path.stat().st_size else None
    checksum = 0
    with path.open("rb") as stream:
        for start in range(0, size, _CHUNK):
            checksum = zlib.crc32(stream.read(min(_CHUNK, size - start)), checksum)
    return None if checksum == settled["crc32"] else "this file is not as the checkpoint left it"


class _Journal(Recorder):
    def __init__(self, open_file: Callable[[], BinaryIO], decode: Decode) -> None:
        self._open_file, self._decode = open_file, decode
        self._stream: BinaryIO | None = None
        self.found = self._bytes = self._checksum = 0

    def go_on_from(self, settled: dict[str, int]) -> None:
        if settled.get("bytes"):
            self.found, self._bytes = settled["found"], settled["bytes"]
            self._checksum = settled["crc32"]
            self.stream()

    def stream(self) -> BinaryIO:
        """The file, which is opened and cut back to what is settled when it is first wanted."""
        if self._stream is None:
            self._stream = self._open_file()
            self._stream.truncate(self._bytes)
        return self._stream

    def take(self, outcome: Outcome) -> None:
        lines = [each.dumps("jsonl") for found in outcome.solutions for each in self._decode(found)]
        if content := b"".join(lines):
            # Until the checkpoint knows of some bytes, it cannot tell this file from a stranger's.
            self.is_due = not self._bytes
            self.stream().write(content)
            self.found, self._bytes = self.found + len(lines), self._bytes + len(content)
            self._checksum = zlib.crc32(content, self._checksum)

    def settle(self) -> dict[str, int]:
        if self._stream:
            self._stream.flush()
            os.fsync(self._stream.fileno())
        self.is_due = False
        return {"found": self.found, "bytes": self._bytes, "crc32": self._checksum}
