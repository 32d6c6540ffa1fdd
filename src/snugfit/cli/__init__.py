"""The `snugfit` command."""

import gc
import os
import sys


def main() -> None:
    # Both shorten the start: NumPy would set up threads for algebra that is never asked of it,
    # and the collector would look through each module's objects again and again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)
    try:
        # They register themselves.
        from snugfit.cli import advice, classic, commands, convert, design, generate, optimise  # noqa: F401
        from snugfit.cli.app import app

        app(prog_name="snugfit")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # or it would look through them all once more on the way out
