"""Real Dask schedulers and workers, each a process of its own on loopback."""

import json
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
from distributed import Client
from running import run

import snugfit
from snugfit.core.errors import Failure

BEDLAM = 460464, 19186


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self.start(
            "scheduler",
            "--port",
            "0",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            file,
        )
        while not file.exists() or not file.read_text().endswith("}"):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def start(self, role, *flags):
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{role}",
            *flags,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self, *flags):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", *flags)


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


def once_found(action):
    """A progress callback that acts once, when the run is under way."""
    done = threading.Event()

    def progress(progress):
        if progress.found and not done.is_set():
            done.set()
            action()

    progress.done = done
    return progress


def test_workers_die_and_join_and_then_the_scheduler_dies(cluster, tmp_path):
    puzzle, first = snugfit.load("bedlam"), cluster.add_worker()
    progress = once_found(lambda: (first.kill(), cluster.add_worker(), cluster.add_worker()))
    with Client(cluster.address, set_as_default=False) as client:
        count = puzzle.count(cluster=client, progress=progress, timeout=300)
    assert (count.total, count.up_to_symmetry) == BEDLAM
    assert progress.done.is_set()

    path, progress = tmp_path / "count.db", once_found(cluster.scheduler.kill)
    with pytest.raises(Failure, match="lost the cluster"):
        puzzle.count(cluster=cluster.address, checkpoint=path, progress=progress, timeout=300)
    count = puzzle.count(checkpoint=path)
    assert (count.total, count.up_to_symmetry) == BEDLAM


def test_the_limit_holds_when_the_scheduler_freezes(cluster):
    """The scheduler stays frozen until the test is over, so a run that waited would never end."""
    cluster.add_worker()
    cancel = threading.Event()
    progress = once_found(lambda: (cluster.scheduler.send_signal(signal.SIGSTOP), cancel.set()))
    with pytest.raises(snugfit.Stopped):
        snugfit.load("bedlam").count(cluster=cluster.address, progress=progress, cancel=cancel)


def test_a_worker_with_another_version_is_refused(cluster):
    cluster.add_worker("--preload", "import snugfit.runs.cluster as c; c.release = lambda: '0.0.1'")
    result = run("count", "soma", "--cluster", cluster.address, "--minutes", 3)
    assert (result.exit_code, "has snugfit 0.0.1" in result.stderr) == (4, True)


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr("snugfit.runs.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        result = run("count", "soma", "--cluster", f"127.0.0.1:{reserved.getsockname()[1]}")
    assert (result.exit_code, "cannot reach a Dask scheduler" in result.stderr) == (4, True)
