"""What a kind provides so that the page can draw, play and show its puzzles.

A *sketch* is a puzzle as plain values, which the page edits and which may be nonsense for a while.
A player's *work* is plain values too. Both give cells as *spots*: a column, a row and a layer.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from snugfit.core.errors import InputError
from snugfit.core.search import Search

Values = dict[str, Any]
Spot = tuple[int, int, int]


class Sketcher(ABC):
    # As `require_form` takes them. The other methods trust what has these forms.
    sketch_form: ClassVar[Any] = dict
    work_form: ClassVar[Any] = dict

    @abstractmethod
    def kit(self) -> Values:
        """What the page needs to know of the kind, with a `blank` sketch."""

    @abstractmethod
    def sketch_of(self, puzzle: Any) -> Values: ...

    @abstractmethod
    def puzzle_of(self, sketch: Values) -> Any:
        """Raises InputError if the sketch is not a puzzle yet."""

    @abstractmethod
    def shown(self, solution: Any) -> Values:
        """What the page needs to show a solution, perhaps with a `headline`."""

    def require_drawable(self, sketch: Values, work: Values) -> None:  # noqa: B027
        """Refuse a saved sketch that the page could not draw. It need not be a puzzle yet."""

    def theme_of(self, sketch: Values) -> Any:
        """The part of a sketch that its setter drew, as a puzzle to be completed."""
        raise InputError("this kind of puzzle cannot be completed from a drawing")

    def completed(self, sketch: Values, puzzle: Any) -> Values:
        """The sketch of a puzzle that completes this one's theme."""
        return self.sketch_of(puzzle)

    def aids(self, puzzle: Any) -> Values:
        """What the page could work out from a sketch only by knowing the rules."""
        return {}

    def parts(self, sketch: Values, name: str) -> list[Values]:
        """A standard set of parts, to add to a sketch."""
        raise InputError("this kind of puzzle has no standard sets")

    def spots(self, puzzle: Any, cells: Iterable[Sequence[int]]) -> list[Spot]:
        return [(x, y, z) for x, y, z, *_ in ((*cell, 0, 0) for cell in cells)]

    def blame(self, puzzle: Any, reason: str) -> tuple[str, list[Spot]]:
        """Why there is no solution, for someone who sees no file; and the spots that it names."""
        return reason, []

    def saved_work(self, puzzle: Any) -> Values:
        return {}

    def work_text(self, puzzle: Any, work: Values) -> str:
        """Write a player's work as the text that `hint` and `check_partial` read."""
        raise InputError("this kind of puzzle cannot be played here")

    def is_solved(self, puzzle: Any, work: Values, search: Search) -> bool:
        return False


def key_of(spot: Iterable[int]) -> str:
    """Write a spot as a string, which the keys of JSON's objects must be."""
    return ",".join(map(str, (*spot, 0)[:3]))


def spot_of(key: str) -> Spot:
    x, y, z = map(int, key.split(","))
    return x, y, z
