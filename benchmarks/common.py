"""Timing, tables, and finding the material that lies outside the repository."""

import importlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
DATA = Path(os.environ.get("SNUGFIT_TEST_DATA", ROOT.parent / "shared/data"))


class Missing(Exception):
    pass


def outside(path: str) -> Path:
    if not (DATA / path).exists():
        raise Missing(f"there is no {path} under SNUGFIT_TEST_DATA")
    return DATA / path


def spike(name: str) -> Any:
    sys.path.append(str(outside("../spikes")))
    return importlib.import_module(name)


def timed(function: Callable[..., T], *arguments: Any, **keywords: Any) -> tuple[float, T]:
    began = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - began, result


def best_of(times: int, function: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    return min((timed(function, *arguments) for _ in range(times)), key=lambda run: run[0])


def apart(program: str, **environment: str) -> tuple[Any, int]:
    """Run a program in a process of its own, for its `result` and its peak memory in MB."""
    peak = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024"
    ending = f"print(json.dumps([result, {peak}]))"
    command = [sys.executable, "-c", f"import json, snugfit\n{program}\n{ending}"]
    output = subprocess.check_output(command, text=True, env=os.environ | environment, cwd=ROOT)
    result, megabytes = json.loads(output.splitlines()[-1])
    return result, megabytes


def agree(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        raise SystemExit(f"The answers differ on {what}: {ours} against {theirs}")


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in (head, ["---"] * len(head), *rows):
        yield "| " + " | ".join(map(figure, row)) + " |"


def figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
