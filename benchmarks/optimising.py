"""The most pieces that fit, beside a direct CP-SAT model. One thread each, by processor time."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import snugfit
from benchmarks.common import Missing, agree, figure, table

_SECONDS = 3
_PIECES = [
    *(f"any {name}" for name in ("X", "T", "U", "W", "Z", "F", "Y", "S4", "T4")),
    "pentominoes",
]
_SIDES = (8, 9, 10, 11, 12)


class Outcome(NamedTuple):
    seconds: float
    found: int
    at_most: int

    @property
    def is_proof(self) -> bool:
        return self.found == self.at_most

    def __str__(self) -> str:
        return (
            figure(round(self.seconds, 3)) if self.is_proof else f"{self.found} to {self.at_most}"
        )


def beside_cp_sat(record: bool) -> Iterator[str]:
    for warming in ("any X inside 10x10", "pentominoes in 8x8"):  # no time below is for imports
        snugfit.load(warming).most()
    rows, pairs = [], []
    for pieces in _PIECES:
        rows.append([pieces])
        for side in _SIDES:
            puzzle = snugfit.Packing(f"{side}x{side}", pieces)
            ours, theirs = _ours(puzzle), _cp_sat(puzzle, side)
            is_consistent = ours.found <= theirs.at_most and theirs.found <= ours.at_most
            agree(is_consistent, True, f"{pieces} in {side}x{side}")
            answer = "".join({f"**{each.found}**: " for each in (ours, theirs) if each.is_proof})
            rows[-1].append(f"{answer}{ours} / {theirs}")
            pairs.append((f"{pieces} in {side}x{side}", ours, theirs))
    yield from table(["Most: seconds for snugfit / CP-SAT", *(f"{n}x{n}" for n in _SIDES)], rows)
    ours_proved = sum(ours.is_proof for _, ours, _ in pairs)
    theirs_proved = sum(theirs.is_proof for _, _, theirs in pairs)
    slower = [
        name
        for name, ours, theirs in pairs
        if theirs.is_proof and (not ours.is_proof or theirs.seconds <= ours.seconds)
    ]
    yield f"\nOf {len(pairs)} boards, snugfit proves {ours_proved} and CP-SAT {theirs_proved}."
    yield f"CP-SAT is the faster on: {', '.join(slower) or 'none'}."


@contextmanager
def _capped(stop: Callable[[], object]) -> Iterator[None]:
    """By processor time, so that a busy machine costs neither side anything."""
    done, limit = threading.Event(), time.process_time() + _SECONDS

    def watch() -> None:
        while not done.wait(0.05):
            if time.process_time() > limit:
                stop()

    threading.Thread(target=watch, daemon=True).start()
    yield
    done.set()


def _ours(puzzle: snugfit.Packing) -> Outcome:
    began, cancel = time.process_time(), threading.Event()
    with _capped(cancel.set):
        try:
            best = puzzle.most(threads=1, cancel=cancel)
        except snugfit.Stopped as stopped:
            best = stopped.best
    return Outcome(time.process_time() - began, best.pieces, best.at_most)


def _cp_sat(puzzle: snugfit.Packing, side: int) -> Outcome:
    try:
        from ortools.sat.python import cp_model
    except ImportError:
        raise Missing("ortools is not installed") from None
    began, model, solver = time.process_time(), cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    on_cell, every = defaultdict(list), []
    for piece in puzzle.pieces:
        copies = []
        for cells in _placements(piece, side):
            copies.append(model.new_bool_var(""))
            for cell in cells:
                on_cell[cell].append(copies[-1])
        if piece.most < len(copies):
            model.add(sum(copies) <= piece.most)
        every += copies
    for rivals in on_cell.values():
        model.add_at_most_one(rivals)
    model.maximize(sum(every))
    with _capped(solver.stop_search):
        has_any = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    bounds = (solver.objective_value, solver.best_objective_bound) if has_any else (0, len(every))
    return Outcome(time.process_time() - began, *map(round, bounds))


def _placements(piece: snugfit.Piece, side: int) -> list[tuple[tuple[int, int], ...]]:
    cells, found = [(x, y) for x, y, _ in piece.cells], set()
    for turn in range(8):
        cells = [(y, x) if turn == 4 else (-y, x) for x, y in cells]
        xs, ys = zip(*cells, strict=True)
        for dx in range(-min(xs), side - max(xs)):
            for dy in range(-min(ys), side - max(ys)):
                found.add(tuple(sorted((x + dx, y + dy) for x, y in cells)))
    return sorted(found)
