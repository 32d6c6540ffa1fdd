"""Compiling every kernel for a target: lowered once, emitted for each processor, and linked.

Each step's file is kept under a digest of all that went into it, so an edit redoes one kernel.
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from building import ROOT
from building.linking import linked
from building.targets import Processor, Target
from snugfit.core.files import write_file
from snugfit.core.search import available_cores

_SOURCE, _CACHE = ROOT / "src", ROOT / "build" / "kernels"
_IMPORT = re.compile(r"^from (snugfit[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# These are lowered for each width of vector. LLVM fits the others to the processor by itself.
_WRITTEN_IN_BLOCKS = ("snugfit.kernels.cover.vector.kernel",)


def build_libraries(target: Target, folder: Path, checks_bounds: bool = False) -> None:
    """Leave in a folder the target's libraries, and nothing else."""
    _CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(available_cores()) as threads:
        by_module = list(
            threads.map(lambda module: _objects(module, target, checks_bounds), kernel_modules())
        )
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(folder.iterdir())
    for processor, objects in zip(target.processors, zip(*by_module, strict=True), strict=True):
        library = folder / f"kernels-{processor.bits}{target.suffix}"
        write_file(library, linked(objects, target.triple, library.name))
        stale.discard(library)
    for library in stale:
        library.unlink()


def kernel_modules() -> list[str]:
    """The modules that declare kernels, with the longest first so that the cores end together."""
    paths = [path for path in _SOURCE.rglob("*.py") if b"\n@kernel" in path.read_bytes()]
    paths.sort(key=lambda path: (-path.stat().st_size, path))
    return [".".join(path.relative_to(_SOURCE).with_suffix("").parts) for path in paths]


def sources_of(module: str) -> dict[str, str]:
    """The text of a module, and of all of ours that it imports."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = _SOURCE.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.is_file():
            sources[name] = path.read_text("utf-8")
            for package, members in _IMPORT.findall(sources[name]):
                waiting += [package, *(f"{package}.{m}" for m in re.findall(r"\w+", members))]
    return sources


def _objects(module: str, target: Target, checks_bounds: bool) -> list[Path]:
    return [
        _emitted(module, _lowered(module, each.bits, checks_bounds), target.triple, each)
        for each in target.processors
    ]


def _lowered(module: str, bits: int, checks_bounds: bool) -> Path:
    settings = {
        "SNUGFIT_VECTOR_BITS": str(bits if module in _WRITTEN_IN_BLOCKS else 128),
        "NUMBA_BOUNDSCHECK": str(int(checks_bounds)),
    }
    sources = sorted(sources_of(module).items())
    return _step("lowering", module, [module], settings, sources, ".bc")


def _emitted(module: str, bitcode: Path, triple: str, processor: Processor) -> Path:
    arguments = [os.path.relpath(bitcode, ROOT), triple, processor.name, processor.features]
    return _step("emitting", f"{module} for {processor.name}", arguments, {}, (), ".o")


def _step(
    step: str,
    subject: str,
    arguments: list[str],
    settings: dict[str, str],
    sources: object,
    suffix: str,
) -> Path:
    """Run one of this folder's programs, unless its output is in the cache."""
    program = Path(__file__).with_name(f"{step}.py").read_bytes()
    inputs = program, arguments, settings, sources, version("numba"), version("llvmlite")
    output = _CACHE / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]}{suffix}"
    if not output.exists():
        sys.stderr.write(f"{step} {subject}\n")
        # Any other setting of Numba's might change the code, but not the name it is kept under.
        environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
        command = [sys.executable, "-m", f"building.{step}", *arguments, str(output)]
        subprocess.run(command, cwd=ROOT, env=environment | settings, check=True)
    return output
