"""What any engine that searches an exact-cover problem can do."""

from typing import NamedTuple, Protocol

from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.cover.selections import Selections


class Branch(NamedTuple):
    """The solutions that hold every `taken` option and no `banned` one.

    A very deep search of the sparse engine pauses with a `path`: its further decisions, each an
    option that it took, or ~option for one that it has finished with. It resumes at their end.
    """

    taken: Selection = ()
    banned: Selection = ()
    path: tuple[int, ...] = ()


class Sample(NamedTuple):
    """An estimate of a branch's size, and the effort that went into making it."""

    effort: float
    solutions: float
    cost: float


class Engine(Protocol):
    """A depth-first search that can pause.

    Effort is a measure of work that does not depend on the clock: a unit takes a nanosecond or
    two. When listing, the order of solutions does not depend on where the search pauses, or on
    whether it goes on itself or other engines take up its frontier.
    """

    @property
    def finished(self) -> bool: ...

    @property
    def effort(self) -> int:
        """The work done since `start`."""

    def start(self, branch: Branch, listing: bool = False) -> None: ...

    def advance(self, effort: int) -> int:
        """Search on for about this much effort, and return how many more solutions there are."""

    def listed(self) -> Selections:
        """The solutions that the last `advance` found, if listing."""

    def frontier(self) -> list[Branch]:
        """What is left to search, in order."""

    def sample(self, branch: Branch, dives: int, seed: int) -> Sample:
        """Estimate a branch by random descents (Knuth, 1975). This ends any search under way."""
