"""Running the command: in this process, which is quick, or in one of its own."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from typer.testing import CliRunner

from snugfit.cli import classic, commands, generate  # noqa: F401
from snugfit.cli.app import app

COMMAND = [sys.executable, "-m", "snugfit"]


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)


def run_json(*arguments, input=None):
    result = run(*arguments, "--json", input=input)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@contextmanager
def spawn(*arguments, **options):
    """The process never outlives the block, and heeds Ctrl-C even if the tests' shell does not."""
    command = [*COMMAND, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=heed, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()
