"""The moves that put a packing together, in words, and reading those words back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from snugfit.core.errors import InputError, located, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.quarter_turns import QuarterTurn
from snugfit.interlock.moves import AnyMove, AssemblyStep, move_from_json, stages, steps_of
from snugfit.text.source import Line
from snugfit.text.wording import listed, plural

_CAVEAT = "Only straight slides are searched, never turning moves."
_ACROSS, _ALONG = ("left", "", "right"), ("back", "", "forward")
_HEADING = re.compile(r"Assembly\W+at level ([0-9]+(?:\.[0-9]+)*|\?)", re.IGNORECASE)
_STEP = re.compile(r"Step [0-9]+:\s*(.*)", re.IGNORECASE)
_MOVE = re.compile(
    r"(?P<verb>Slide|Bring in) (?P<pieces>.+?) (?P<distance>[0-9]{1,9}) "
    r"(?P<direction>[a-z-]{2,})( to join .*|\.)?",
    re.IGNORECASE,
)
_ABOUT_LINES = "A turn is about a line through the finished puzzle's cells: 2.5 is between 2 and 3."
_LINES = ("column", "row", "layer")
# For each axis: where a turn is seen from, and the quarter that looks clockwise from there.
_VIEWS = (("the right", -1), ("the front", -1), ("above", 1))
_NUMBER = r"(-?[0-9]{1,4}(?:\.[0-9])?)"
_TURN = re.compile(
    r"Turn (.+?) (clockwise|anticlockwise) seen from (the right|the front|above),? about "
    rf"(\w+) {_NUMBER} and (\w+) {_NUMBER}\.?",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(r"and [0-9]+ more,? [0-9]+ ")


def instructions(
    moves: Sequence[AnyMove], level: str, turns: int | None, labels: Sequence[str], grid: Grid
) -> Iterator[str]:
    yield f"Assembly, at level {level}. {_CAVEAT if turns is None else turns_needed(turns)}"
    yield "Down is towards the last layer, and forward towards the last row."
    if turns:
        yield _ABOUT_LINES
    for number, stage in enumerate(stages(moves, len(labels)), 1):
        yield f"Step {number}: {words_for(stage, labels, grid)}."


def turns_needed(turns: int) -> str:
    return f"It needs {plural(turns, 'quarter turn') if turns else 'no turn'}."


def words_for(stage: AssemblyStep, labels: Sequence[str], grid: Grid) -> str:
    pieces, by, joins = stage.move.pieces, stage.move.by, stage.move.joins
    moving = listed((labels[piece] for piece in pieces), most=len(pieces))
    if stage.move.turn:
        return f"Turn {moving} {_turn_in_words(stage.move.turn)}"
    steps = steps_of(by, grid)
    assert steps
    way = f"{steps[1]} {_name_of(steps[0], grid)}"
    if not joins:
        return f"Slide {moving} {way}"
    others = [labels[piece] for piece in stage.after if piece not in pieces]
    return f"Bring in {moving}, {way}, to join {listed(others, most=4)}"


def _turn_in_words(turn: QuarterTurn) -> str:
    view, clockwise = _VIEWS[turn.axis]
    sense = "clockwise" if turn.quarters == clockwise else "anticlockwise"
    lines = [f"{_LINES[axis]} {turn.through[axis] + 0.5:g}" for axis in _named_axes(turn.axis)]
    return f"{sense} seen from {view}, about {' and '.join(lines)}"


def _named_axes(axis: int) -> list[int]:
    return [other for other in (1, 0, 2) if other != axis]


def _name_of(step: Cube, grid: Grid) -> str:
    """Name a step's direction, such as "up", "left" or "forward-right"."""
    if step[2]:
        return "down" if step[2] > 0 else "up"
    (x, y, _), (a, b, _) = grid.centre(step), grid.centre((0, 0, 0))
    words = _ALONG[1 + (y > b) - (y < b)], _ACROSS[1 + (x > a) - (x < a)]
    return "-".join(filter(None, words))


def is_instruction(line: Line) -> bool:
    return bool(_HEADING.match(line.bare) or _STEP.match(line.bare))


def read_instructions(
    lines: Sequence[Line], pieces_by_label: Mapping[str, Sequence[int]], grid: Grid
) -> tuple[tuple[AnyMove, ...] | None, str | None]:
    """The moves and the level that these lines claim: both None if there are no lines."""
    if not lines:
        return None, None
    if any(_CUT_SHORT.search(line.text) for line in lines):
        # Some saved solutions name only the first 29 pieces of a move.
        log.warning("the steps do not name all the pieces that move, so they are not checked")
        return None, None
    moves, level = [], "?"
    for line in lines:
        if heading := _HEADING.match(line.bare):
            level = heading[1]
            continue
        with located(line=line.number):
            moves.append(_move(line.text.partition("#")[0], pieces_by_label, grid))
    return tuple(moves), level


def _move(text: str, pieces_by_label: Mapping[str, Sequence[int]], grid: Grid) -> AnyMove:
    """Put a step's words into the form of its JSON, which is then checked in the same way."""
    words = " ".join(Line(0, text.partition(":")[2]).words)
    ways = [*grid.slides, *((-x, -y, -z) for x, y, z in grid.slides)]
    step_by_name = {_name_of(step, grid): step for step in ways}
    if turn := _TURN.fullmatch(words):
        labels, values = turn[1], {"by": (0, 0, 0), "joins": False, "turn": _turn_values(turn)}
    elif (move := _MOVE.fullmatch(words)) and move["direction"].lower() in step_by_name:
        by = [int(move["distance"]) * step for step in step_by_name[move["direction"].lower()]]
        labels, values = move["pieces"], {"by": by, "joins": move["verb"].lower() != "slide"}
    else:
        raise InputError(f"expected a step like 'Slide A and B 2 left', not {quoted(words)}")
    values["pieces"] = _pieces(labels.split(), pieces_by_label)
    return move_from_json(values, sum(map(len, pieces_by_label.values())), grid)


def _turn_values(words: re.Match[str]) -> dict[str, object]:
    sense, view = words[2].lower(), words[3].lower()
    axis = [name for name, _ in _VIEWS].index(view)
    lines = {words[4].lower(): float(words[5]), words[6].lower(): float(words[7])}
    if lines.keys() != {_LINES[other] for other in _named_axes(axis)}:
        wanted = " and a ".join(_LINES[other] for other in _named_axes(axis))
        raise InputError(f"a turn seen from {view} is about a {wanted}")
    return {
        "axis": "xyz"[axis],
        "through": [lines.get(name, 0.5) - 0.5 for name in _LINES],
        "quarters": _VIEWS[axis][1] * (1 if sense == "clockwise" else -1),
    }


def _pieces(words: Iterable[str], pieces_by_label: Mapping[str, Sequence[int]]) -> list[int]:
    pieces: list[int] = []
    for word in words:
        if word in pieces_by_label:
            pieces += pieces_by_label[word]
        elif word.lower() != "and":
            raise InputError(f"no piece in the grid is labelled {quoted(word)}")
    return pieces
