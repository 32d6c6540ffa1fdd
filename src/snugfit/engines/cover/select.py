"""Which engine searches a problem."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from snugfit.engines.cover.dense import DenseEngine, Layout
from snugfit.engines.cover.problem import Cover, Engine
from snugfit.engines.cover.vectors import VECTOR_BITS

SLICE = 5_000_000  # the effort between two looks at the clock: about 10 ms


class Method(NamedTuple):
    name: str
    new_engine: Callable[[], Engine]


def method_for(cover: Cover) -> Method:
    layout = Layout.of(cover)
    if layout is not None:
        return Method(f"the vector kernel ({VECTOR_BITS}-bit)", lambda: DenseEngine(layout))
    from snugfit.engines.cover.sparse import SparseEngine

    return Method("the sparse engine", lambda: SparseEngine(cover))
