"""IcoSoku: dotted tiles on the faces of an icosahedron."""

from functools import partial

from snugfit.kinds.entries import Entry
from snugfit.kinds.table import Convention, KindTable

entry = partial(Entry, __name__)

KIND = KindTable(
    name="icosoku",
    label="IcoSoku",
    reads=("twelve pegs", "TOML"),
    recognises=entry("formats.read:recognises"),
    is_inline=entry("formats.read:is_pegs"),
    read=entry("formats.read:read"),
    solution_from_json=entry("model:solution_from_json"),
    solutions_from_text=entry("formats.solution_text:read_solutions"),
    conventions={
        "default": Convention(
            entry("formats.solution_text:read_solutions"),
            entry("formats.solution_text:numbered_lines"),
        ),
        "java": Convention(
            entry("formats.solution_text:read_java_solutions"),
            entry("formats.solution_text:java_lines"),
        ),
    },
    checker=entry("check:checker"),
    misplacements=entry("check:misplacements"),
    solutions=entry("search.solve:solutions"),
    reason=entry("search.obstacles:reason"),
    count=entry("search.count:count"),
    census=entry("search.census:census"),
    puzzle_formats={"toml": entry("formats.write:toml"), "txt": entry("formats.write:pegs")},
    rows=entry("formats.solution_text:rows"),
    rules_in_words=entry("rules_in_words:rules_in_words"),
    examples=entry("rules_in_words:examples"),
    puzzle_picture=entry("draw:puzzle_picture"),
    solution_picture=entry("draw:solution_picture"),
    sketcher=entry("sketch:IcoSokuSketcher"),
    generator=entry("generate:generate"),
    generates_unique=False,
)
