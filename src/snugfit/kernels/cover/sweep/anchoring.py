"""Making a problem suit the sweep when some of its options have no exactly-once item."""

import numpy as np

from snugfit.kernels.cover.problem import Cover


def anchored(cover: Cover) -> Cover:
    """The same solutions, with a further option for each leading item that they leave unused.

    An item *leads* if it is the first of some option, and may be used once or not at all.
    """
    if cover.anchored:
        return cover
    firsts = np.unique(np.minimum.reduceat(cover.items, cover.starts[:-1]))
    spare = firsts[(cover.least[firsts] == 0) & (cover.most[firsts] == 1)]
    least, ones = cover.least.copy(), np.ones_like(spare)
    least[spare] = 1
    return Cover(
        least,
        cover.most,
        np.append(cover.starts, cover.starts[-1] + np.cumsum(ones)),
        np.append(cover.items, spare),
        np.append(cover.amounts, ones),
        np.append(cover.colours, 0 * ones),
    )
