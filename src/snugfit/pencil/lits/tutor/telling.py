"""A finding as a step: the fewest objections that bear it out, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from snugfit.core.results import Cells, Step
from snugfit.pencil.lits.model import LETTERS, SHADED, UNSHADED
from snugfit.pencil.lits.tutor import words
from snugfit.pencil.lits.tutor.layout import Layout, Options
from snugfit.pencil.lits.tutor.position import DARK, LIGHT, CellMark, Objection, Position
from snugfit.pencil.lits.tutor.reasoning import Finding, Reasoning
from snugfit.pencil.lits.tutor.rules import FOURTH_CELL, NO_BLOCK, RULES


def plainest_part(reasoning: Reasoning, finding: Finding) -> Finding:
    """Just the marks that follow from the fewest objections."""
    position, (rule, region, marks) = reasoning.position, finding
    if rule is FOURTH_CELL:
        cell = min(FOURTH_CELL.cells(position, region))
        return finding._replace(marks=((cell, LIGHT),))
    objections = _objections(reasoning, finding)
    cases = [_enough(objections, position.against(mark)) for mark in marks]
    ruled_out = 0
    for objection in min(cases, key=len):
        ruled_out |= objection.options
    plain = (mark for mark in marks if not position.against(mark) & ~ruled_out)
    return finding._replace(marks=tuple(plain))


def told(reasoning: Reasoning, finding: Finding) -> Step:
    position, (rule, region, marks) = reasoning.position, finding
    layout = position.layout
    if reasoning.network.stranded:
        few = sorted(reasoning.network.stranded)
        message = f"Now nothing can join {words.regions(layout, few)} to the rest of the shading."
        return step_of(
            layout,
            rule.name,
            message,
            (),
            (cell for each in few for cell in layout.cells[each]),
            few,
        )

    wrong = 0 if marks else position.fitting[region]
    for mark in marks:
        wrong |= position.against(mark)
    if not wrong:
        message = _overlap(position, region, marks)
        return step_of(layout, rule.name, message, marks, layout.cells[region], [region])

    if rule is FOURTH_CELL and len(marks) == 1:
        cell = marks[0][0]
        if block := FOURTH_CELL.cells(position, region).get(cell):
            fills = f"would fill the 2x2 block {words.block(layout, block)}"
            message = f"Shading {words.cell(layout, cell)} {fills}, so it is unshaded."
            owners = [layout.region_of[each] for each in (cell, *block)]
            return step_of(layout, rule.name, message, marks, block, owners)

    subjects, clauses, regions, left = [], [], [region], position.fitting[region]
    look, previous = list(layout.cells[region]), ""
    for objection in _enough(_objections(reasoning, finding), wrong):
        which, named = objection.subject, objection.options
        if not which:
            which, named = words.tetrominoes(
                position, region, wrong & left & named, named, objection.cells
            )
        subjects.append(which)
        would = objection.would
        if previous and would.endswith(previous):
            would = f"{would.removesuffix(previous)}would fail in the same way"
        clauses.append(f"{which} {would}")
        previous = objection.would
        look += objection.cells
        regions += objection.regions
        left &= ~named
    sentences = [
        f"In {words.region(layout, region)}, {clauses[0]}.",
        *(f"{clause[0].upper()}{clause[1:]}." for clause in clauses[1:]),
        _conclusion(layout, left, wrong, marks, subjects),
    ]
    return step_of(layout, rule.name, " ".join(sentences), marks, look, regions)


def step_of(
    layout: Layout,
    rule: str,
    message: str,
    marks: Sequence[CellMark],
    look: Iterable[int],
    regions: Sequence[int],
    chain: Sequence[Step] = (),
) -> Step:
    board = layout.board
    cells: Cells = tuple(map(layout.square, sorted(set(look))))
    values = tuple(
        (layout.square(cell), SHADED if value == DARK else UNSHADED)
        for cell, value in sorted(marks, key=lambda mark: mark[::-1])
    )
    names = (board.puzzle.region_name(board.labels[each]) for each in dict.fromkeys(regions))
    return Step(rule, message, values, cells, tuple(names), tuple(chain))


def _objections(reasoning: Reasoning, finding: Finding) -> list[Objection]:
    last = max(
        RULES.index(finding.rule), RULES.index(NO_BLOCK)
    )  # which speaks for a fourth cell too
    return [
        objection
        for rule in RULES[: last + 1]
        for objection in rule.objections(reasoning.position, reasoning.network, finding.region)
    ]


def _enough(objections: list[Objection], wrong: Options) -> list[Objection]:
    """Few of them that between them rule out all these options."""
    chosen = []
    while wrong:
        counts = [(objection.options & wrong).bit_count() for objection in objections]
        chosen.append(objections[counts.index(max(counts))])
        assert chosen[-1].options & wrong
        wrong &= ~chosen[-1].options
    return chosen


def _conclusion(
    layout: Layout, left: Options, wrong: Options, marks: Sequence[CellMark], subjects: list[str]
) -> str:
    if not marks:
        return "Nothing else fits there."
    (cell, value), *others = marks
    does = "that misses" if value == DARK else "on"
    if not others and words.any_that(does, layout, [cell]) in subjects:
        return f"So {words.decided(layout, marks)}."
    if wrong.bit_count() < left.bit_count() and all(value == other for _, other in others):
        # The reader has fewer tetrominoes to go through this way round.
        cells = words.cells(layout, [cell for cell, _ in marks]).replace(" and ", " or ")
        return f"That rules out every tetromino {does} {cells}, so {words.decided(layout, marks)}."
    if left.bit_count() == 1:
        return f"That leaves one tetromino, so {words.decided(layout, marks)}."
    return (
        f"That leaves {left.bit_count():,} ways, and in all of them {words.decided(layout, marks)}."
    )


def _overlap(position: Position, region: int, marks: Sequence[CellMark]) -> str:
    layout, fitting = position.layout, position.fitting[region]
    name = words.region(layout, region)
    is_marked = len(position.open_cells[region]) < len(layout.cells[region])
    where = f"{name} and its marks" if is_marked else name
    if not fitting:
        return f"No tetromino fits {where}."
    conclusion = words.decided(layout, marks)
    if fitting.bit_count() == 1:
        letter, *covered = layout.tetrominoes[region][fitting.bit_length() - 1]
        if position.is_shaded(tuple(covered)):
            return f"T{name[1:]} has its {LETTERS[letter]}, so {conclusion}."
        return f"Only one tetromino, {words.a_shape(letter)}, fits {where}. So {conclusion}."
    count = fitting.bit_count()
    return f"A tetromino fits {where} in {count:,} ways, and in all of them {conclusion}."
