"""Linking object code into a shared library, with the linkers that come with Zig.

They are called directly: `zig cc` would first spend minutes on building a C runtime. The kernels
need only `memset` and its like, which the process that loads them has already.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

_FROM_WINDOWS = "LIBRARY ntdll.dll\nEXPORTS\nmemset\nmemcpy\nmemmove\n__chkstk\n"


def linked(objects: Sequence[Path], triple: str, name: str) -> bytes:
    with TemporaryDirectory() as folder:

        def zig(*arguments: str | Path) -> None:
            subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=folder, check=True)

        if "linux" in triple:
            zig("ld.lld", "-shared", "--strip-all", *objects, "-o", name)
        elif "windows" in triple:
            Path(folder, "ntdll.def").write_text(_FROM_WINDOWS)
            zig("dlltool", "-m", "i386:x86-64", "-d", "ntdll.def", "-l", "ntdll.lib")
            # Code that uses floats names `_fltused`, but never reads it.
            options = ["/dll", "/noentry", "/brepro", "/alternatename:_fltused=memset"]
            zig("lld-link", *options, *objects, "ntdll.lib", f"/out:{name}")
        elif "macos" in triple:
            machine, version = triple.replace("arm64", "aarch64").split("-apple-macosx")
            options = ["-dynamic", "-fstrip", "-fno-compiler-rt", f"-femit-bin={name}"]
            zig("build-lib", "-target", f"{machine}-macos.{version}", *options, *objects)
        else:  # a side module, to which Pyodide supplies what it lacks
            options = ["-shared", "--strip-debug", "--unresolved-symbols=import-dynamic"]
            zig("wasm-ld", "--experimental-pic", *options, *objects, "-o", name)
        return Path(folder, name).read_bytes()
