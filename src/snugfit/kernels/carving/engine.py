"""How Python drives the carver's kernels. Each thread needs its own of these."""

from typing import Any, NamedTuple

import numpy as np

from snugfit.kernels.carving.block import VOID, Block, Owners
from snugfit.kernels.carving.state import LEVEL, MOST_POSITIONS, DissectionState
from snugfit.kernels.carving.tables import MOST_FILLED, state_for
from snugfit.kernels.native.loading import bound_kernel, call_kernel

_PLACEMENTS = 20_000  # of one dissection's pieces
_PROOF_EFFORT, _PROOF_EFFORT_IF_NEEDED = 1_000_000, 20_000_000
_SLICE, _ROWS = 10_000_000, 8_192
_CHILDREN, _TRIED = 1, 2  # in a frame of the search for fillings


class Costs(NamedTuple):
    """In levels."""

    unevenness: float  # for each cell that a piece has too many or too few
    void: float = 0  # for each beyond the least


class LevelCaps(NamedTuple):
    """The most levels that count in the score of a dissection that falls short in some way."""

    if_uneven: int = MOST_POSITIONS
    if_locked: int = MOST_POSITIONS
    if_not_unique: int = MOST_POSITIONS


class Annealed(NamedTuple):
    """Where a run of annealing ended, and the best even dissection it met that comes apart."""

    score: int
    last: Owners
    level: int  # 0 if it met none
    best: Owners
    flaws: int  # how many were passed over for having a second solution


class DissectionAnnealer:
    def __init__(self, block: Block) -> None:
        self._can_fill = len(block.free) <= MOST_FILLED
        self._work = state_for(block, _PLACEMENTS if self._can_fill else block.pieces)
        self._status = status = self._work.status[0]
        # Many like sticks can have more assemblies than any proof could go through.
        status["needs_proof"] = bool(block.blanks)
        status["proof_effort"] = _PROOF_EFFORT_IF_NEEDED if block.blanks else _PROOF_EFFORT
        self._anneal = bound_kernel("anneal_dissection", self._work)

    def anneal(
        self, start: Owners, seed: int, effort: int, heat: float, costs: Costs, caps: LevelCaps
    ) -> Annealed:
        """A fall of `heat` levels is accepted one time in e."""
        work, status = self._work, self._status
        work.best_owners[: len(start)] = [status["bodies"] if o == VOID else o for o in start]
        chances = (np.arange(len(work.allowances)) + 0.5) / len(work.allowances)
        work.allowances[:] = -LEVEL * heat * np.log(chances)
        work.fillings.verdicts[:] = 0  # or the effort spent would depend on earlier runs
        status["random"], status["effort"] = seed, effort
        status["unevenness_cost"] = round(LEVEL * costs.unevenness)
        status["void_cost"] = round(LEVEL * costs.void)
        status["most_if_uneven"], status["most_if_locked"] = caps.if_uneven, caps.if_locked
        status["to_beat"] = caps.if_not_unique if self._can_fill else MOST_POSITIONS
        self._anneal()
        last, best = _owners(work, work.dissection.owners), _owners(work, work.best_owners)
        score, level, flaws = status[["score", "best_level", "flaws"]].item()
        return Annealed(score, last, level, best, flaws)


class FillingJudge:
    """Judges every filling of a block by its family. A *branch* has one first placement."""

    def __init__(self, block: Block) -> None:
        self._work = state_for(block, 0)
        call_kernel("place_catalogue", self._work)  # which with no room only counts them
        self.placements = int(self._work.status[0]["placements"])
        self._block = block

    def prepare(self) -> int:
        """Make the tables, and return the number of branches."""
        self._work = state_for(self._block, self.placements, _ROWS)
        call_kernel("place_catalogue", self._work)
        self._judge = bound_kernel("judge_fillings", self._work)
        self._status = self._work.status[0]
        return int(self._work.fillings.frames[0, _CHILDREN])

    def foreseen(self, dives: int) -> tuple[float, float]:
        """About how much effort all the branches will take, and how many rows they will give."""
        call_kernel("sample_fillings", self._work, dives)
        return float(self._status["foreseen_effort"]), float(self._status["foreseen_fillings"])

    def begin(self, branch: int, path: tuple[int, ...] = (), wanted: int = 0) -> None:
        """Go to a `path` within a branch. With `wanted`, a filling's key, it will pause there."""
        frames, status = self._work.fillings.frames, self._status
        self._work.fillings.copies[: len(self._block.family)] = self._work.catalogue.copies
        frames[0, _CHILDREN], status["placed"], status["wanted"] = branch + 1, 0, wanted
        *above, last = path or [branch]
        for depth, tried in enumerate(above):
            frames[depth, _TRIED], status["effort"], status["rows"] = tried - 1, 1, 0
            self._judge()  # which has the effort for one step
        frames[len(above), _TRIED] = last

    @property
    def path(self) -> tuple[int, ...]:
        """How many children have been tried, at each depth."""
        return tuple(self._work.fillings.frames[: self._status["placed"] + 1, _TRIED].tolist())

    @property
    def is_done(self) -> bool:
        return bool(self._status["placed"] < 0)

    def advance(self) -> Any:
        """Go on for some milliseconds, and return the new rows."""
        self._status["effort"], self._status["rows"] = _SLICE, 0
        self._judge()
        return self._work.fillings.rows[: self._status["rows"]].copy()

    def dissection(self, branch: int, key: int) -> Owners:
        self.begin(branch, wanted=key)
        while not (self.advance()["key"][-1:] == np.uint64(key)).any():
            assert not self.is_done
        return _owners(self._work, self._work.dissection.owners)


def _owners(work: DissectionState, numbers: Any) -> Owners:
    free = numbers[: work.status[0]["free_cells"]]
    return tuple(np.where(free == work.status[0]["bodies"], VOID, free).tolist())
