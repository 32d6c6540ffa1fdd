"""A genre that has clues in its cells and a bank of pieces."""

from abc import abstractmethod
from functools import cached_property

from snugfit.core.search import Search
from snugfit.kinds.generation import Draft, Request
from snugfit.kinds.protocols import Rules
from snugfit.pencil.clues.formats import ClueFormats
from snugfit.pencil.clues.generate import generate
from snugfit.pencil.clues.model import CluePuzzle, Sign
from snugfit.pencil.clues.views import ClueView
from snugfit.pencil.shading.genre import Genre
from snugfit.pictures.picture import Picture


class ClueGenre(Genre):
    @abstractmethod
    def figure(self, sign: Sign) -> Picture:
        """A clue, drawn in INK and PAPER in a square of side 1."""

    @abstractmethod
    def usual_bank(self, cells: int) -> str:
        """The bank, in words, for a new puzzle with so many cells."""

    @cached_property
    def formats(self) -> ClueFormats:
        return ClueFormats(self.model)

    @cached_property
    def view(self) -> ClueView:
        return ClueView(self.text, self.general_rules, self.figure, self.usual_bank)

    def generate(self, request: Request, search: Search) -> Draft:
        return generate(self.model, self.usual_bank, request, search)

    def rules_in_words(self, puzzle: CluePuzzle) -> Rules:
        return Rules(self.general_rules)
