"""Packing pieces into a target, on any grid."""

from functools import partial

from snugfit.kinds.entries import Entry
from snugfit.kinds.table import KindTable

entry = partial(Entry, __name__)

KIND = KindTable(
    name="packing",
    label="Packing",
    reads=("TOML", "a phrase such as '25 Y in 5x5x5'", "BurrTools' .xmpuzzle"),
    recognises=entry("formats.read:recognises"),
    is_inline=entry("formats.phrases:could_be_phrase"),
    read=entry("formats.read:read"),
    read_in=entry("formats.cards:read_in"),
    refusal=entry("formats.cards:refusal"),
    solution_from_json=entry("model:solution_from_json"),
    solutions_from_text=entry("formats.read:read_solutions"),
    checker=entry("advice.places:checker"),
    misplacements=entry("check.rules:misplacements"),
    options={
        "solutions": ("up_to", "assemble", "turns", "hardest", "random", "seed", "symmetric"),
        "count": ("assemble", "turns", "by", "symmetric", "checkpoint", "cluster"),
        "save_solutions": ("up_to", "checkpoint", "cluster", "force"),
        "most": ("cells",),
    },
    validate_options=entry("options:options_of"),
    solutions=entry("surveys.asking:solutions"),
    reason=entry("search.reasons:reason"),
    count=entry("surveys.asking:count"),
    estimate=entry("search.count:estimate"),
    save_solutions=entry("search.listing:save_solutions"),
    most=entry("optimise.most:most"),
    wrong_marks=entry("advice.hints:wrong_marks"),
    hint=entry("advice.hints:hint"),
    hint_rows=entry("advice.show:hint_rows"),
    hint_picture=entry("advice.show:hint_picture"),
    uses_threads=True,
    puzzle_formats={
        "toml": entry("formats.toml:toml"),
        "dlx": entry("formats.dlx:as_dlx"),
        "xmpuzzle": entry("formats.burrtools.write:puzzle_file"),
        "stl": entry("printing.meshes:stl", extra="mesh"),
        "3mf": entry("printing.meshes:three_mf", extra="mesh"),
        "laser": entry("printing.laser:laser", extra="mesh"),
    },
    solution_formats={
        "xmpuzzle": entry("formats.burrtools.write:solution_file"),
        "stl": entry("printing.meshes:stl", extra="mesh"),
        "3mf": entry("printing.meshes:three_mf", extra="mesh"),
        "laser": entry("printing.laser:laser", extra="mesh"),
        "glb": entry("printing.meshes:glb", extra="mesh"),
        "npy": entry("formats.arrays:solution_file"),
    },
    validate_settings=entry("printing.settings:settings_of"),
    require_fit=entry("formats.fit:require_fit"),
    written_back=entry("formats.burrtools.write_back:written_back"),
    bundle=entry("formats.burrtools.write:bundle"),
    solutions_together={
        "xmpuzzle": entry("formats.burrtools.write:solutions_file"),
        "npy": entry("formats.arrays:solutions_file"),
    },
    rows=entry("formats.solution_text:rows"),
    counted_as=entry("options:counted_as"),
    rules_in_words=entry("views.rules_in_words:rules_in_words"),
    examples=entry("views.rules_in_words:examples"),
    worked_answer=entry("views.worked_answer:worked_answer"),
    puzzle_picture=entry("views.draw:unsolved"),
    solution_picture=entry("views.step_pictures:solution_picture"),
    solution_pages=entry("views.step_pictures:solution_pages"),
    sketcher=entry("views.sketch:PackingSketcher"),
    generator=entry("generate:generate"),
    usual_sizes=("4x4x4", "3x3x3", "8x6"),
)
