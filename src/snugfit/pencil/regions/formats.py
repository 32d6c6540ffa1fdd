"""Reading and writing boards of regions. A format that would change the puzzle refuses it."""

import re
from collections.abc import Mapping

from snugfit.core.errors import InputError, located
from snugfit.geometry.cells import Square
from snugfit.pencil.formats import links, pzprv3
from snugfit.pencil.regions import borders, exact_grid
from snugfit.pencil.regions.borders import BorderMap, borders_between
from snugfit.pencil.regions.label_grid import grid_in
from snugfit.pencil.regions.model import HOLE, OPEN, RegionPuzzle
from snugfit.pencil.shading.formats import Formats
from snugfit.text.source import Source


class RegionFormats(Formats):
    def link(self, puzzle: RegionPuzzle) -> str:
        body = borders.link_body(_lossless_borders(puzzle, "a link"))
        return links.address(puzzle.kind, puzzle.width, puzzle.height, body)

    def saved_file(self, puzzle: RegionPuzzle) -> str:
        head, rows = borders.saved_lines(_lossless_borders(puzzle, "a pzprv3 file"), puzzle.kind)
        marks = pzprv3.marks_rows(puzzle.width, puzzle.height, puzzle.marks)
        return pzprv3.file_text(head, [*rows, *marks])

    def _header(self, puzzle: RegionPuzzle) -> list[str]:
        return [puzzle.label.upper()]

    def _are_safe(self, puzzle: RegionPuzzle, labels: list[str]) -> bool:
        """Whether each word would be read as a label, and not as prose or as a row of cells."""
        cells, least = puzzle.cells_by_region, puzzle.shaded_per_region
        are_common = all(len(cells[label]) >= least or label.isdecimal() for label in labels)
        return are_common and (puzzle.width > 1 or all(len(label) == 1 for label in labels))

    def _text_lines(self, puzzle: RegionPuzzle) -> list[str]:
        labels = [label for label in puzzle.cells_by_region if label != OPEN]
        keeps = self._are_safe(puzzle, labels) and all(re.fullmatch(r"\w+", s) for s in labels)
        names = {label: label if keeps else str(n) for n, label in enumerate(labels, 1)}
        names[OPEN] = OPEN
        pitch = max(map(len, names.values()))
        rows = (
            " ".join(names.get(label or "", HOLE).rjust(pitch) for label in row)
            for row in puzzle.regions
        )
        return [*self._header(puzzle), *rows, *exact_grid.wall_lines(puzzle)]

    def _read_text(self, source: Source) -> list[RegionPuzzle]:
        puzzles = []
        for title, lines in self._sections(source, source.lines_up_to(self.model.most_cells)):
            rows, walls = exact_grid.walls_apart(lines)
            grid = grid_in(source, rows, self.model.shaded_per_region)
            with located(line=grid.lines[0].number):
                board = self.model(grid.rectangle(), title=title or grid.title)
            puzzles.append(exact_grid.with_walls(board, walls))
        return puzzles

    def _read_link(self, link: str) -> RegionPuzzle:
        return self._board(borders.read_link(link, self.model.kind, self.model.label), {})

    def _read_saved(self, saved: pzprv3.SavedBoard) -> RegionPuzzle:
        return self._board(borders.read_saved(saved), saved.marks(saved.version == "pzprv3"))

    def _is_same_board(self, saved: RegionPuzzle, puzzle: RegionPuzzle) -> bool:
        return _border_map(saved) == _border_map(puzzle)

    def _board(self, given: BorderMap, marks: Mapping[Square, str]) -> RegionPuzzle:
        labels = given.labels()
        board: RegionPuzzle = self.model(labels, given.borders - borders_between(labels), "", marks)
        return board


def _border_map(puzzle: RegionPuzzle) -> BorderMap:
    return BorderMap(puzzle.width, puzzle.height, borders_between(puzzle.regions) | puzzle.walls)


def _lossless_borders(puzzle: RegionPuzzle, format: str) -> BorderMap:
    if not all(map(all, puzzle.regions)):
        raise InputError(f"{format} would lose the holes; use a plain grid")
    board = _border_map(puzzle)
    if max(map(max, board.labels())) != len(puzzle.cells_by_region):
        raise InputError(f"{format} would make each patch of a region a region of its own")
    return board
