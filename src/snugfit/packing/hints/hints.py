"""The next piece to place, or the pieces to lift."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from snugfit.core.results import Violation
from snugfit.core.search import Search
from snugfit.kinds.asking import why_unsolvable
from snugfit.packing.check.rules import Checker
from snugfit.packing.hints.completions import completions_of, first_completion, with_pieces
from snugfit.packing.hints.lifting import fewest_to_lift
from snugfit.packing.hints.places import checker, piece_at
from snugfit.packing.hints.position import read_position
from snugfit.packing.hints.reasons import Reasons
from snugfit.packing.hints.result import PackingHint
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import Encoding
from snugfit.text.source import Text
from snugfit.text.wording import plural

_NOTHING_NEEDED = "No piece has to be placed. To fit in as many as possible, ask for the most."


def wrong_marks(puzzle: Packing, grid: Text, search: Search) -> list[Violation]:
    pieces = read_position(puzzle, grid)
    if broken := _broken_rules(puzzle, pieces):
        return broken
    position = with_pieces(puzzle, pieces)
    if first_completion(position, search) is not None:
        return []
    lift = fewest_to_lift(puzzle, pieces, search)
    if lift is None:
        return [Violation("unsolvable", (), _no_solution(puzzle, search))]
    advice = [f"take out {piece_at(puzzle, piece)}" for piece in lift]
    if why := _why_dead(position, search):
        advice[0] = f"{why}, so {advice[0]}"
    return [Violation("lift", p.cells, words) for p, words in zip(lift, advice, strict=True)]


def hint(puzzle: Packing, grid: Text | None, search: Search) -> PackingHint:
    pieces = read_position(puzzle, grid)
    if broken := _broken_rules(puzzle, pieces):
        return _lifting(puzzle, pieces, broken[0].message, search)
    position = with_pieces(puzzle, pieces)
    is_full = not Checker(position).violations(position.placed)
    is_done = is_full and (position.moves == "none" or not position.placed)
    completion = [] if is_done else first_completion(position, search)
    if completion is None:
        why = "the pieces cannot be put in like this" if is_full else _why_dead(position, search)
        return _lifting(puzzle, pieces, why, search)
    if not completion:
        message = "The puzzle is finished." if position.placed else _NOTHING_NEEDED
        return PackingHint("none", message=message, kept=position.placed)
    return _placing(position, completion, search)


def _broken_rules(puzzle: Packing, pieces: Sequence[Placement]) -> list[Violation]:
    return list(checker(puzzle).misplacements([*puzzle.placed, *pieces]))


def _why_dead(position: Packing, search: Search) -> str | None:
    return Reasons(Encoding(position, search), search).why_dead()


def _no_solution(puzzle: Packing, search: Search) -> str:
    return f"the puzzle itself has no solution: {why_unsolvable(puzzle, search.subsearch())}"


def _lifting(
    puzzle: Packing, pieces: Sequence[Placement], why: str | None, search: Search
) -> PackingHint:
    lift = fewest_to_lift(puzzle, pieces, search) if pieces else None
    if lift is None:
        message = f"Nothing can help, as {_no_solution(puzzle, search)}."
        return PackingHint("unsolvable", message=message, kept=(*puzzle.placed, *pieces))
    names = "; ".join(piece_at(puzzle, piece) for piece in lift)
    if len(lift) > 1:
        names = f"{len(lift)} pieces, as no fewer will do: {names}"
    why = why or "no way of adding the other pieces " + (
        "works" if puzzle.moves == "none" else "can be put together"
    )
    return PackingHint(
        "unsolvable",
        message=f"This cannot be finished: {why}. Take out {names}.",
        wrong=tuple(dict.fromkeys(cell for piece in lift for cell in piece.cells)),
        lift=lift,
        kept=(*puzzle.placed, *(Counter(pieces) - Counter(lift)).elements()),
    )


def _placing(position: Packing, completion: list[Placement], search: Search) -> PackingHint:
    completions = completions_of(position, search)
    total = completions.count()
    every = completions.every(total, len(completion))
    uses = Counter(piece for each in every or [completion] for piece in each)
    if every:
        candidates = [piece for piece in completion if uses[piece] == total]
    else:
        candidates = completions.kept_by_turning(completion)

    def placed(piece: Placement, message: str, forced: bool) -> PackingHint:
        hint = PackingHint("found", piece.cells, piece.name, message=message, forced=forced)
        return replace(hint, completions=total, kept=position.placed)

    is_sure = True
    if candidates:
        reasons = Reasons(completions.encoding, search)
        if seen := reasons.why_forced(candidates):
            return placed(*seen, forced=True)
        if not every:
            proved, is_sure = completions.first_forced(candidates)
            candidates = [proved] if proved else []
        if candidates:
            # With moves, a rival may be no dead end, but a filling that cannot be put together.
            told = reasons.other_ways(candidates) if position.moves == "none" else None
            piece, doubts = told or (candidates[0], "")
            words = f"Put {piece_at(position, piece)}: it lies there in {_all_ways(total)}."
            return placed(piece, f"{words} {doubts}".rstrip(), forced=True)

    piece = max(uses, key=lambda piece: (_depth(piece), uses[piece]))
    keeps = uses[piece] if every else total and completions.count([piece])
    start = "No piece is forced" if is_sure else "No piece was found to be forced"
    if keeps:
        end = f"that keeps {keeps:,} of the {total:,} ways to finish"
    else:
        end = "the puzzle can still be finished from there"
    return placed(piece, f"{start}. Try {piece_at(position, piece)}: {end}.", forced=False)


def _depth(piece: Placement) -> tuple[int, int]:
    """A solid is built from the bottom, since a piece cannot be left in the air."""
    layers = [z for _, _, z in piece.cells]
    return max(layers), min(layers)


def _all_ways(total: int | None) -> str:
    if total is None:
        return "every way to finish"
    few = {1: "the only way", 2: "both ways"}
    return f"{few.get(total) or 'all ' + plural(total, 'way')} to finish"
