"""The arrays that the sweep's kernel works on.

A *table* is a hash table with linear probing. Each row has the words of a state, and then the limbs
of its number of ways, both with the least first. A row that starts with 0 is empty.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints2D, Words1D, Words2D, record

STATUS = record(
    at=np.int64,  # the next row of the source
    limit=np.int64,  # pause at this row
    filled=np.int64,  # rows of the table
    room=np.int64,  # pause before filling more
    carried=np.bool_,  # whether a sum has needed one more limb
    share=np.uint64,  # which of the states are this table's
    shares=np.uint64,
    salt=np.uint64,  # for the hash
)


class StageArrays(NamedTuple):
    """One stage as arrays of words. With no `item`, every state passes through."""

    status: Annotated[Any, STATUS]
    item: Words1D
    clashes: Words2D  # [transition, word]
    adds: Words2D  # [transition, word]
    kept: Words1D
    overflow: Words1D
    untouched: Words1D  # the bits that the stage leaves alone, and by which states are shared out
    rows: Ints2D  # [has the item or lacks it]: those whose followers go to the table together
    batch: Words2D  # [state]: its words, its row in the source, and its place in the table
