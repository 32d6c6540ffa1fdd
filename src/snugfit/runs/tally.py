"""Running a task's jobs to the end, with or without a checkpoint."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, log
from snugfit.runs.checkpoint import Checkpoint, State, opened
from snugfit.runs.jobs import Outcome, Work
from snugfit.runs.schedule import Run, require_cluster


class Task(ABC):
    """Something long that comes down to jobs."""

    work: Work

    @abstractmethod
    def identity(self) -> object:
        """JSON that tells this task from any other, and is the same in every release."""

    @abstractmethod
    def plan(self, search: Search) -> State: ...

    def plan_with(self, checkpoint: Checkpoint, search: Search) -> State:
        """A task whose planning can take long saves its progress on the way."""
        return self.plan(search)


class NotedTask(Task):
    """A task whose jobs mean something only beside notes that the checkpoint must keep too."""

    @abstractmethod
    def notes(self) -> Any:
        """JSON that says what the jobs refer to, so that `restore` needs no heuristic."""

    @abstractmethod
    def restore(self, notes: Any) -> None:
        """Called instead of `plan`."""


class Recorder:
    """What is done with outcomes beyond tallying them: here, nothing."""

    is_due = False
    """Whether the checkpoint must be saved now, however lately it was."""

    def take(self, outcome: Outcome) -> None:
        pass

    def settle(self) -> dict[str, int]:
        """Make what has been taken durable, and describe it for the checkpoint."""
        return {}


def run_to_end(task: Task, search: Search) -> Counter[int]:
    with started(task, search) as (state, checkpoint):
        return finish(task.work, state, checkpoint, Recorder(), search)


@contextmanager
def started(
    task: Task, search: Search, resumes: Callable[[State | None], bool] = bool
) -> Iterator[tuple[State, Checkpoint | None]]:
    """`resumes` says whether to go on from the checkpoint's state, which is None in a new one."""
    require_cluster(search)
    if search.checkpoint is None:
        yield task.plan(search), None
        return
    with opened(search.checkpoint, task.identity()) as checkpoint:
        notes, state = checkpoint.load() or (None, None)
        if resumes(state) and state:
            if isinstance(task, NotedTask):
                task.restore(notes)
            log.info("resuming with %d open jobs", len(state.jobs))
        else:
            state = task.plan_with(checkpoint, search)
            checkpoint.begin(task.notes() if isinstance(task, NotedTask) else None, state)
        yield state, checkpoint


def finish(
    work: Work, state: State, checkpoint: Checkpoint | None, recorder: Recorder, search: Search
) -> Counter[int]:
    run = Run(work, state.jobs, search)
    run.tallies, run.effort = state.tallies.copy(), state.effort

    def save() -> None:
        if checkpoint:
            checkpoint.save(State(run.open_jobs(), run.tallies, run.effort, recorder.settle()))

    # Ctrl-C can land in the middle of an update, so it saves nothing: the last save stands.
    try:
        with closing(run.outcomes()) as outcomes:
            for outcome in outcomes:
                recorder.take(outcome)
                if checkpoint and (checkpoint.is_due or recorder.is_due):
                    save()
    except Stopped as stopped:
        save()
        stopped.at_least = run.tallies[0]
        raise
    save()
    return run.tallies
