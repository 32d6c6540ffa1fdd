"""The types of the arrays that Python and kernels share."""

from typing import Any

import numpy as np


def record(**fields: Any) -> np.dtype[Any]:
    """The type of an array whose elements kernels can use like objects."""
    return np.dtype(list(fields.items()), align=True)
