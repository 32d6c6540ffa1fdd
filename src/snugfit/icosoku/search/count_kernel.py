"""The inner loop of the exact count."""

from typing import Annotated, Any

import numpy as np

from snugfit.kernels.native.arguments import Ints2D
from snugfit.kernels.native.decorators import kernel_for

_WIDTHS = [(np.uint32, np.uint32), (np.uint32, np.uint64), (np.uint64, np.uint64)]


@kernel_for({"before": before, "after": after} for before, after in _WIDTHS)
def carry_ways(
    steps: Ints2D,
    pairs: Annotated[Any, np.uint32, 2],
    before: Annotated[Any, "before"],
    after: Annotated[Any, "after"],
) -> None:
    """A step names a row of each layer, and the stretch of `pairs` that joins their hands."""
    for step in steps:
        source, target = before[step[0] :], after[step[1] :]
        for at in range(np.uint64(step[2]), np.uint64(step[3])):
            target[pairs[at, 1]] += source[pairs[at, 0]]
