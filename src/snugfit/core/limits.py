"""Limits on input. Each is far above real use, and is checked before anything is allocated."""

from snugfit.core.errors import InputError

FILE_BYTES = 32 * 2**20
TARGET_CELLS = 250_000  # of the box around a packing's target, or around a piece
PIECE_KINDS = 5_000
PLACEMENTS = 4_000_000
PLACEMENT_CELLS = 40_000_000  # summed over all placements
LITS_CELLS = 90_000
HOOKS_SIZE = 20
HOOKS_CLUES = 2_000


def require_at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        shown = f"{amount:,}" if amount < 10**18 else "far more"
        raise InputError(f"too many {what}: the limit is {limit:,}, and this has {shown}")
