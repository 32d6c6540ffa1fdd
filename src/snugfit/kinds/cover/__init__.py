"""Any exact-cover problem, in Knuth's DLX text."""

from functools import partial

from snugfit.kinds.entries import Entry
from snugfit.kinds.table import KindTable

entry = partial(Entry, __name__)

KIND = KindTable(
    name="cover",
    label="Exact cover",
    reads=("Knuth's DLX text",),
    recognises=entry("read:recognises"),
    read=entry("read:read"),
    read_guessed=entry("read:read_guessed"),
    solution_from_json=entry("model:solution_from_json"),
    solutions_from_text=entry("solution_text:read_solutions"),
    checker=entry("check:Checker"),
    options={
        "count": ("checkpoint", "cluster"),
        "save_solutions": ("checkpoint", "cluster", "force"),
    },
    solutions=entry("solve:solutions"),
    reason=entry("solve:reason"),
    count=entry("solve:count"),
    estimate=entry("solve:estimate"),
    save_solutions=entry("solve:save_solutions"),
    uses_threads=True,
    puzzle_formats={"dlx": entry("write:dlx")},
    rows=entry("solution_text:rows"),
    rules_in_words=entry("rules_in_words:rules_in_words"),
    examples=entry("rules_in_words:examples"),
    sketcher=entry("sketch:CoverSketcher"),
    puzzle_picture=entry("draw:puzzle_picture"),
    solution_picture=entry("draw:solution_picture"),
)
