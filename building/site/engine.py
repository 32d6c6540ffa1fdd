"""The site's Python: Pyodide, the package and what it needs, as a few compressed files.

All of it is compiled to bytecode beforehand, which would take a browser seconds at each start.
"""

import gzip
import io
import shutil
import subprocess
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from building import ROOT
from building.libraries import Package, fetch_libraries
from building.targets import TARGETS

_WORK = ROOT / "build/site"
# package.json names the same version, for its types and for the tests.
PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
    ),
    "build/site/pyodide",
)
_MANIFOLD = Package(
    "manifold-3d",
    "4.0.0",
    "sha512-6N7Deai6HFLLBGp/wUiXgnj3FqWyRi0+H3iLKXM2IjnDjzQmSZnr2UgpR0iKNskxdWAj3R0Uh1sstOKi5rwv0w==",
    ("LICENSE", "manifold.js", "manifold.wasm"),
    "build/site/manifold",
)
_PYTHON = "3.14"
_FROM_PYPI = {
    "packages": [
        "numpy>=2.6,<3",
        "python-sat>=1.9.dev27,<2",
        "six",
        "tomlkit>=0.15.3,<1",
        "pydyf>=0.11,<1",
    ],
    "meshes": ["trimesh>=4.4,<6"],
}
# Patterns for a part of a path. Nothing in the browser uses these.
_UNUSED = """
    *.py *.pyi *.pxd *.a *.h *.c __pycache__ tests *_tests.* testing examples f2py include bin
    pydoc_data _pyrepl unittest xmlrpc wsgiref static libraries cli
""".split()  # noqa: SIM905


def write_engine(folder: Path) -> None:
    fetch_libraries([PYODIDE, _MANIFOLD])
    pyodide, manifold = ROOT / PYODIDE.folder, ROOT / _MANIFOLD.folder
    _gather(pyodide)
    subprocess.run(["node", Path(__file__).with_name("bytecode.mjs"), _WORK], check=True)

    shutil.copytree(manifold, folder, ignore=shutil.ignore_patterns("source.txt"))
    (folder / "LICENSE").rename(folder / "manifold-LICENSE.txt")
    # Not every host knows that .mjs is a script.
    shutil.copy(pyodide / "pyodide.mjs", folder / "pyodide.js")
    shutil.copy(pyodide / "pyodide.asm.mjs", folder / "runtime.js")
    shutil.copy(pyodide / "pyodide-lock.json", folder)
    first = {
        "python": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "library": _zipped([_WORK / "library"]),
        "packages": _zipped([_WORK / "packages", _WORK / "own"]),
    }
    # Their ending is not .gz, for which some hosts would have the browser unpack them first.
    for name, content in (first | {"meshes": _zipped([_WORK / "meshes"])}).items():
        (folder / f"{name}.bin").write_bytes(gzip.compress(content, mtime=0))
    total = sum((folder / f"{name}.bin").stat().st_size for name in first)
    (folder / "sizes.js").write_text(f"export const total = {total};\n")


def _gather(pyodide: Path) -> None:
    """Put each set of sources in a folder. Those from elsewhere stay until `make clean`."""
    if not (_WORK / "library").exists():
        shutil.unpack_archive(pyodide / "python_stdlib.zip", _WORK / "library")
    for name, requirements in _FROM_PYPI.items():
        if not (_WORK / name).exists():
            platform = "--platform", TARGETS["pyodide"].tag, "--python-version", _PYTHON
            options = (
                "--only-binary",
                ":all:",
                "--no-deps",
                "--no-compile",
                "--ignore-requires-python",
            )
            pip = sys.executable, "-m", "pip", "install", "-q", "--target", str(_WORK / name)
            subprocess.run([*pip, *platform, *options, *requirements], check=True)
    (wheel,) = ROOT.glob(f"dist/*{TARGETS['pyodide'].tag}.whl")
    shutil.rmtree(_WORK / "own", ignore_errors=True)
    shutil.unpack_archive(wheel, _WORK / "own", "zip")
    (_WORK / "own/snugfit/web/in_browser/manifold3d.py").replace(_WORK / "meshes/manifold3d.py")


def _zipped(folders: Iterable[Path]) -> bytes:
    """Uncompressed, since the whole compresses better, and a browser unpacks that faster."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for folder in folders:
            for path in sorted(folder.rglob("*")):
                name = path.relative_to(folder)
                is_unused = any(fnmatch(part, each) for part in name.parts for each in _UNUSED)
                if path.is_file() and not is_unused:
                    archive.writestr(ZipInfo(name.as_posix()), path.read_bytes())
    return content.getvalue()
