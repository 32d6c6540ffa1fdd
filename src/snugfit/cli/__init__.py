"""The `snugfit` command."""

import sys


def main() -> None:
    try:
        from snugfit.cli import classic, commands  # noqa: F401 - importing registers the commands
        from snugfit.cli.app import app

        app(prog_name="snugfit")
    except KeyboardInterrupt:
        sys.exit(130)
