"""What checkpoints and clusters cost, and how good the estimates are."""

import tempfile
from collections.abc import Iterator
from unittest import mock

import snugfit
from benchmarks.common import agree, table, timed
from benchmarks.packing import count_alone
from snugfit.runs.checkpoint import Checkpoint


def overheads(record: bool) -> Iterator[str]:
    from distributed import Client

    count_alone("n-cube")
    rows = []
    for name in ("bedlam", "tetris-cube"):  # the others finish while they are being sampled
        estimate, (seconds, counts) = (
            snugfit.load(name).estimate(threads=1),
            timed(count_alone, name),
        )
        note = f" \u00b1 {estimate.total_error:,.0f}" if estimate.total_error else ""
        total = f"{estimate.total:,.0f}{note}"
        rows.append([name, estimate.seconds / seconds, total, counts[0]])
    yield from table(["One thread", "Estimated time over true", "Estimated total", "Total"], rows)

    puzzle = snugfit.load("one-sided-pentominoes-5x18")
    estimate = puzzle.estimate(threads=2)
    saving, save = [], Checkpoint.save
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(Checkpoint, "save", lambda *given: saving.append(timed(save, *given)[0])),
    ):
        local, expected = timed(puzzle.count, threads=2, checkpoint=f"{folder}/count.db")
    agree(expected.up_to_symmetry, 686_628, "the published count")
    foreseen = f"{estimate.seconds:.0f} \u00b1 {estimate.seconds_error:.0f} s"
    yield f"\nOn two threads the published 686,628 take {local:.0f} s; the estimate was {foreseen}."
    share = f"{sum(saving):.2f} s, or {sum(saving) / local:.1%}"
    yield f"Its {len(saving)} checkpoint saves take {share}, during which the search goes on."
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        snugfit.load("n-cube").count(cluster=client)
        with mock.patch.object(client, "submit", wraps=client.submit) as submit:
            remote, found = timed(puzzle.count, cluster=client)
    agree(found, expected, "the cluster")
    yield f"Two Dask workers take {remote:.0f} s: {local / remote:.0%} of the threads' speed,"
    yield f"in {submit.call_count} batches of {2 * remote / submit.call_count:.1f} s on average."
