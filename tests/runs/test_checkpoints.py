import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from running import run, run_json

import snugfit
from snugfit.core.search import Search
from snugfit.cover.pipeline.journal import _Journal
from snugfit.icosoku.search.census import census
from snugfit.interlock import judging
from snugfit.runs import checkpoint

FIXTURES = Path(__file__).parents[1] / "data"
# The command, with its batches and saves so close together that a kill lands among them.
BUSY = """
import sys
from snugfit.runs import checkpoint, schedule
checkpoint._LEAST_INTERVAL = checkpoint._INTERVAL_IN_SAVES = 0
schedule._BATCH_SECONDS = 0.02
from snugfit.cli import main
main()
"""


def survive_kills(path, *arguments):
    """Run the command until it ends by itself, killing it soon after each time it has saved."""
    rng, kills = random.Random(1), 0
    while True:
        flags = ["--json", "--checkpoint", path, "--threads", rng.choice([1, 2, 3])]
        command = [sys.executable, "-c", BUSY, *map(str, [*arguments, *flags])]
        before = path.exists() and path.read_bytes()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while process.poll() is None and (path.read_bytes() if path.exists() else b"") in (
                b"",
                before,
            ):
                time.sleep(0.005)
            if kills < 4:
                time.sleep(rng.uniform(0, 0.15))
                process.kill()
            output = process.stdout.read()
        if output:
            assert kills
            return json.loads(output)
        assert process.returncode == -9
        kills += 1


def test_a_count_survives_kills(tmp_path):
    result = survive_kills(tmp_path / "count.db", "count", "tetris-cube")
    counts = result["total"], result["up_to_rotation"], result["up_to_symmetry"]
    assert counts == (236136, 9839, 9839)


def test_a_swept_count_survives_kills(tmp_path):
    result = survive_kills(tmp_path / "count.db", "count", "any I2 in 16x16")
    assert result["total"] == 2_444_888_770_250_892_795_802_079_170_816


def test_a_listing_survives_kills(tmp_path):
    name = "solid-pentominoes-3x4x5"
    result = survive_kills(
        tmp_path / "list.db", "solve", name, "--all", "-o", tmp_path / "all.jsonl"
    )
    snugfit.load(name).save_solutions(tmp_path / "calm.jsonl")
    lines, calm = (
        sorted((tmp_path / n).read_text().splitlines()) for n in ("all.jsonl", "calm.jsonl")
    )
    assert result["found"] == len(set(lines)) == 3940
    assert lines == calm


def test_checkpoints_of_format_1_still_resume(tmp_path):
    for name in ("count-v1.db", "list-v1.db", "list-v1.jsonl"):
        shutil.copy(FIXTURES / name, tmp_path)
    for name in ("count-v1.db", "list-v1.db"):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            assert database.execute("SELECT count(*) FROM jobs").fetchone()[0] > 1
    assert snugfit.load("y-cube").count(checkpoint=tmp_path / "count-v1.db").up_to_symmetry == 1264
    path = tmp_path / "list-v1.jsonl"
    assert (
        snugfit.load("pentominoes-4x15").save_solutions(path, checkpoint=tmp_path / "list-v1.db")
        == 368
    )
    assert len(set(path.read_text().splitlines())) == 368


def test_the_time_limit_says_how_to_resume(tmp_path):
    result = run("census", "icosoku", "--minutes", 0.001, "--checkpoint", tmp_path / "census.db")
    assert (result.exit_code, "run the same command again" in result.stdout) == (3, True)


def test_a_finished_checkpoint_answers_at_once(tmp_path, monkeypatch):
    rings, path = [(2, 3, 4, 5, 6)], tmp_path / "census.db"
    first = census(Search(checkpoint=path), rings)
    monkeypatch.setattr("snugfit.icosoku.search.census.CensusWork.run", None)
    assert census(Search(checkpoint=path), rings) == first


def test_exact_covers_resume_too(tmp_path):
    puzzle = snugfit.loads(snugfit.load("pentominoes-3x20").dumps("dlx"))
    for _ in range(2):
        assert puzzle.count(checkpoint=tmp_path / "a.db").total == 8
        assert puzzle.save_solutions(tmp_path / "b.jsonl", checkpoint=tmp_path / "b.db") == 8
    (tmp_path / "b.jsonl").write_text("mine\n")
    with pytest.raises(snugfit.InputError, match="not as the checkpoint left it"):
        puzzle.save_solutions(tmp_path / "b.jsonl", checkpoint=tmp_path / "b.db")
    assert (tmp_path / "b.jsonl").read_text() == "mine\n"


@pytest.mark.parametrize(
    ("puzzle", "spoil", "message"),
    [
        ("soma", lambda data: data, "another puzzle"),
        ("y-cube", lambda data: data[: len(data) // 2], "damaged"),
        ("y-cube", lambda data: data.replace(b'"0x', b'"0X'), "damaged"),
        ("y-cube", lambda data: b"Dear diary" * 100, "damaged, or is none"),
        ("y-cube", lambda data: data[:63] + b"\x63" + data[64:], "newer snugfit"),
        ("y-cube", lambda data: data[:68] + b"else" + data[72:], "not a snugfit checkpoint"),
    ],
)
def test_wrong_files_are_refused_and_left_untouched(puzzle, spoil, message, tmp_path):
    path, content = tmp_path / "count.db", spoil((FIXTURES / "count-v1.db").read_bytes())
    path.write_bytes(content)
    code, (line,) = run_json("count", puzzle, "--checkpoint", path)
    assert (code, message in line["message"], path.read_bytes()) == (2, True, content)


def test_a_checkpoint_in_use_is_refused(tmp_path):
    with (
        checkpoint.opened(tmp_path / "count.db", "a task"),
        pytest.raises(snugfit.InputError, match="in use"),
    ):
        snugfit.load("soma").count(checkpoint=tmp_path / "count.db")


def test_a_full_disk_is_a_clear_error(tmp_path):
    snugfit.load("soma").count()
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limit[1]))
    try:
        code, (line,) = run_json("count", "soma", "--checkpoint", tmp_path / "count.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert (code, "cannot save the checkpoint" in line["message"]) == (4, True)
    assert snugfit.load("soma").count(checkpoint=tmp_path / "count.db").total == 11520


def test_estimates():
    assert snugfit.load("soma").estimate().total == 11520
    code, (line,) = run_json("count", "one-sided-pentominoes-9x10", "--estimate")
    assert (code, line["status"]) == (0, "estimated")
    assert min(line["estimate"]["seconds"], line["estimate"]["seconds_error"]) > 0


def test_a_listing_that_was_killed_as_it_first_wrote(tmp_path, monkeypatch):
    puzzle, paths = snugfit.load("soma"), (tmp_path / "all.jsonl", tmp_path / "list.db")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("snugfit.cover.pipeline.journal._Journal.settle", lambda _: 1 / 0)
        puzzle.save_solutions(paths[0], checkpoint=paths[1])
    assert paths[0].read_text()
    assert puzzle.save_solutions(paths[0], checkpoint=paths[1]) == 240
    assert len(paths[0].read_text().splitlines()) == 240


def test_a_swept_count_resumes(tmp_path, monkeypatch):
    puzzle, path = snugfit.load("any I2 in 14x14"), tmp_path / "count.db"
    cancel, stages = threading.Event(), []
    save = checkpoint.Checkpoint.save_sweep

    def save_and_stop(self, key, snapshot):
        save(self, key, snapshot)
        stages.append(len(snapshot.sizes))
        if len(stages) == 30:
            cancel.set()

    monkeypatch.setattr(checkpoint.Checkpoint, "is_due", True)
    monkeypatch.setattr(checkpoint.Checkpoint, "save_sweep", save_and_stop)
    with pytest.raises(snugfit.Stopped):
        puzzle.count(checkpoint=path, cancel=cancel)
    saved = len(stages)
    assert puzzle.count(checkpoint=path).total == 112_202_208_776_036_178_000_000
    assert stages[saved] >= stages[saved - 1] > 20


@pytest.mark.parametrize("has_time_to_write", [True, False])
def test_a_listing_that_is_stopped_as_it_writes_loses_nothing(
    has_time_to_write, tmp_path, monkeypatch
):
    puzzle, cancel, take = snugfit.load("soma"), threading.Event(), _Journal.take
    path, options = tmp_path / "all.jsonl", {"checkpoint": tmp_path / "list.db", "threads": 1}

    def cancelling(journal, outcome):
        if outcome.solutions:
            cancel.set()
            if not has_time_to_write:
                raise snugfit.Stopped("cancelled")
        take(journal, outcome)

    with monkeypatch.context() as patch, suppress(snugfit.Stopped):
        patch.setattr(_Journal, "take", cancelling)
        puzzle.save_solutions(path, cancel=cancel, **options)
    assert puzzle.save_solutions(path, **options) == 240
    assert len(set(path.read_text().splitlines())) == 240


def test_a_resumed_count_by_pieces_that_is_stopped_has_its_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("snugfit.cover.pipeline.counting.counts_by_sweeping", lambda *_: None)
    puzzle = snugfit.load("any tetrominoes in 8x8")
    for _ in range(2):
        cancel = threading.Event()

        def stop_once_some_are_found(progress, cancel=cancel):
            if progress.found:
                cancel.set()

        options = {"checkpoint": tmp_path / "count.db", "progress": stop_once_some_are_found}
        with pytest.raises(snugfit.Stopped, match="to resume") as stopped:
            puzzle.count(by="pieces", cancel=cancel, threads=1, **options)
        assert sum(number for _, number in stopped.value.best) == stopped.value.at_least > 0


# Its solutions have different numbers of pieces, and some of them are locked.
NARROW_BOX = snugfit.Packing("3x2x2", "0-4 L3, 0-3 L4, 0-3 I2", opening={"top": "##"})


def found_in(path):
    """How many solutions each of a checkpoint's jobs holds that are still to be taken apart."""
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT path FROM jobs WHERE part = -1").fetchall()
    return [len(json.loads(starts)) + 1 for (starts,) in rows]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("most_jobs", [2, 10**6])  # the last as when each had a job of its own
def test_solutions_still_to_be_taken_apart_resume(most_jobs, threads, tmp_path, monkeypatch):
    expected, path = NARROW_BOX.count(), tmp_path / "count.db"
    assert 0 < expected.assemblable < expected.up_to_symmetry
    cancel, held, levels = threading.Event(), [], judging.AssemblyFilter.levels

    def of_half_and_stop(self, found, is_wanted, _):
        cancel.set()
        return levels(self, found.between(0, (len(found) + 1) // 2), is_wanted, lambda: False)

    with monkeypatch.context() as patch:
        patch.setattr("snugfit.packing.search.work._MOST_FOUND_JOBS", most_jobs)
        patch.setattr(judging.AssemblyFilter, "levels", of_half_and_stop)
        for _ in range(3):
            cancel.clear()
            with pytest.raises(snugfit.Stopped):
                NARROW_BOX.count(checkpoint=path, cancel=cancel, threads=threads)
            held += found_in(path)
    assert (max(held) > 1) == (most_jobs == 2)
    count = NARROW_BOX.count(checkpoint=path, threads=threads)
    assert (count, count.levels) == (expected, expected.levels)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stop_before_the_bodies_are_built_keeps_what_was_found(threads, tmp_path, monkeypatch):
    expected, path = NARROW_BOX.count(), tmp_path / "count.db"
    cancel, ended, waiting = threading.Event(), threading.Event(), judging._ends_before

    def cancel_and_wait(pause, step):
        cancel.set()
        return waiting(pause, step)

    with monkeypatch.context() as patch, pytest.raises(snugfit.Stopped):
        patch.setattr(judging, "Bodies", lambda _: ended.wait(60))
        patch.setattr(judging, "_ends_before", cancel_and_wait)
        NARROW_BOX.count(checkpoint=path, cancel=cancel, threads=threads)
    ended.set()
    assert found_in(path)
    count = NARROW_BOX.count(checkpoint=path)
    assert (count, count.levels) == (expected, expected.levels)
