"""Running the command: in this process, which is quick, or in one of its own."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import psutil
from typer.testing import CliRunner

from snugfit.cli.application import application

app = application()
COMMAND = [sys.executable, "-m", "snugfit"]


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)


def run_json(*arguments, input=None):
    result = run(*arguments, "--json", input=input)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@contextmanager
def spawn(*arguments, program=COMMAND, **options):
    """The process never outlives the block, and heeds Ctrl-C even if the tests' shell does not."""
    command = [*program, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=heed, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def let_work(process, seconds):
    """Wait for processor time, which says how far a search is whatever the cores and the load."""
    while process.poll() is None and psutil.Process(process.pid).cpu_times().user < seconds:
        time.sleep(0.05)
    assert process.poll() is None, f"it ended too soon: {process.stderr.read()}"
