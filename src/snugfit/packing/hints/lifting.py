"""The fewest pieces to lift from a dead position.

A *conflict* is a set of pieces that no completion holds together, so one of each must be lifted.
Conflicts are found as the search needs them, and made as small as is cheap.
"""

from collections.abc import Sequence
from functools import cached_property

from snugfit.core.search import Search
from snugfit.packing.check.rules import Checker
from snugfit.packing.hints.completions import (
    Completions,
    completions_of,
    first_completion,
    with_pieces,
)
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Placement

_DECIDING_EFFORT = 50_000_000  # after which the whole solver takes over, with its proofs
_SHRINKING_EFFORT = 2_000_000

_Pieces = frozenset[int]  # by their places in the position


def fewest_to_lift(
    puzzle: Packing, pieces: Sequence[Placement], search: Search
) -> tuple[Placement, ...] | None:
    """The pieces to lift, or None if the puzzle has no solution even with all of them lifted."""
    lifting = _Lifting(puzzle, pieces, search)
    sound = frozenset(n for n in range(len(pieces)) if not lifting.break_a_rule(frozenset([n])))
    for most in range(len(sound) + 1):
        # The bare puzzle may be the hardest search of all, so it waits until it is in doubt.
        if most == 2 and first_completion(puzzle, search) is None:
            break
        if (kept := lifting.completable_part(sound, frozenset(), most)) is not None:
            return tuple(piece for n, piece in enumerate(pieces) if n not in kept)
    return None


class _Lifting:
    def __init__(self, puzzle: Packing, pieces: Sequence[Placement], search: Search) -> None:
        self._puzzle, self._pieces, self._search = puzzle, pieces, search
        self._checker = Checker(puzzle)
        self._conflicts: list[_Pieces] = []
        self._options: dict[int, int] = {}

    def completable_part(self, kept: _Pieces, staying: _Pieces, most: int) -> _Pieces | None:
        """What is left of `kept` after lifting at most so many, and none of those `staying`."""
        self._search.stop_if_due()
        conflicts = [conflict - staying for conflict in self._conflicts if conflict <= kept]
        if not conflicts:
            if self._is_completable(kept):
                return kept
            self._conflicts.append(self._shrunk(kept))
            conflicts = [self._conflicts[-1] - staying]
        conflicts.sort(key=len)
        if _disjoint_count(conflicts) > most:
            return None
        for piece in sorted(conflicts[0]):
            if (found := self.completable_part(kept - {piece}, staying, most - 1)) is not None:
                return found
            staying |= {piece}  # every way that lifts it has now been tried
        return None

    def break_a_rule(self, chosen: _Pieces) -> bool:
        return any(self._checker.misplacements([*self._puzzle.placed, *self._placements(chosen)]))

    def _is_completable(self, chosen: _Pieces) -> bool:
        verdict = self._tried(chosen, _DECIDING_EFFORT)
        if verdict is not None:
            return verdict
        position = with_pieces(self._puzzle, self._placements(chosen))
        return first_completion(position, self._search) is not None

    def _shrunk(self, conflict: _Pieces) -> _Pieces:
        for piece in sorted(conflict):
            if self._tried(conflict - {piece}, _SHRINKING_EFFORT) is False:
                conflict -= {piece}
        return conflict

    def _tried(self, chosen: _Pieces, effort: int) -> bool | None:
        if self.break_a_rule(chosen):
            return False
        for piece in chosen - self._options.keys():
            (self._options[piece],) = self._completions.encoding.options_of([self._pieces[piece]])
        return self._completions.exists(tuple(self._options[n] for n in sorted(chosen)), effort)

    def _placements(self, chosen: _Pieces) -> list[Placement]:
        return [self._pieces[n] for n in sorted(chosen)]

    @cached_property
    def _completions(self) -> Completions:
        return completions_of(self._puzzle, self._search)


def _disjoint_count(conflicts: list[_Pieces]) -> int:
    """How many of the conflicts share no piece: at least so many pieces must be lifted."""
    seen: set[int] = set()
    count = 0
    for conflict in conflicts:
        if seen.isdisjoint(conflict):
            seen |= conflict
            count += 1
    return count
