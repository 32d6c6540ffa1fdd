"""A plan: where a packing's solutions come from, which are kept, and what is made of them."""

from enum import StrEnum
from typing import NamedTuple

from snugfit.core.questions import Moves


class Reducer(StrEnum):
    LIST = "list"
    HARDEST = "list from the hardest"
    DRAW = "draw at random"
    COUNT = "count"
    COUNT_BY_PIECES = "count by pieces"


class Plan(NamedTuple):
    is_symmetric: bool  # whether only the solutions that a symmetry fixes are searched
    filter: Moves
    reducer: Reducer

    @property
    def is_filtered(self) -> bool:
        return self.filter != "none"

    @property
    def counts(self) -> bool:
        return self.reducer in (Reducer.COUNT, Reducer.COUNT_BY_PIECES)

    def __str__(self) -> str:
        source = "search of the symmetric solutions" if self.is_symmetric else "search"
        return f"source: {source}; filter: {self.filter}; reducer: {self.reducer}"
