"""The command that counts a packing at every size."""

from typing import Annotated

import typer

from snugfit.cli import batch, console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Json, Limits, Output
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError, Stopped
from snugfit.core.files import require_writable, write_file

_PHRASES = "A phrase with N for a size, such as 'any tetrominoes in 4xN'."
_TERMS = "How many, from N = 0. Default: 30, or 9 if each must be counted alone."


@command()
def sequence(
    phrase: Annotated[str, typer.Argument(help=_PHRASES)],
    limits: Limits,
    output: Output,
    terms: Annotated[int | None, typer.Option(help=_TERMS)] = None,
    as_json: Json = False,
) -> int:
    """Count every size, and prove a strip's recurrence. -o writes a b-file for the OEIS."""
    from snugfit.questions import sequences  # NumPy

    search, path = limits.search(), protect_inputs(output, [])
    if path and path.suffix.lower() not in ("", ".txt"):
        raise InputError("a b-file is plain text: name it .txt, or use --json", str(path))
    if path:
        require_writable(path)
    found, why, interrupt = sequences.Sequence(), None, None
    try:
        with console.progress_bar() as search.progress:
            sequences.find(found, phrase, terms, search)
    except Stopped as stopped:
        why = stopped
    except KeyboardInterrupt as signal:
        why, interrupt = Stopped("interrupted"), signal
    if path and found.terms:
        write_file(path, sequences.b_file(found))
    report = sequences.report_of(found, why, with_terms=not path)
    if as_json:
        about = {"source": phrase, "kind": "packing", "method": search.method}
        batch.show(report, about, search.seconds, as_json)
    else:
        print(*report.lines, sep="\n", flush=True)  # never folded to the terminal's width
    if interrupt:
        raise interrupt
    return status.of_report(report)
