"""The smallest box that was found, and those that were ruled out on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from snugfit.packing.model import PackingSolution


@dataclass(frozen=True)
class SmallestBox:
    """True only if there is a `box`, which `solution` fills. If none can be, `reason` says why.

    `ruled_out` lists the smaller boxes by the reason for which they fail, apart from those whose
    number of cells is wrong, which `sizes` explains.
    """

    noun: str  # what was looked for, such as "rectangle"
    box: str | None = None
    solution: PackingSolution | None = None
    sizes: str | None = None
    ruled_out: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    at_least: int | None = None  # cells in any that can be filled
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.box is not None

    def to_json(self) -> dict[str, Any]:
        values = {
            "box": self.box,
            "solutions": [self.solution.to_json()] if self.solution else [],
            "ruled_out": [{"reason": why, "boxes": list(b)} for why, b in self.ruled_out.items()],
        }
        if self.solution:
            return values | {"pieces": len(self.solution.pieces), "cells": self.at_least}
        return values | ({"reason": self.reason} if self.reason else {"at_least": self.at_least})
