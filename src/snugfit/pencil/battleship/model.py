"""A Battleships grid."""

from types import MappingProxyType

from snugfit.pencil.clues.model import CluePuzzle, Sign


class Battleship(CluePuzzle):
    """Rows of clues, a fleet, and the counts of the columns and rows, each of which may be None.

    A clue is "~" for water, "o" for a ship of one cell, one of "^v<>" for an end, "+" for a middle,
    or "x" for any part; "." is no clue. The fleet is lengths, or words such as "pentominoes".
    """

    kind, label = "battleship", "Battleships"
    has_counts, bank_noun = True, "fleet"
    signs = (
        Sign("~ w \u2248", 0, "water", ".????"),
        Sign("o \u25cf", 6, "a ship of one cell", "#...."),
        Sign("^ \u25b2", 1, "the top end of a ship", "#..#."),
        Sign("v \u25bc", 2, "the bottom end of a ship", "##..."),
        Sign("< \u25c0", 3, "the left end of a ship", "#.#.."),
        Sign("> \u25b6", 4, "the right end of a ship", "#...#"),
        Sign("+ # \u25a0", 5, "a middle part of a ship", "##?#? #?#?#"),
        Sign("nw", 7, "a ship's top left corner", "#.##."),
        Sign("ne", 8, "a ship's top right corner", "#..##"),
        Sign("sw", 9, "a ship's bottom left corner", "###.."),
        Sign("se", 10, "a ship's bottom right corner", "##..#"),
        Sign("x", -2, "some part of a ship", "#????"),
    )
    usual_banks = MappingProxyType(
        {
            "d": "4 3 3 2 2 2 1 1 1 1",
            "c": "3 2 2 1 1 1",
            "e": "5 4 4 3 3 3 2 2 2 2 1 1 1 1 1",
            "t": "tetrominoes",
            "p": "pentominoes",
            "z": "none",
        }
    )
