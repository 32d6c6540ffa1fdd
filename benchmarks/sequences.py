"""Sequences of strips, each as a whole command."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.common import agree, table, timed

_STRIPS = {
    "any X, any Y, any Z in 5xN": ("A349187", 20),
    "any U, any X, any Y in 5xN": ("A247268", 43),
    "any N, any U, any Z in 5xN": ("A358933", 32),
    "any tetrominoes in 4xN": ("", 35),
}


def strips(record: bool) -> Iterator[str]:
    rows = []
    for phrase, (entry, order) in _STRIPS.items():
        seconds, found = timed(_answer, "sequence", phrase, "--terms", "1000")
        agree(len(found["recurrence"]), order, phrase)
        rows.append([f"`{phrase}`", entry, found["states"], order, seconds])
    yield from table(["Phrase", "OEIS", "States", "Order", "Seconds"], rows)
    seconds = min(timed(_answer, "count", "any X, any Y, any Z in 5x820")[0] for _ in range(3))
    yield f"\nThe three counts of `any X, any Y, any Z in 5x820` take {seconds:.2f} seconds."


def _answer(*arguments: str) -> Any:
    command = [sys.executable, "-m", "snugfit", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
