"""Calling kernels: from the cache if they are there, and otherwise after compiling them."""

import atexit
import ctypes
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from snugfit.core.errors import Failure
from snugfit.core.search import log
from snugfit.kernels.compiling import cache
from snugfit.kernels.compiling.arguments import Form, form_of, numbers_of
from snugfit.kernels.compiling.processor import numba_settings

Signatures = tuple[tuple[str, Form], ...]  # each function's name, and the form of its arguments

# Numba's convention: places for a result and an exception, then the arguments. It gives a status.
_NATIVE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_may_compile = ContextVar("may_compile", default=True)


class NotCompiled(Exception):
    """A kernel is not in the cache, and was asked for `without_compiling`."""


@contextmanager
def without_compiling() -> Iterator[None]:
    before = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(before)


class Compiled:
    """One kernel. It frees the GIL, and trusts its arguments to have the forms of the examples."""

    def __init__(self, address: int, owner: object) -> None:
        self._native, self._owner = _NATIVE(address), owner

    def __call__(self, *arguments: Any) -> None:
        self.bound_to(*arguments)()

    def bound_to(self, *arguments: Any) -> Callable[[], None]:
        """Prepare a call that will be made again and again on the same arrays."""
        numbers = list(numbers_of(arguments))
        block, unused = (ctypes.c_int64 * len(numbers))(*numbers), (ctypes.c_int64 * 2)()

        def call() -> None:
            # Naming the arguments here keeps alive the arrays that the block points to.
            if self._native(unused, unused, block):
                raise Failure(f"this is a bug: a kernel failed on {len(arguments)} arguments")

        return call


class Kernels:
    """The kernels of one module, which are compiled together."""

    def __init__(self, module: str, title: str) -> None:
        self._module, self._title = module, title
        self._loaded: dict[Signatures, list[Compiled]] = {}
        self._lock = threading.Lock()

    def load(self, **examples: tuple[Any, ...]) -> dict[str, Compiled]:
        """Load the named functions, for arguments like these. Compiling takes some seconds."""
        signatures = tuple((name, form_of(arguments)) for name, arguments in examples.items())
        return dict(zip(examples, self._functions(signatures), strict=True))

    def load_variants(self, name: str, examples: list[tuple[Any, ...]]) -> list[Compiled]:
        """Load one function several times, once for each example of its arguments."""
        return self._functions(tuple((name, form_of(arguments)) for arguments in examples))

    def _functions(self, signatures: Signatures) -> list[Compiled]:
        with self._lock:
            if signatures not in self._loaded:
                self._loaded[signatures] = _linked(self._code(signatures), len(signatures))
            return self._loaded[signatures]

    def _code(self, signatures: Signatures) -> bytes:
        path = cache.path_for(self._module, repr(signatures))
        if code := cache.kept(path):
            return code
        if not _may_compile.get():
            raise NotCompiled
        log.warning("compiling %s for this processor; later runs will reuse it", self._title)
        code = _compiled(self._module, signatures)
        if not cache.keep(path, code):
            advice = "set SNUGFIT_CACHE to a folder that can be written"
            log.warning("cannot keep it in %s after all; %s", path.parent, advice)
        return code


def _compiled(module: str, signatures: Signatures) -> bytes:
    # Any other setting of Numba's might change the code, but not the name it is kept under.
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment |= numba_settings() | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", "snugfit.kernels.compiling.compiler"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as child:
        atexit.register(child.kill)  # in case this thread has been abandoned by then
        try:
            code, complaints = child.communicate(pickle.dumps((module, signatures)))
        finally:
            child.kill()
            atexit.unregister(child.kill)
    if child.returncode:
        cause = complaints.decode(errors="replace").strip() or f"status {child.returncode}"
        raise Failure(f"cannot compile {module}: {cause[-2_000:]}")
    return code


def _linked(code: bytes, count: int) -> list[Compiled]:
    from llvmlite import binding  # LLVM

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine()
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    linker.add_object_file(binding.ObjectFileRef.from_data(code))
    linker.finalize_object()
    return [Compiled(linker.get_function_address(f"kernel_{n}"), linker) for n in range(count)]
