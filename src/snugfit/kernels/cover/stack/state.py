"""The status that a stack engine shares with its kernel."""

import numpy as np

from snugfit.kernels.native.arguments import record

COUNTING, LISTING, SAMPLING = range(3)
LISTING_ROWS = 256
STATUS = record(
    mode=np.int64,
    top=np.int64,  # of the pending stack
    effort=np.int64,
    limit=np.int64,  # pause at this effort
    found=np.int64,
    listed=np.int64,
    numberings=np.int64,  # how many times the items have been renumbered
    random=np.uint64,
    sampled_effort=np.float64,
    sampled_found=np.float64,
)
