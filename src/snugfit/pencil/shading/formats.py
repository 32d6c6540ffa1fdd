"""The three formats that every shading genre has: its own text, links, and pzprv3 files."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from snugfit.core.errors import located
from snugfit.geometry.cells import Square
from snugfit.pencil import MOST_CELLS
from snugfit.pencil.formats import links, pzprv3
from snugfit.pencil.formats.pzprv3 import SavedBoard
from snugfit.pencil.formats.recognition import is_header, names_genre
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import one_line


@dataclass(frozen=True)
class Formats(ABC):
    model: Any  # the genre's subclass of ShadingPuzzle

    @abstractmethod
    def _read_text(self, source: Source) -> list[Any]: ...

    @abstractmethod
    def _read_link(self, link: str) -> Any: ...

    @abstractmethod
    def _read_saved(self, saved: SavedBoard) -> Any: ...

    @abstractmethod
    def _text_lines(self, puzzle: Any) -> list[str]: ...

    @abstractmethod
    def link(self, puzzle: Any) -> str: ...

    @abstractmethod
    def saved_file(self, puzzle: Any) -> str: ...

    def text(self, puzzle: Any) -> str:
        title = [f"# {one_line(puzzle.title)}"] if puzzle.title else []
        return "".join(f"{line}\n" for line in [*title, *self._text_lines(puzzle)])

    def recognises(self, source: Source) -> Evidence:
        return Evidence.SIGNATURE if names_genre(source, self.model.kind) else Evidence.NONE

    def read_guessed(self, source: Source) -> list[Any]:
        return self.read(source)

    def read(self, source: Source) -> list[Any]:
        refuse_error_cells(source)
        return self._read_puzz_link(source) or self._read_text(source)

    def saved_marks(self, puzzle: Any, source: Source) -> Mapping[Square, str]:
        """A player's marks from a pzprv3 file, which must hold this puzzle."""
        saved, *others = self._read_file(source)
        if others:
            cause = f"it holds {len(others) + 1} boards, so it is not clear whose marks count"
            raise source.error(cause)
        if not self._is_same_board(saved, puzzle):
            raise source.error("its marks are on another board")
        return dict(saved.marks)

    def _is_same_board(self, saved: Any, puzzle: Any) -> bool:
        return bool(saved == puzzle)

    def _read_puzz_link(self, source: Source) -> list[Any]:
        if pzprv3.is_pzprv3(source):
            return self._read_file(source)
        puzzles = []
        for line in links.link_lines(source, self.model.kind):
            with located(line=line.number if "\n" in source.text else None):
                file = links.file_in(line.bare)
                puzzles.append(self._read_file(file)[0] if file else self._read_link(line.bare))
        return puzzles

    def _read_file(self, source: Source) -> list[Any]:
        boards = pzprv3.saved_boards(source, self.model.kind, self.model.label)
        with located(source.name):
            return list(map(self._read_saved, boards))

    def _sections(self, source: Source, lines: list[Line]) -> list[tuple[str, list[Line]]]:
        """Each puzzle's title, and its lines after the genre's name, which one may leave out."""
        if len(lines) > MOST_CELLS:
            raise source.error(f"too many lines: the limit is {MOST_CELLS:,}")
        starts = [at for at, line in enumerate(lines) if is_header(line, self.model.kind)]
        if not starts:
            return [(source.remark_above(source.head[0].number) if source.head else "", lines)]
        above = [line.bare for line in source.head if line.number < lines[starts[0]].number]
        if len(above) > 2:
            cause = f"only a title may stand above {lines[starts[0]].bare}"
            raise source.error(cause, source.head[0].number)
        titles = [source.remark_above(lines[start].number) for start in starts]
        titles[0] = above[0] if above else titles[0]
        spans = pairwise([*starts, len(lines)])
        return [(title, lines[a + 1 : b]) for title, (a, b) in zip(titles, spans, strict=True)]
