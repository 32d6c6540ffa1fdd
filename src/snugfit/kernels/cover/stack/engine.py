"""The side of a stack engine that Python sees."""

from abc import ABC, abstractmethod
from math import prod
from mmap import ACCESS_COPY, mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from snugfit.kernels.cover.engine import Branch, Sample
from snugfit.kernels.cover.stack.state import COUNTING, LISTING, SAMPLING
from snugfit.kernels.native.loading import bound_kernel

_MEMO_SLOTS = 2**13  # small enough to stay in the second-level cache; larger was slower


class StackEngine(ABC):
    def __init__(self, state: Any, kernel: str) -> None:
        self._state, self._advance = state, bound_kernel(kernel, state)
        self._status, self._root = state.status[0], state.frames[0]
        self._root["weight"] = 1
        self._branch = Branch()

    @abstractmethod
    def _push_root(self, branch: Branch) -> None:
        """Make the branch the first pending child. `_branch` is still the one before."""

    @property
    def finished(self) -> bool:
        return not self._status["top"]

    @property
    def effort(self) -> int:
        return int(self._status["effort"])

    def start(self, branch: Branch, listing: bool = False) -> None:
        self._push_root(branch)
        if branch.banned != self._branch.banned:
            self._state.memo[:] = 0
        self._branch, status = branch, self._status
        status["mode"] = LISTING if listing else COUNTING
        status["top"], status["effort"], status["found"], status["listed"] = 1, 0, 0, 0

    def advance(self, effort: int) -> int:
        status = self._status
        if status["found"] > 2**61:
            # Start the total again before it overflows; no open subtree can now be remembered.
            status["found"], self._state.pending["found"] = 0, -(2**62)
        before = int(status["found"])
        status["limit"], status["listed"] = status["effort"] + effort, 0
        self._advance()
        return int(status["found"]) - before

    def sample(self, branch: Branch, dives: int, seed: int) -> Sample:
        self.start(branch)
        status = self._status
        status["mode"], status["random"] = SAMPLING, seed * 0x9E3779B97F4A7C15 % 2**64
        status["sampled_effort"] = status["sampled_found"] = 0
        self._root["dives"] = dives
        self.advance(2**62)
        return Sample(float(status["sampled_effort"]), float(status["sampled_found"]), self.effort)


def new_memo(words: int) -> NDArray[np.int64]:
    """A memo's slot holds a set of open items, their numbering, and the count of solutions."""
    return aligned((_MEMO_SLOTS, words + 2), np.int64)


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two.

    Most of a stack is never reached. NumPy would ask for huge pages, and clear it all the same.
    """
    size = prod(shape) * np.dtype(dtype).itemsize
    try:
        memory = np.frombuffer(mmap(-1, size + 64, access=ACCESS_COPY), np.uint8)
    except (OSError, OverflowError) as error:  # callers take an OSError for trouble with a file
        raise MemoryError from error
    skip = -memory.ctypes.data % 64
    return memory[skip : skip + size].view(dtype).reshape(shape)
