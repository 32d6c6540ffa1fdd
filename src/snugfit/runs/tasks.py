"""Running a task's jobs to the end, with or without a checkpoint."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, log
from snugfit.runs.checkpoint import Checkpoint, State, opened
from snugfit.runs.jobs import Key, Outcome, SharedWork
from snugfit.runs.schedule import Run, require_cluster


class Task(ABC):
    """Something long that comes down to jobs."""

    work: SharedWork

    @abstractmethod
    def identity(self) -> object:
        """JSON that tells this task from any other, and is the same in every release."""

    @abstractmethod
    def plan(self, search: Search, checkpoint: Checkpoint | None) -> State:
        """A task whose planning can take long saves its progress in the checkpoint."""

    def notes(self) -> Any:
        """JSON that says what the jobs refer to, so that `restore` needs no heuristic."""
        return None

    def restore(self, notes: Any) -> None:  # noqa: B027 - jobs that mean the same anywhere need none
        """Take up the saved notes when a checkpoint resumes. `plan` is then not called."""


class Recorder:
    """What is done with outcomes beyond tallying them: here, nothing."""

    is_due = False
    """Whether the checkpoint must be saved now, however lately it was."""

    def take(self, outcome: Outcome) -> None:
        pass

    def settle(self) -> dict[str, Any]:
        """Make what has been taken durable, and describe it for the checkpoint."""
        return {}


def run_to_end(task: Task, search: Search) -> Counter[Key]:
    """Run a task and give its tallies. If it is stopped, `best` of Stopped has those so far."""
    with started(task, search) as (state, checkpoint):
        finish(task.work, state, checkpoint, Recorder(), search)
        return state.tallies


@contextmanager
def started(
    task: Task, search: Search, resumes: Callable[[State | None], bool] = bool
) -> Iterator[tuple[State, Checkpoint | None]]:
    """Plan a task, or resume it if `resumes` accepts its saved state, which is None if new."""
    require_cluster(search)
    if search.checkpoint is None:
        yield task.plan(search, None), None
        return
    with opened(search.checkpoint, task.identity()) as checkpoint:
        notes, state = checkpoint.load() or (None, None)
        if resumes(state) and state:
            task.restore(notes)
            log.info("resuming with %d open jobs", len(state.jobs))
        else:
            state = task.plan(search, checkpoint)
            checkpoint.begin(task.notes(), state)
        yield state, checkpoint


def finish(
    work: SharedWork,
    state: State,
    checkpoint: Checkpoint | None,
    recorder: Recorder,
    search: Search,
) -> None:
    for _ in outcomes(work, state, checkpoint, recorder, search):
        pass


def outcomes(
    work: SharedWork,
    state: State,
    checkpoint: Checkpoint | None,
    recorder: Recorder,
    search: Search,
) -> Generator[Outcome]:
    """Run the open jobs, in no fixed order. However this ends, `state` is left consistent."""
    run = Run(work, state.jobs, search)
    run.tallies, run.effort = state.tallies, state.effort

    def save() -> None:
        state.jobs, state.effort = run.open_jobs(), run.effort
        if checkpoint:
            state.output = recorder.settle()
            checkpoint.save(state)

    # Nothing is saved in the middle of an update, where Ctrl-C can land or a recorder be stopped.
    # The last save then stands, and its jobs still hold the outcome that was dropped.
    is_recorded = True
    try:
        with closing(run.outcomes()) as arriving:
            for outcome in arriving:
                is_recorded = False
                recorder.take(outcome)
                is_recorded = True
                if checkpoint and (checkpoint.is_due or recorder.is_due):
                    save()
                yield outcome
    except (Stopped, GeneratorExit) as ending:
        if is_recorded:
            save()
        if isinstance(ending, Stopped):
            ending.at_least, ending.best = run.found, run.tallies
        raise
    save()


class Findings:
    """What the parts of a long question have settled so far, as JSON values in a checkpoint."""

    def __init__(self, checkpoint: Checkpoint | None) -> None:
        self._checkpoint = checkpoint
        saved = checkpoint and checkpoint.load()
        self.values: dict[str, Any] = saved[1].output if saved else {}
        if checkpoint and not saved:
            checkpoint.begin(None, State([]))

    def add(self, **values: Any) -> None:
        self.values |= values
        if self._checkpoint:
            self._checkpoint.save(State([], output=self.values))


@contextmanager
def findings_of(identity: Callable[[], object], search: Search) -> Iterator[Findings]:
    require_cluster(search)
    with opened(search.checkpoint, identity()) if search.checkpoint else nullcontext() as file:
        yield Findings(file)
