"""Meeting the solutions of exact-cover problems, in a stream that a checkpoint can resume."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from snugfit.core.search import Search
from snugfit.cover.pipeline.counting import TaskOfTerms
from snugfit.cover.pipeline.work import CoverWork, jobs_from, require_same_notes, roots_of
from snugfit.kernels.cover.problem import Selection
from snugfit.runs.checkpoint import Checkpoint, State
from snugfit.runs.jobs import Job, Outcome
from snugfit.runs.schedule import Run
from snugfit.runs.tasks import Recorder, outcomes, started


class Listing(TaskOfTerms):
    """Finds the solutions of each term, skipping most images under the term's symmetries."""

    _weights: Sequence[int] = ()  # of the work's roots
    _last_root = 0  # under which a solution was weighed

    def plan(self, search: Search, checkpoint: Checkpoint | None) -> State:
        state, terms = State([]), list(self._terms())
        self.work.covers = [term.cover for term in terms]
        for part, term in enumerate(terms):
            if term.cover.lacks_options:
                continue
            roots = roots_of(self.work, part, term.group, search)
            state.jobs += jobs_from(roots, part)
            if roots and not part:
                self.work.roots = [root.taken for root in roots]
                self._weights = [root.weight for root in roots]
                search.note_method(f"searching with {self.work.method_name(0)}")
        return state

    def notes(self) -> Any:
        return {"roots": self.work.roots, "weights": self._weights, **self.work.notes()}

    def restore(self, notes: Any) -> None:
        notes = notes or {}  # an exact cover's had none before format 3
        require_same_notes(self.work, notes)
        self.work.covers = [term.cover for term in self._terms()]
        self.work.roots = list(map(tuple, notes.get("roots", ())))
        self._weights = notes.get("weights", ())

    def weight_of(self, solution: Selection) -> int:
        """How many solutions this one stands for. No solution has the options of two roots."""
        roots = self.work.roots
        while not all(map(solution.__contains__, roots[self._last_root])):  # it is mostly the same
            self._last_root = (self._last_root + 1) % len(roots)
        return self._weights[self._last_root]


def found_by(listing: Listing, search: Search) -> Generator[tuple[Selection, int]]:
    """Yield each solution with its level, which is 0 if it was not taken apart.

    They come in the order of the search, whatever the number of threads, unless there is a
    checkpoint. That keeps them all, and gives them again when it resumes.
    """
    with started(listing, search) as (state, checkpoint):
        if checkpoint:
            kept = _Kept(state.output.get("solutions", []))
            yield from [(tuple(solution), level) for level, *solution in kept.solutions]
            arriving = outcomes(listing.work, state, checkpoint, kept, search)
        else:
            arriving = Run(listing.work, state.jobs, search, ordered=True).outcomes()
        with closing(arriving):
            for outcome in arriving:
                for solution in outcome.solutions:
                    yield solution, outcome.levels.get(solution, 0)


class _Kept(Recorder):
    def __init__(self, solutions: list[list[int]]) -> None:
        self.solutions = solutions  # each with its level in front

    def take(self, outcome: Outcome) -> None:
        self.solutions += [[outcome.levels.get(each, 0), *each] for each in outcome.solutions]

    def settle(self) -> dict[str, Any]:
        return {"solutions": self.solutions}


def listed(work: CoverWork, jobs: Sequence[Job], search: Search) -> Generator[Selection]:
    """The solutions in some jobs, in the order of the search."""
    work.prepare(0, search)
    search.note_method(f"searching with {work.method_name(0)}")
    with closing(Run(work, jobs, search, ordered=True).outcomes()) as arriving:
        for outcome in arriving:
            yield from outcome.solutions
