"""The `snugfit` command."""

import sys


def main() -> None:
    try:
        from snugfit.cli import classic, commands, generate  # noqa: F401 - they register themselves
        from snugfit.cli.app import app

        app(prog_name="snugfit")
    except KeyboardInterrupt:
        sys.exit(130)
