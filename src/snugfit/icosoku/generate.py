"""Making IcoSoku arrangements. None has one solution, so they are graded by how many they have."""

from snugfit.core.search import Search
from snugfit.icosoku.ball import VERTICES
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.search.count import count
from snugfit.kinds.generation import Draft, Request, Scale, first_to_suit

SCALE = Scale(medium=15e9, hard=8e9)
_TITLE = "IcoSoku (every one has many solutions)"


def generate(request: Request, search: Search) -> Draft:
    request.refuse("icosoku", "size", "like", "pieces")

    def attempt() -> Draft:
        puzzle = IcoSoku(request.random.sample(range(1, VERTICES + 1), VERTICES), title=_TITLE)
        total = count(puzzle, search).total
        return Draft(puzzle, SCALE.grade(total), total)

    return first_to_suit(request, attempt, 100, search)
