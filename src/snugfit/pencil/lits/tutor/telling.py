"""Putting a finding into words, with the fewest exclusions that bear it out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from snugfit.core.results import Step
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.lits.model import LETTERS, a_shape
from snugfit.pencil.lits.tutor.layout import MOST_NAMED, Cells, Layout, Options
from snugfit.pencil.lits.tutor.position import CellMark, Exclusion, Position
from snugfit.pencil.lits.tutor.rules import FOURTH_CELL, NO_BLOCK, RULES, Finding
from snugfit.pencil.tutor.tutor import capitalised
from snugfit.pencil.tutor.what_if import in_words


def simplest_part(position: Position, finding: Finding) -> Finding:
    """Cut a finding down to the marks that follow from the fewest exclusions."""
    rule, region, marks = finding
    if rule is FOURTH_CELL:
        cell = min(FOURTH_CELL.cells(position, region))
        return finding._replace(marks=((cell, UNSHADED),))
    exclusions = _exclusions(position, finding)
    cases = [_enough(exclusions, position.against(region, [mark])) for mark in marks]
    ruled_out = 0
    for exclusion in min(cases, key=len):
        ruled_out |= exclusion.options
    plain = (mark for mark in marks if not position.against(region, [mark]) & ~ruled_out)
    return finding._replace(marks=tuple(plain))


def tell(position: Position, finding: Finding) -> Step:
    rule, region, marks = finding
    layout = position.layout
    if few := sorted(position.graph.stranded):
        message = f"Now nothing can join {layout.region_names(few)} to the rest of the shading."
        look = [cell for each in few for cell in layout.cells[each]]
        return _step_of(layout, rule.name, message, (), look, few)

    wrong = position.against(region, marks)
    if not wrong:
        message = _overlap(position, region, marks)
        return _step_of(layout, rule.name, message, marks, layout.cells[region], [region])

    if rule is FOURTH_CELL and len(marks) == 1:
        cell = marks[0][0]
        if block := FOURTH_CELL.cells(position, region).get(cell):
            name, filled = layout.cell_name(cell), layout.block_name(block)
            message = f"Shading {name} would fill {filled}, so it is unshaded."
            owners = [layout.region_of[each] for each in (cell, *block)]
            return _step_of(layout, rule.name, message, marks, block, owners)

    subjects, clauses, regions, left = [], [], [region], position.fitting[region]
    look, previous = list(layout.cells[region]), ""
    for exclusion in _enough(_exclusions(position, finding), wrong):
        which, named = exclusion.subject, exclusion.options
        if not which:
            wanted = wrong & left & named
            which, named = _describe(position, region, wanted, named, exclusion.cells)
        subjects.append(which)
        would = exclusion.would
        if previous and would.endswith(previous):
            would = f"{would.removesuffix(previous)}would fail in the same way"
        clauses.append(f"{which} {would}")
        previous = exclusion.would
        look += exclusion.cells
        regions += exclusion.regions
        left &= ~named
    sentences = [
        f"In {layout.region_name(region)}, {clauses[0]}.",
        *(f"{capitalised(clause)}." for clause in clauses[1:]),
        _conclusion(layout, left, wrong, marks, subjects),
    ]
    return _step_of(layout, rule.name, " ".join(sentences), marks, look, regions)


def _step_of(
    layout: Layout,
    rule: str,
    message: str,
    marks: Sequence[CellMark],
    look: Iterable[int],
    regions: Sequence[int],
) -> Step:
    board = layout.board
    cells = tuple(map(layout.square, sorted(set(look))))
    shaded_first = sorted(marks, key=lambda mark: mark[::-1])
    values = tuple((layout.square(cell), value) for cell, value in shaded_first)
    names = (board.puzzle.region_name(board.labels[each]) for each in dict.fromkeys(regions))
    return Step(rule, message, values, cells, tuple(names))


def _exclusions(position: Position, finding: Finding) -> list[Exclusion]:
    """What the finding's rule and easier ones exclude. NO_BLOCK speaks for FOURTH_CELL too."""
    rules = RULES[: max(RULES.index(finding.rule), RULES.index(NO_BLOCK)) + 1]
    return [each for rule in rules for each in rule.exclusions(position, finding.region)]


def _enough(exclusions: list[Exclusion], wrong: Options) -> list[Exclusion]:
    """Choose, greedily, a few exclusions that between them rule out all the wrong options."""
    chosen = []
    while wrong:
        counts = [(exclusion.options & wrong).bit_count() for exclusion in exclusions]
        chosen.append(exclusions[counts.index(max(counts))])
        assert chosen[-1].options & wrong
        wrong &= ~chosen[-1].options
    return chosen


def _conclusion(
    layout: Layout, left: Options, wrong: Options, marks: Sequence[CellMark], subjects: list[str]
) -> str:
    if not marks:
        return "Nothing else fits there."
    (cell, value), *others = marks
    outcome = _decided(layout, marks)
    does = "that misses" if value == SHADED else "on"
    if not others and layout.any_that(does, [cell]) in subjects:
        return f"So {outcome}."
    if wrong.bit_count() < left.bit_count() and all(value == other for _, other in others):
        # The reader has fewer tetrominoes to go through this way round.
        cells = layout.cell_names([cell for cell, _ in marks]).replace(" and ", " or ")
        return f"That rules out every tetromino {does} {cells}, so {outcome}."
    if left.bit_count() == 1:
        return f"That leaves one tetromino, so {outcome}."
    return f"That leaves {left.bit_count():,} ways, and in all of them {outcome}."


def _overlap(position: Position, region: int, marks: Sequence[CellMark]) -> str:
    layout, fitting = position.layout, position.fitting[region]
    name = layout.region_name(region)
    is_marked = len(position.open_cells[region]) < len(layout.cells[region])
    where = f"{name} and its marks" if is_marked else name
    if not fitting:
        return f"No tetromino fits {where}."
    conclusion = _decided(layout, marks)
    if fitting.bit_count() == 1:
        letter, *covered = layout.tetrominoes[region][fitting.bit_length() - 1]
        if position.is_shaded(tuple(covered)):
            return f"{capitalised(name)} has its {LETTERS[letter]}, so {conclusion}."
        return f"Only one tetromino, {a_shape(LETTERS[letter])}, fits {where}. So {conclusion}."
    count = fitting.bit_count()
    return f"A tetromino fits {where} in {count:,} ways, and in all of them {conclusion}."


def _decided(layout: Layout, marks: Sequence[CellMark]) -> str:
    return in_words([(layout.square(cell), value) for cell, value in marks])


def _describe(
    position: Position, region: int, wanted: Options, allowed: Options, near: Cells
) -> tuple[str, Options]:
    """Name the `wanted` options briefly. Returns the words, and the `allowed` options they cover.

    `near` is cells that have a part in the matter.
    """
    layout, fitting = position.layout, position.fitting[region]
    kinds = [
        (options & fitting, phrase)
        for options, phrase in _kinds(position, region, near)
        if options & wanted and not options & fitting & ~allowed
    ]
    phrases, named = [], 0
    while wanted & ~named:
        unnamed = wanted & ~named
        useful = [kind for kind in kinds if kind[0] & unnamed]
        if useful:
            options, phrase = max(useful, key=lambda kind: (kind[0] & unnamed).bit_count())
        else:
            options = unnamed & -unnamed
            letter, *covered = layout.tetrominoes[region][options.bit_length() - 1]
            phrase = f"the {LETTERS[letter]} on [{' '.join(layout.cell_name(n) for n in covered)}]"
        phrases.append(phrase)
        named |= options
    return ", or ".join(phrases) + ("," if len(phrases) > 1 else ""), named


def _kinds(position: Position, region: int, near: Cells) -> Iterator[tuple[Options, str]]:
    """Sets of a region's options that are quick to name, the plainest first."""
    layout, open_cells = position.layout, position.open_cells[region]
    covering = layout.covering
    names = {number: layout.cell_name(number) for number in open_cells}
    nouns = [(-1, "any tetromino")]
    nouns += zip(layout.shaped[region], map(a_shape, LETTERS), strict=True)
    relevant = [number for number in open_cells if number in near]
    for shaped, noun in nouns:
        if not shaped & position.fitting[region]:
            continue
        yield shaped, noun
        for number in open_cells:
            yield shaped & covering[number], f"{noun} on {names[number]}"
        for number in open_cells:
            yield shaped & ~covering[number], f"{noun} that misses {names[number]}"
        if 1 < len(relevant) <= MOST_NAMED:
            missing = shaped
            for number in relevant:
                missing &= ~covering[number]
            yield missing, f"{noun} that misses all of {layout.cell_names(relevant)}"
            for a, b in combinations(relevant, 2):
                both = shaped & covering[a] & covering[b]
                yield both, f"{noun} on both {names[a]} and {names[b]}"
