"""Counting packings: beside other solvers, across instruction sets, and across threads."""

import multiprocessing
import random
import statistics
import sys
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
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
    table,
    timed,
)
from snugfit.core.questions import Count
from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.native.libraries import supported_bits, vector_bits
from snugfit.packing.planning import Pipeline, plan_for

SIX = ["pentominoes-6x10", "solid-pentominoes-3x4x5", "bedlam", "tetris-cube", "y-cube", "n-cube"]
ROUNDS, REPEATING_SECONDS = 5, 40
THREAD_ROUNDS = 11
KNOWN = tomllib.loads((ROOT / "tests/data/packing_counts.toml").read_text())


class Share(NamedTuple):
    """A root of the search as a problem of its own, with snugfit's effort and count for it."""

    options: list[list[int]]
    items: list[int]
    effort: int
    solutions: int


def count_alone(name: str, threads: int = 1) -> list[int]:
    return list(astuple(snugfit.load(name).count(threads=threads))[:3])


def beside_peers(record: bool) -> Iterator[str]:
    peers.xcover([[0], [1], [0, 1]], [0, 1])
    rows, ratios, bars = [], [], {}
    for name in SIX:
        print(f"Timing {name}", file=sys.stderr)
        agree(count_alone(name), KNOWN[name], name)
        shares = _shares(name)
        rounds = [_round(name, shares)]
        while len(rounds) < ROUNDS and sum(map(sum, rounds)) < REPEATING_SECONDS:
            rounds.append(_round(name, shares))
        bars[name] = ours, *theirs = [statistics.median(each) for each in zip(*rounds, strict=True)]
        ratios.append(min(theirs) / ours)
        rows.append([name, ours, *theirs, _cp_sat_time(shares), ratios[-1]])
    yield from table(
        ["Seconds", "snugfit", "xcover", "pyxcc", "CP-SAT", "Times the faster peer"], rows
    )
    yield (
        f"\nGeometric mean: **{statistics.geometric_mean(ratios):.1f} times**. Least: "
        f"{min(ratios):.1f}."
    )
    if record:
        _chart(bars)


def _round(name: str, shares: list[Share]) -> list[float]:
    """The seconds of snugfit, xcover and pyxcc. The machine drifts, so ours is timed throughout."""
    ours, theirs = _our_times(name), []
    for peer in (peers.xcover, peers.pyxcc):
        theirs.append(_peer_time(peer, shares))
        ours += _our_times(name)
    return [statistics.median(ours), *theirs]


def _our_times(name: str) -> list[float]:
    """Half a second's worth, so that a short count is not timed only while caches are cold."""
    times: list[float] = []
    while sum(times) < 0.5:
        times.append(timed(count_alone, name)[0])
    return times


def _shares(name: str) -> list[Share]:
    """What is left to search after snugfit's symmetry breaking."""
    puzzle = snugfit.load(name)
    plan = Pipeline(puzzle, plan_for(puzzle, Count()), Search()).counting
    jobs = [job for job in plan.plan(Search(), None).jobs if job.part == 0]
    cover, engine = plan.work.covers[0], plan.work.engine(0)
    every = [cover.items_of(option).tolist() for option in range(cover.option_count)]
    shares = []
    for job in jobs:
        used = {item for option in job.taken for item in every[option]}
        options = [option for option in every if used.isdisjoint(option)]
        items = [item for item in range(cover.item_count) if item not in used]
        if {item for option in options for item in option} == set(items):
            engine.start(Branch(job.taken))
            solutions = engine.advance(2**60)
            shares.append(Share(options, items, engine.effort, solutions))
    return shares


def _peer_time(peer: Callable[..., int], shares: list[Share]) -> float:
    """To search every share. A peer is charged for one set-up, as if it had a single problem."""
    searching, set_ups = 0.0, []
    for options, items, _, solutions in shares:
        seconds, found = timed(peer, options, items)
        agree(solutions, found, peer.__name__)
        x, y, z = range(max(items) + 1, max(items) + 4)  # these end the search at its first step
        set_ups.append(timed(peer, [*options, [x, y], [y, z]], [x, y, z, *items])[0])
        searching += seconds - set_ups[-1]
    return searching + statistics.median(set_ups)


def _cp_sat_time(shares: list[Share]) -> str:
    """Run random shares for a while, and scale up by their part of snugfit's effort."""
    spent, effort, sign = 0.0, 0, "~"
    for share in random.Random(1).sample(shares, len(shares)):
        if spent < peers.CP_SAT_SECONDS:
            seconds, found = timed(peers.cp_sat, share.options, share.items)
            spent, effort = spent + seconds, effort + share.effort
            if found is None:
                sign = ">"
            else:
                agree(share.solutions, found, "CP-SAT")
    return sign + figure(spent * sum(share.effort for share in shares) / effort)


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
    own_bits = vector_bits()
    host, megabytes = apart(_program(1))
    rows: list[list[object]] = []
    for bits in supported_bits()[1:]:
        times, _ = apart(_program(1), SNUGFIT_VECTOR_BITS=str(bits))
        ratios = [ours / theirs for ours, theirs in zip(times, host, strict=True)]
        rows.append([f"{bits}-bit", *ratios, statistics.geometric_mean(ratios)])
    yield from table([f"Times as long as {own_bits}-bit", *SIX, "Geometric mean"], rows)

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pair:
        _two_threads(pair)  # to load the kernels
        efficiencies = [_two_threads(pair) for _ in range(THREAD_ROUNDS)]
    yield (
        f"\nTwo threads reach {statistics.median(efficiencies):.0%} of the throughput of two "
        f"one-thread runs side by side:\nthe median of {THREAD_ROUNDS} rounds, which range "
        f"from {min(efficiencies):.0%} to {max(efficiencies):.0%}."
    )
    _, shared_megabytes = apart(_program(2))
    yield f"Peak memory over all six: {megabytes} MB on one thread, {shared_megabytes} MB on two."


def _two_threads(pair: Executor) -> float:
    """Their throughput as a share of two processes'. They take turns, as the machine drifts."""
    separate = threaded = 0.0
    for name in SIX:
        separate += sum(seconds for seconds, _ in pair.map(timed, [count_alone] * 2, [name] * 2))
        threaded += timed(count_alone, name, 2)[0]
    return separate / 4 / threaded


def catalogue(record: bool) -> Iterator[str]:
    total = 0.0
    for name, known in KNOWN.items():
        seconds, counts = best_of(2, count_alone, name, 2)
        agree(counts, known, name)
        total += seconds
    yield f"All {len(KNOWN)} match in all three counts, in {total:.0f} s together on two threads."
