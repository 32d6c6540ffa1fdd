"""The questions that can be put to a puzzle, each a record that is validated when it is made.

Python's keywords, the command's flags and the page's JSON are all spellings of these fields.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.core.search import Search

Moves = Literal["none", "slides", "turns"]
UpTo = Literal["none", "rotation", "symmetry"]
By = Literal["pieces"]

_SYMMETRIC = "Only a packing's solutions that a symmetry fixes."
_PROOFS = "If there is no solution, or `unique` finds one, write a proof for a checker to replay."


def option(default: Any, help: str, choices: Any = None, metavar: str | None = None) -> Any:
    """A field with the help for its flag. `choices` is a Literal."""
    about = {"help": help, "choices": get_args(choices), "metavar": metavar}
    return field(default=default, metadata=about)


@dataclass(frozen=True, kw_only=True)
class Question:
    """What any question can say about a packing: how its pieces get in."""

    moves: Moves | None = option(None, "How a packing's pieces get in. Default: its own.", Moves)
    assemble: bool = option(False, "Put packings together by straight slides.")
    turns: bool = option(False, "Put packings together by slides and quarter turns.")

    def __post_init__(self) -> None:
        for each in fields(self):
            value, choices = getattr(self, each.name), each.metadata["choices"]
            if each.default is False:  # a flag, perhaps given as 0 or as NumPy's boolean
                object.__setattr__(self, each.name, bool(value))
            if value is not None and choices and value not in choices:
                raise unknown(f"{each.name.replace('_', '-')} choice", str(value), choices)
        if self.assemble or self.turns:
            implied = "turns" if self.turns else "slides"
            if self.moves not in (None, implied):
                raise InputError(f"moves cannot be both {self.moves!r} and {implied!r}")
            object.__setattr__(self, "moves", implied)

    @property
    def given(self) -> list[str]:
        """The names of the options that are set, without those that only follow from others."""
        names = [each.name for each in fields(self) if getattr(self, each.name) is not each.default]
        return [name for name in names if name != "moves" or not (self.assemble or self.turns)]


@dataclass(frozen=True, kw_only=True)
class Unique(Question):
    up_to: UpTo | None = option(None, "Which packings count as one. Default: symmetry.", UpTo)
    symmetric: bool = option(False, _SYMMETRIC)
    proof: Path | None = option(None, _PROOFS, metavar="FOLDER")


@dataclass(frozen=True, kw_only=True)
class Solve(Unique):
    hardest: bool = option(False, "Put packings together, those of the highest level first.")
    random: bool = option(False, "Draw solutions uniformly at random.")
    seed: int | None = option(None, "With --random: repeat these draws.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "seed", _whole(self.seed, "the seed", 0))
        if self.seed is not None and not self.random:
            raise InputError("a seed is for drawing solutions, so it needs the option 'random'")
        if self.random and self.hardest:
            raise InputError("the options 'random' and 'hardest' do not go together")
        if self.hardest and self.moves == "none":
            raise InputError("'hardest' is about moves, so it does not go with none")


@dataclass(frozen=True, kw_only=True)
class Count(Question):
    by: By | None = option(None, "Also count each subset of a packing's pieces.", By)
    symmetric: bool = option(False, _SYMMETRIC)


@dataclass(frozen=True, kw_only=True)
class Most(Question):
    cells: bool = option(False, "Cover the most cells, with however many pieces.")


@dataclass(frozen=True, kw_only=True)
class Smallest(Question):
    solid: bool = option(False, "Look for a box, two or more cells thick.")
    max_cells: int | None = option(None, "Stop after this size. Default: 1,000 cells.")
    grid: str | None = option(None, "The grid of a list of pieces, if it does not imply one.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "max_cells", _whole(self.max_cells, "max_cells", 1))


Q = TypeVar("Q", bound=Question)


def from_keywords(form: type[Q], keywords: Mapping[str, Any]) -> tuple[Search, Q]:
    """The conditions of a search and the question, as a caller's keywords spell them."""
    names = {each.name for each in fields(form)}
    given = {name: value for name, value in keywords.items() if value is not None}
    search = Search.of({name: value for name, value in given.items() if name not in names})
    return search, form(**{name: value for name, value in given.items() if name in names})


def _whole(value: Any, what: str, least: int) -> int | None:
    """The value as Python's own integer, since `Random` and JSON refuse NumPy's."""
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise InputError(f"{what} must be a whole number, {least} or more, not {quoted(value)}")
    return int(value)
