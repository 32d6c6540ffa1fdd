"""Reading a position: the pieces that a player has put in, whether or not they break a rule."""

import re
from collections import Counter
from functools import partial

from snugfit.core.errors import InputError, located, quoted, unknown
from snugfit.core.grouping import grouped
from snugfit.core.search import log
from snugfit.geometry.cells import Cube
from snugfit.packing.formats.legend_names import name_in, written
from snugfit.packing.hints.places import where
from snugfit.packing.hints.typed_position import labels_in
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Placement, ShapeIndex, orientations
from snugfit.packing.search.encode import in_reading_order
from snugfit.text.json_solutions import is_json, json_solutions
from snugfit.text.source import Source, Text, as_source
from snugfit.text.spreadsheets import refuse_error_cells

_LEGEND = re.compile(r"((?:[A-Za-z0-9]{1,4}[ \t]+)*[A-Za-z0-9]{1,4})\s*=\s*(.+)")


def read_position(puzzle: Packing, text: Text | None) -> tuple[Placement, ...]:
    """The player's pieces. The text may also show the puzzle's own, which are left out."""
    if text is None:
        return ()
    source = as_source(text)
    with located(source.name):
        shown = _from_json(puzzle, source) if is_json(source) else pieces_drawn(puzzle, source)
    return in_reading_order((Counter(shown) - Counter(puzzle.placed)).elements())


def _from_json(puzzle: Packing, source: Source) -> list[Placement]:
    found = list(json_solutions(source))
    if len(found) != 1:
        raise InputError(f"a position is one object with 'pieces', but there are {len(found)}")
    line, values = found[0]
    with located(line=line):
        return list(puzzle.solution_from_json(values).pieces)


def pieces_drawn(puzzle: Packing, source: Source) -> list[Placement]:
    """Every piece that a picture shows, whether the player's or the puzzle's own."""
    names = [piece.name for piece in puzzle.pieces]
    refuse_error_cells(source, names, hash_is_cell=True)
    legend: dict[str, str] = {}
    lines = []
    for line in source.raw_lines:
        if named := _LEGEND.fullmatch(line.text.lstrip(' \t,;"')):
            if (name := name_in(named[2], names)) not in names:
                with located(line=line.number):
                    raise unknown("piece", name, names)
            legend |= dict.fromkeys(named[1].split(), name)
        else:
            lines.append(line)
    naming, labels = _Naming(puzzle, legend), labels_in(puzzle, lines)
    free = naming.free_mark(labels)
    # Small letters label further copies, but where there is one copy they mean the same piece.
    singles, spelt = {piece.name for piece in puzzle.pieces if piece.most == 1}, {*legend, *names}
    cells_by_label = grouped(
        (label.upper() if label.upper() in singles and label not in spelt else label, cell)
        for cell, label in labels.items()
        if label != free
    )
    return [each for pair in cells_by_label.items() for each in naming.placements(*pair)]


class _Naming:
    """Says which piece a label stands for: by the legend, else by its shape, else by its name."""

    def __init__(self, puzzle: Packing, legend: dict[str, str]) -> None:
        self._puzzle, self._legend = puzzle, legend
        self._pieces = {piece.name: piece for piece in puzzle.pieces}
        poses = partial(orientations, grid=puzzle.geometry, flip=puzzle.flip)
        self._shapes = ShapeIndex(puzzle.pieces, poses, puzzle.wrapping)

    def free_mark(self, labels: dict[Cube, str]) -> str | None:
        """The letter or digit that shows the free cells, as on a card, if no sign does."""
        has_copies = any(piece.most > 1 for piece in self._pieces.values())
        if has_copies or len(labels) < len(self._puzzle.target):
            return None
        cells = grouped((label, cell) for cell, label in labels.items())
        # The last gap has a piece's shape, but its mark may be the odd one out.
        likenesses = (str.isupper, str.isalpha, self._meant)
        odd = [[label for label in cells if not is_like(label)] for is_like in likenesses]
        marks = (mark for mark in "0xXoO" if mark in cells and mark not in self._legend)
        return next((m for m in marks if [m] in odd or not self._shaped_like(cells[m])), None)

    def placements(self, label: str, cells: list[Cube]) -> list[Placement]:
        """A label's cells are one piece or, failing that, one for each patch."""
        meant = self._meant(label)
        patches = self._puzzle.wrapping.patches(cells)
        is_single = meant is not None and self._pieces[meant].most <= 1
        if self._shaped_like(cells) or (is_single and not all(map(self._shaped_like, patches))):
            patches = [cells]
        return [Placement.of(self._name(label, meant, patch), patch) for patch in patches]

    def _meant(self, label: str) -> str | None:
        for name in (self._legend.get(label), label, label.upper()):
            if name in self._pieces:
                return name
        for name, piece in self._pieces.items():
            if label == f"{name}{len(piece.cells)}":  # as `labels.py` tells L4 from L5
                return name
        return next(iter(self._pieces)) if len(self._pieces) == 1 else None

    def _shaped_like(self, cells: list[Cube]) -> set[str]:
        return set(self._shapes.names(cells))

    def _name(self, label: str, meant: str | None, cells: list[Cube]) -> str:
        names = self._shaped_like(cells)
        if meant and (meant in names or (label in self._legend and names)):
            return meant
        for name, placed in self._puzzle.placed:
            if set(placed) == set(cells):
                return name
        drawn = f"the piece drawn as {quoted(label)} at {where(self._puzzle, cells[0])}"
        if len(names) == 1:
            (name,) = names
            if meant:
                log.warning("%s has the shape of %s, and is taken for it", drawn, name)
            return name
        if names:
            advice = f"use the piece's name, or add a line such as {label} = {written(min(names))}"
            raise InputError(f"{drawn} could be {' or '.join(sorted(names))}; {advice}")
        if meant and not self._may_be_copies(meant, cells):
            return meant  # the checker will say what is wrong with it
        raise InputError(f"{drawn} has no piece's shape; give pieces that touch different letters")

    def _may_be_copies(self, name: str, cells: list[Cube]) -> bool:
        copies, left_over = divmod(len(cells), len(self._pieces[name].cells))
        return 1 < copies <= self._pieces[name].most and not left_over
