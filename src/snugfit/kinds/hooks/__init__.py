"""Jane Street's Hooks."""

from functools import partial

from snugfit.kinds.entries import Entry
from snugfit.kinds.table import KindTable

entry = partial(Entry, __name__)

KIND = KindTable(
    name="hooks",
    label="Hooks",
    reads=("lines such as SIZE 9 and OUTSIDE TOP 7 7",),
    recognises=entry("formats.read:recognises"),
    read=entry("formats.read:read"),
    read_guessed=entry("formats.read:read_guessed"),
    solution_from_json=entry("model:solution_from_json"),
    solutions_from_text=entry("formats.solution_text:read_solutions"),
    checker=entry("check.rules:checker"),
    solutions=entry("search.solve:solutions"),
    reason=entry("search.explain:reason"),
    agreed_marks=entry("search.explain:agreed_marks"),
    wrong_marks=entry("search.explain:wrong_marks"),
    hint=entry("search.explain:hint"),
    explain=entry("search.explain:explain"),
    puzzle_formats={"txt": entry("formats.write:text")},
    rows=entry("formats.solution_text:rows"),
    rows_showing=entry("formats.solution_text:rows_showing"),
    rules_in_words=entry("formats.rules_in_words:rules_in_words"),
    examples=entry("formats.rules_in_words:examples"),
    hint_rows=entry("draw:hint_rows"),
    hint_picture=entry("draw:hint_picture"),
    step_picture=entry("draw:step_picture"),
    puzzle_picture=entry("draw:puzzle_picture"),
    solution_picture=entry("draw:solution_picture"),
    sketcher=entry("sketch:HooksSketcher"),
    generator=entry("generate:generate"),
    usual_sizes=("5", "9"),
)
