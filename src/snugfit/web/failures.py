"""How an error is told to the page, so that a fault of ours is never blamed on the input."""

from __future__ import annotations

from typing import Any

from snugfit.core.errors import SnugfitError
from snugfit.core.search import log


def error_answer(error: Exception) -> dict[str, Any]:
    if isinstance(error, SnugfitError):
        return {"status": "error", "message": str(error)}
    log.info("where it failed:", exc_info=error)
    return {"status": "error", "message": f"this is a bug: {error!r}"}
