"""The `snugfit` command."""

import gc
import os
import sys


def main() -> None:
    # Both shorten the start: NumPy would set up threads for algebra that is never asked of it,
    # and the collector would look through each module's objects again and again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(400_000)
    try:
        from snugfit.cli.application import application

        application(sys.argv[1] if sys.argv[1:] else "")(prog_name="snugfit")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # or it would look through them all once more on the way out
