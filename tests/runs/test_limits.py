"""Time limits and signals in every phase, and work that grows no faster than the job."""

import signal
import threading
import time
from types import SimpleNamespace

import pytest
from running import let_work, run, run_json, spawn

import snugfit
from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.sparse import engine as sparse
from snugfit.kernels.sat.formula import Formula
from snugfit.runs import checkpoint
from snugfit.runs.jobs import Job, Outcome
from snugfit.runs.pools import ThreadPool


def busy_for_ever(*_, **__):
    while True:
        time.sleep(0.01)


@pytest.fixture
def blocked():
    """A step that cannot be interrupted, and ends only with the test."""
    released = threading.Event()
    yield lambda *_: released.wait()
    released.set()


def test_the_limit_holds_while_reading(monkeypatch):
    monkeypatch.setattr("tomllib.loads", busy_for_ever)
    status, (line,) = run_json("count", "soma", "--minutes", 0.001)
    assert (status, line["status"]) == (3, "stopped")


@pytest.mark.parametrize(
    "step",
    [
        "packing.search.encode.Encoding._places",
        "packing.search.encode.Encoding._as_cover",
        "packing.search.proofs._sealed_region",
        "packing.search.symmetry.Symmetries._as_group",
        "cover.pipeline.work.method_for",
    ],
)
def test_the_limit_holds_in_setting_up(step, blocked, monkeypatch):
    monkeypatch.setattr(f"snugfit.{step}", blocked)
    with pytest.raises(snugfit.Stopped):
        snugfit.load("pentominoes-6x10").count(timeout=0.3)


def test_closing_a_pool_hurries_its_batches_and_drops_the_one_that_waits(caplog):
    begun, delivered = threading.Semaphore(0), []

    def until_paused(jobs, pause):
        begun.release()
        while not pause():
            time.sleep(0.001)
        time.sleep(0.1)  # so that no thread is free before the pool is shut
        return Outcome(leftovers=jobs)

    pool = ThreadPool(SimpleNamespace(run=until_paused), threads=2)
    for part in range(pool.capacity + pool.spares):
        pool.submit([Job(part, 1, ())], 600, delivered.append)
    assert all(begun.acquire(timeout=60) for _ in range(2))
    pool.close()
    assert sorted(outcome.leftovers[0].part for outcome in delivered) == [0, 1]
    assert not caplog.records  # which is where an error in a future's callback would go


def test_the_limit_holds_in_a_slice_that_overruns(blocked, monkeypatch):
    monkeypatch.setattr(Formula, "_slice", blocked)
    formula = Formula(Search(timeout=0.1))
    formula.several(1_000_000)
    with pytest.raises(snugfit.Stopped):
        formula.solve()


def test_the_limit_holds_in_finding_a_reason(blocked, monkeypatch):
    monkeypatch.setattr("snugfit.packing.planning.impossibility", lambda *_: "none")
    monkeypatch.setattr("snugfit.packing.search.proofs._sealed_region", blocked)
    assert snugfit.load("soma").unique(timeout=0.5).status == "unsolvable"


def test_tall_regions_give_the_same_solutions(monkeypatch):
    boards = [snugfit.load("lits-example"), snugfit.Lits(["aaab", "aabb", "acbb", "cccc"])]
    usual = [sorted(each.grid for each in board.solutions()) for board in boards]
    for longest in (0, 25):
        monkeypatch.setattr("snugfit.pencil.lits.board._LONGEST_MASK", longest)
        assert [sorted(each.grid for each in board.solutions()) for board in boards] == usual
    assert all(usual)


def chain(items, choices):
    options = [[item] for item in range(items) for _ in range(choices)]
    return sparse.SparseEngine(sparse.Lists(Cover.of([(1, 1)] * items, options)))


def test_effort_on_forced_options_is_linear():
    efforts = []
    for items in (5_000, 25_000):
        engine = chain(items, 1)
        engine.start(Branch())
        assert engine.advance(2**60) == 1
        efforts.append(engine.effort)
    assert efforts[1] < 5.5 * efforts[0]


def test_a_deep_frontier_is_linear():
    engine = chain(5_000, 2)
    engine.start(Branch())
    assert engine.advance(5_000_000)
    assert 5_000 <= sum(len(part) for branch in engine.frontier() for part in branch) < 20_000


def test_a_job_keeps_its_path_in_a_checkpoint(tmp_path):
    state = checkpoint.State([Job(0, 1, (1, 2), (3,), 4.0, (5, ~6))])
    with checkpoint.opened(tmp_path / "run.db", "task") as stored:
        stored.begin(None, state)
    with checkpoint.opened(tmp_path / "run.db", "task") as stored:
        assert stored.load() == (None, state)


@pytest.mark.parametrize("name", ["nowhere/board.txt", "board.doc"])
@pytest.mark.parametrize("command", ["generate lits", "solve lits-example", "unique lits-example"])
def test_the_output_is_checked_before_the_work(command, name, tmp_path, monkeypatch):
    monkeypatch.setattr("snugfit.pencil.lits.board.Board.prune", lambda _: 1 / 0)
    assert run(*command.split(), "-o", tmp_path / name).exit_code == 2


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_keeps_the_puzzles_already_made(number, status, tmp_path):
    flags = ["--size", "5x5", "--count", 10_000, "-o", tmp_path / "board.txt"]
    with spawn("generate", "lits", *flags) as process:
        process.stdout.readline()
        process.send_signal(number)
        process.stdout.read()
        assert process.wait(60) == status
    assert snugfit.load(tmp_path / "board-1.txt").unique()


def test_sigterm_leaves_no_temporary_file(tmp_path):
    with spawn("solve", "numbers1", "--all", "-o", tmp_path / "all.txt") as process:
        while not any(path.stat().st_size for path in tmp_path.glob("*") if path.exists()):
            time.sleep(0.05)
        process.terminate()
        assert process.wait(60) == 143
    assert list(tmp_path.iterdir()) == []


def test_an_estimate_of_plenty_is_not_called_rare():
    estimate = snugfit.load("0-16 tetrominoes in 8x8").estimate()
    assert estimate.total_error is not None
    assert estimate.total == pytest.approx(19_077_209_438, rel=0.5)


def test_sigterm_keeps_the_most_found_so_far(tmp_path):
    with spawn("most", "any X inside 40x40", "-o", tmp_path / "best.txt") as process:
        let_work(process, 4)
        process.terminate()
        assert process.wait(60) == 143
    assert (tmp_path / "best.txt").read_text()


@pytest.mark.parametrize(
    ("step", "arguments"),
    [
        ("packing.formats.dlx.Encoding", ["convert", "soma", "-o", "out.dlx"]),
        ("packing.optimise.most.as_filling", ["most", "any X inside 9x9"]),
        ("questions.designing.target_of", ["design", "3x3x3", "--into", 3]),
    ],
)
def test_the_limit_holds_in_other_commands(step, arguments, monkeypatch, tmp_path):
    ended = threading.Event()

    def busy(*_):
        while not ended.wait(0.01):
            pass

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(f"snugfit.{step}", busy)
    try:
        assert run(*arguments, "--minutes", 0.01).exit_code == 3
    finally:
        ended.set()
