"""Counting packings: beside other solvers, across instruction sets, and across threads."""

import random
import statistics
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import astuple
from typing import Any, NamedTuple

import snugfit
from benchmarks import peers
from benchmarks.common import (
    DOCS,
    ROOT,
    agree,
    apart,
    best_of,
    figure,
    finish,
    start_apart,
    table,
    timed,
)
from snugfit.core.search import Search
from snugfit.engines.cover.problem import Branch, Cover
from snugfit.kinds.packing import count

SIX = ["pentominoes-6x10", "solid-pentominoes-3x4x5", "bedlam", "tetris-cube", "y-cube", "n-cube"]
PEER_SECONDS = 8
KNOWN = tomllib.loads((ROOT / "tests/data/packing_counts.toml").read_text())
INSTRUCTION_SETS = {
    "AVX2": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+popcnt"},
    "128-bit": {"NUMBA_CPU_NAME": "nehalem", "NUMBA_CPU_FEATURES": "+sse4.2,+popcnt"},
}


class Share(NamedTuple):
    """A branch of the search, with its exact effort and number of solutions."""

    taken: tuple[int, ...]
    effort: int
    solutions: int


def count_alone(name: str, threads: int = 1) -> list[int]:
    return list(astuple(snugfit.load(name).count(threads=threads))[:3])


def beside_peers(record: bool) -> Iterator[str]:
    count_alone("n-cube")
    peers.xcover([[0], [1], [0, 1]], [0, 1])
    rows, ratios, bars = [], [], {}
    for name in SIX:
        print(f"Timing {name}", file=sys.stderr)
        cover, shares = _shares(name)
        ours, counts = best_of(3, count_alone, name)
        agree(counts, KNOWN[name], name)
        times = [
            _peer_time(peer, cover, shares) for peer in (peers.xcover, peers.pyxcc, peers.cp_sat)
        ]
        ratios.append(min(seconds for _, seconds in times[:2]) / ours)
        bars[name] = [ours, *(seconds for _, seconds in times[:2])]
        rows.append([name, ours, *(sign + figure(seconds) for sign, seconds in times), ratios[-1]])
    yield from table(
        ["Seconds", "snugfit", "xcover", "pyxcc", "CP-SAT", "Times the faster peer"], rows
    )
    yield (
        f"\nGeometric mean: **{statistics.geometric_mean(ratios):.0f} times**. Least: "
        f"{min(ratios):.0f}."
    )
    if record:
        _chart(bars)


def _shares(name: str) -> tuple[Cover, list[Share]]:
    """The search that is left after snugfit's symmetry breaking, cut into some dozens of parts."""
    plan = count.counting(snugfit.load(name), Search())
    jobs = plan.plan(Search()).jobs
    new_engine = plan.work.method(0).new_engine  # a used one would remember its subtrees

    def measured(taken: tuple[int, ...]) -> Share:
        engine = new_engine()
        engine.start(Branch(taken))
        solutions = 0
        while not engine.finished:
            solutions += engine.advance(2**30)
        return Share(taken, engine.effort, solutions)

    shares = [measured(job.taken) for job in jobs if job.part == 0]
    largest = max(sum(share.effort for share in shares) / 40, 10**7)
    while (biggest := max(shares, key=lambda share: share.effort)).effort > largest:
        shares.remove(biggest)
        engine = new_engine()
        engine.start(Branch(biggest.taken))
        engine.advance(1)
        shares += [measured(branch.taken) for branch in engine.frontier()]
    random.Random(1).shuffle(shares)
    return plan.work.covers[0], shares


def _peer_time(
    peer: Callable[..., int | None], cover: Cover, shares: list[Share]
) -> tuple[str, float]:
    """Run shares for a while, and scale up by their part of the whole search."""
    every = [cover.items_of(option).tolist() for option in range(cover.option_count)]
    spent, effort, sign = 0.0, 0, ""
    for share in shares:
        if spent > PEER_SECONDS:
            sign = sign or "~"
            break
        used = {item for option in share.taken for item in every[option]}
        options = [option for option in every if used.isdisjoint(option)]
        items = [item for item in range(cover.item_count) if item not in used]
        if {item for option in options for item in option} != set(items):
            continue
        seconds, found = timed(peer, options, items)
        spent, effort = spent + seconds, effort + share.effort
        if found is None:
            sign = ">"
        else:
            agree(share.solutions, found, peer.__name__)
    return sign, spent * sum(share.effort for share in shares) / effort


def _chart(bars: dict[str, list[float]]) -> None:
    from matplotlib.figure import Figure

    chart = Figure(figsize=(7.5, 3.6), layout="constrained")
    axes: Any = chart.subplots()
    for at, (solver, colour) in enumerate(
        {"snugfit": "#1d6fa5", "xcover": "#f0a830", "pyxcc": "#9aa3ad"}.items()
    ):
        places = [row + 0.27 * (at - 1) for row in range(len(bars))]
        axes.barh(places, [times[at] for times in bars.values()], 0.25, label=solver, color=colour)
    axes.set(xscale="log", xlabel="seconds to count, on one thread (shorter is better)")
    axes.set_yticks(range(len(bars)), list(bars))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    chart.legend(loc="outside upper center", ncols=3, frameon=False)
    chart.savefig(DOCS / "images/speed.png", dpi=110)


def _program(threads: int, names: list[str] = SIX) -> str:
    return (
        "from benchmarks.packing import best_of, count_alone\n"
        "count_alone('n-cube')\n"
        f"result = [best_of(2, count_alone, name, {threads})[0] for name in {names}]"
    )


def scaling(record: bool) -> Iterator[str]:
    from snugfit.engines.cover.vector_types import VECTOR_BITS

    host, megabytes = apart(_program(1))
    rows: list[list[object]] = [[f"{VECTOR_BITS}-bit (this host)", *host, 1.0]]
    for name, environment in INSTRUCTION_SETS.items() if VECTOR_BITS == 512 else ():
        times, _ = apart(_program(1), **environment)
        ratios = (ours / theirs for ours, theirs in zip(times, host, strict=True))
        rows.append([name, *times, statistics.geometric_mean(ratios)])
    yield from table(["Seconds", *SIX, "Times the host's"], rows)

    pair = [finish(process)[0] for process in [start_apart(_program(1)) for _ in range(2)]]
    threaded, shared_megabytes = apart(_program(2))
    efficiency = sum(map(sum, pair)) / 4 / sum(threaded)
    yield (
        f"\nTwo threads reach {efficiency:.0%} of the throughput of two one-thread runs "
        "side by side."
    )
    yield f"Peak memory over all six: {megabytes} MB on one thread, {shared_megabytes} MB on two."

    def whole(*arguments: str) -> float:
        return best_of(5, subprocess.check_output, [sys.executable, *arguments])[0]

    ours, numba = whole("-m", "snugfit", "solve", "y-cube"), whole("-c", "import numba")
    yield (
        f"The whole `snugfit solve y-cube` process takes {ours:.2f} s: {ours / numba:.1f} "
        "times `import numba`."
    )


def catalogue(record: bool) -> Iterator[str]:
    total = 0.0
    for name, known in KNOWN.items():
        seconds, counts = timed(count_alone, name, 2)
        agree(counts, known, name)
        total += seconds
    yield f"All {len(KNOWN)} match in all three counts, in {total:.0f} s together on two threads."
