"""A long search as a list of jobs: small, plain values that any worker can take up."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch

# A tally is kept under the number of a part, or under a name with some numbers.
Key = int | str | tuple[Any, ...]
ASKED_FOR = "asked for"  # the key of the tally that progress shows, where that is not part 0's


class Job(NamedTuple):
    """One branch of one `part` of a work. Each solution in it counts `weight` times."""

    part: int
    weight: int
    taken: tuple[int, ...]
    banned: tuple[int, ...] = ()
    effort: float = 0  # an estimate, for progress and for sharing out jobs
    path: tuple[int, ...] = ()  # how far into the branch the search has come already

    @property
    def branch(self) -> Branch:
        return Branch(self.taken, self.banned, self.path)


@dataclass
class Outcome:
    """What came of a batch of jobs. Its `leftovers` hold exactly the solutions not yet tallied."""

    tallies: Counter[Key] = field(default_factory=Counter)
    solutions: list[tuple[int, ...]] = field(default_factory=list)
    levels: dict[tuple[int, ...], int] = field(default_factory=dict)  # of those, if they have any
    arrays: list[Any] = field(default_factory=list)  # of results that are too many for tuples
    leftovers: list[Job] = field(default_factory=list)
    effort: float = 0


class SharedWork(Protocol):
    """What jobs refer to. It can be pickled, and used from several threads at once."""

    def prepare(self, part: int, search: Search) -> None:
        """Do any slow set-up now, while the search can still be stopped."""

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        """Do the jobs in order, asking `pause` every few milliseconds whether to hand back."""
