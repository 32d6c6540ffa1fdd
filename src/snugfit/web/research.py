"""Sequences and proofs, as jobs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from snugfit.core.errors import Stopped
from snugfit.core.questions import Unique
from snugfit.core.search import Search
from snugfit.pictures.sketch import Values
from snugfit.questions import checking, sequences
from snugfit.web.files import encoded, zipped
from snugfit.web.job_request import JobRequest, require_packing


def sequence(request: JobRequest) -> Values:
    """The answer is in words alone, since a script would round its numbers."""
    found, why = sequences.Sequence(), None
    try:
        sequences.find(found, require_packing(request.puzzle), None, Search.of(request.options))
    except Stopped as stopped:
        why = stopped
    report = sequences.report_of(found, why)
    return {"status": report.status, "lines": report.lines}


def proof(request: JobRequest) -> Values:
    """Ask whether it is unique, and add any proof as a zip file."""
    with TemporaryDirectory() as folder:
        asked = request.question(Unique, proof=Path(folder))
        report = checking.unique(request.puzzle.merged(), *asked)
        files = {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}
    if report.status == "multiple":
        return {
            "status": report.status,
            "lines": ["It has several solutions, so no proof is needed."],
        }
    content = encoded(zipped(files)) if files else None
    return {"status": report.status, "lines": report.lines, "base64": content}
