"""Running the command: in this process, which is quick, or in one of its own."""

import json
import subprocess
import sys

from typer.testing import CliRunner

from snugfit.cli import classic, commands, generate  # noqa: F401
from snugfit.cli.app import app

COMMAND = [sys.executable, "-m", "snugfit"]


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)


def run_json(*arguments, input=None):
    result = run(*arguments, "--json", input=input)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def spawn(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)
