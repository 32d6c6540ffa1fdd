"""Reading and writing puzzles that have clues and a bank."""

from collections.abc import Iterator, Mapping
from itertools import islice

from snugfit.core.errors import InputError, located, quoted, unknown
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import MOST_CELLS
from snugfit.pencil.clues import bodies, text
from snugfit.pencil.clues.bank_words import MOST_PIECES, Bank, bank_of, read_bank
from snugfit.pencil.clues.bodies import UNKNOWN, Numbers
from snugfit.pencil.clues.model import BLANK, CluePuzzle
from snugfit.pencil.formats import links, pzprv3
from snugfit.pencil.shading.formats import Formats
from snugfit.text.source import Source, whole_number

_SAVED_WORDS = {None: ".", UNKNOWN: "-"}


class ClueFormats(Formats):
    """puzz.link gives the columns' counts, then the rows', and then the cells' clues."""

    def link(self, puzzle: CluePuzzle) -> str:
        numbers, bank = _numbers_of(puzzle), self._bank_fields(puzzle)
        if puzzle.has_counts:
            body = bodies.numbers_body(puzzle.columns + puzzle.rows) + bodies.numbers_body(numbers)
        else:
            body = bodies.circles_body(numbers)
        fields = [body, *([] if bank[0].isdecimal() else [""]), *bank]
        return links.address(puzzle.kind, puzzle.width, puzzle.height, "/".join(fields))

    def saved_file(self, puzzle: CluePuzzle) -> str:
        width, height, numbers = puzzle.width, puzzle.height, iter(_numbers_of(puzzle))
        rows = [list(islice(numbers, width)) for _ in range(height)]
        if puzzle.has_counts:
            rows = [[count, *row] for count, row in zip(puzzle.rows, rows, strict=True)]
            rows.insert(0, [None, *puzzle.columns])
        words = [[_SAVED_WORDS.get(number, number) for number in row] for row in rows]
        marks, crossed_off = pzprv3.marks_rows(width, height, puzzle.marks), [0] * len(puzzle.bank)
        head = ["pzprv3", puzzle.kind, height, width, *self._bank_fields(puzzle)]
        return pzprv3.file_text(head, [*words, *marks, crossed_off])

    def _text_lines(self, puzzle: CluePuzzle) -> list[str]:
        return text.lines_of(puzzle)

    def _read_text(self, source: Source) -> list[CluePuzzle]:
        sections = self._sections(source, list(islice(source.each_raw_line(), MOST_CELLS + 1)))
        return [text.read_puzzle(self.model, source, lines, title) for title, lines in sections]

    def _read_link(self, link: str) -> CluePuzzle:
        width, height, _, body, rest = links.fields_of(link, self.model.kind, self.model.label)
        fields, lines = filter(None, rest), self.model.has_counts * (width + height)
        bank = self._read_bank(fields)
        if stray := "/".join(fields):
            raise InputError(f"the link has {quoted(stray)} after its pieces")
        numbers: Numbers = [None] * (lines + width * height)
        if body and lines:
            numbers = bodies.read_numbers(body, (lines, width * height))
        elif body:
            numbers = bodies.read_circles(body, width * height)
        return self._puzzle(width, numbers[:lines], numbers[lines:], bank, {})

    def _read_saved(self, saved: pzprv3.SavedBoard) -> CluePuzzle:
        def numbers(count: int) -> list[int | None]:
            words = saved.take(count)
            with located(line=saved.line):
                return list(map(_saved_number, words))

        bank, margin = self._read_bank(iter(lambda: saved.take(1)[0], None)), self.model.has_counts
        counts = numbers(saved.width + 1)[1:] if margin else []
        rows = [numbers(saved.width + margin) for _ in range(saved.height)]
        counts += [row.pop(0) for row in rows] if margin else []
        cells = [number for row in rows for number in row]
        return self._puzzle(saved.width, counts, cells, bank, saved.marks(after_numbers=False))

    def _puzzle(
        self, width: int, counts: Numbers, cells: Numbers, bank: Bank, marks: Mapping[Square, str]
    ) -> CluePuzzle:
        symbols = {None: BLANK} | {sign.number: sign.symbol for sign in self.model.signs}
        if strays := [number for number in cells if number not in symbols]:
            raise InputError(f"{strays[0]} is not the number of a clue of {self.model.label}")
        rows = [[symbols[n] for n in cells[at : at + width]] for at in range(0, len(cells), width)]
        counts = [None if count == UNKNOWN else count for count in counts]
        puzzle: CluePuzzle = self.model(
            rows, bank, counts[:width] or None, counts[width:] or None, "", marks
        )
        return puzzle

    def _read_bank(self, fields: Iterator[str]) -> Bank:
        """A usual bank's letter, or else a count and a code for each piece."""
        if not (head := next(fields, "").lower()):
            raise InputError(f"the link is cut short: it needs a {self.model.bank_noun}")
        if not head.isdecimal():
            if head not in self.model.usual_banks:
                raise unknown(self.model.bank_noun, head, self.model.usual_banks)
            return read_bank(self.model.usual_banks[head])
        codes = list(islice(fields, whole_number(head, "the number of pieces", 0, MOST_PIECES)))
        if len(codes) < int(head):
            raise InputError(f"the link is cut short: it has {len(codes)} of its {head} pieces")
        return bank_of(map(bodies.read_piece, codes))

    def _bank_fields(self, puzzle: CluePuzzle) -> list[str]:
        for letter, words in puzzle.usual_banks.items():
            if read_bank(words) == puzzle.bank:
                return [letter]
        return [str(len(puzzle.bank)), *map(bodies.piece_code, puzzle.bank)]


def _numbers_of(puzzle: CluePuzzle) -> list[int | None]:
    numbers = {cell: sign.number for cell, sign in puzzle.signs_by_cell.items()}
    return list(map(numbers.get, squares(puzzle.width, puzzle.height)))


def _saved_number(word: str) -> int | None:
    if word in _SAVED_WORDS.values():
        return None if word == _SAVED_WORDS[None] else UNKNOWN
    return whole_number(word.removeprefix("c"), "a clue")  # c: the player has crossed it off
