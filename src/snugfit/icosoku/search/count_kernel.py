"""The inner loop of the exact count."""

from typing import Any

import numpy as np

from snugfit.kernels.compiling.decorators import kernel


@kernel
def carry(steps: Any, pairs: Any, before: Any, after: Any) -> None:
    """A step names a row of each layer, and the stretch of `pairs` that joins their hands."""
    for step in steps:
        source, target = before[step[0] :], after[step[1] :]
        for at in range(np.uint64(step[2]), np.uint64(step[3])):
            target[pairs[at, 1]] += source[pairs[at, 0]]
