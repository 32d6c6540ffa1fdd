"""The commands of the single-purpose programs that snugfit replaces, with their own formats."""

import logging
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import typer

from snugfit.cli import console, status
from snugfit.cli.app import command
from snugfit.cli.flags import Convention, Limits, Minutes
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import Stopped
from snugfit.core.questions import Solve
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import text_rows
from snugfit.questions import loading, solving
from snugfit.text.source import Source
from snugfit.text.styled import rows_of


@command()
def hooks(
    file: Annotated[
        str | None, typer.Option("--input", help="The puzzle. Default: Hooks 11.")
    ] = None,
    minutes: Annotated[float, typer.Option(help="Time limit; fractions allowed.")] = 5,
    promising: Annotated[
        bool, typer.Option("--promising", help="Report each promising candidate on standard error.")
    ] = False,
) -> int:
    """Solve a Jane Street Hooks puzzle."""
    if promising:
        logging.getLogger("snugfit.candidates").setLevel(logging.DEBUG)
    with cut_off_after(Limits(minutes).search().timeout):
        puzzle = loading.read_inline("hooks-11")[0] if file is None else loading.load(file, "hooks")
    if solution := _solve(puzzle, minutes):
        console.show(text_rows(solution))
    return status.YES if solution else status.NO


@command()
def nuruomino(minutes: Minutes = None) -> int:
    """Solve the LITS grid on standard input, and print it with letters on the shaded cells."""
    source = Source.from_stdin()
    with cut_off_after(Limits(minutes).search().timeout):
        boards = loading.read_all(source, "lits")
    separator = "\t" if "\t" in source.lines[-1].text else " "
    solved = 0
    for board in boards:
        if solution := _solve(board, minutes):
            if solved:
                console.show(rows_of(""))
            console.show(rows_of(*(separator.join(row) for row in _lettered(solution))))
            solved += 1
    return status.YES if solved == len(boards) else status.NO


def _lettered(solution: Any) -> Iterator[list[str]]:
    for letters, labels in zip(solution.grid, solution.puzzle.regions, strict=True):
        cells = zip(letters, labels, strict=True)
        yield [(label or "@") if letter == "." else letter for letter, label in cells]


@command()
def icosoku(
    pegs: Annotated[
        list[str], typer.Argument(help="numbers1 to numbers6, twelve pegs, or a file.")
    ],
    convention: Convention = None,
    minutes: Minutes = None,
) -> int:
    """Solve an IcoSoku, and print each area's piece and orientation."""
    from snugfit.icosoku.formats.solution_text import is_java, numbered_lines

    write = partial(numbered_lines, is_java=is_java(convention))
    if solution := _solve(loading.load(" ".join(pegs), "icosoku"), minutes):
        console.show(rows_of(*write(solution)))
    return status.YES if solution else status.NO


def _solve(puzzle: Puzzle[Any], minutes: float | None) -> Any:
    """A solution, or None after saying why on standard error, which keeps the output clean."""
    report = solving.solve(puzzle, Limits(minutes).search(), Solve())
    if report.status == "stopped":
        raise Stopped("stopped at the time limit; there may still be a solution")
    if report.status == "unsolvable":
        console.tell(f"no solution: {report.values['reason']}")
        return None
    return report.solutions[0]
