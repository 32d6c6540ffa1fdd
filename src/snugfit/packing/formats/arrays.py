"""Solutions as NumPy's own files, holding the labels of `PackingSolution.to_array`."""

import io
from collections.abc import Sequence

import numpy as np

from snugfit.core.errors import InputError
from snugfit.packing.model import PackingSolution


def solution_file(solution: PackingSolution) -> bytes:
    return _saved(solution.to_array())


def solutions_file(solutions: Sequence[PackingSolution]) -> bytes:
    """The first index picks the solution."""
    arrays = [solution.to_array() for solution in solutions]
    if len({array.shape for array in arrays}) > 1:
        raise InputError("an npy file holds solutions of one size, and these differ; use jsonl")
    return _saved(np.stack(arrays))


def _saved(array: np.ndarray) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()
