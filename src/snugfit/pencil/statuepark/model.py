"""A Statue Park grid."""

from types import MappingProxyType

from snugfit.pencil.clues.model import CluePuzzle, Sign


class StatuePark(CluePuzzle):
    """Rows with "x" for a black circle, "o" for a white one and "." elsewhere, and a bank.

    The bank is in words, such as "pentominoes" or "2 tetrominoes, L3".
    """

    kind, label = "statuepark", "Statue Park"
    signs = (
        Sign("x # b \u25cf", 2, "a black circle", "#????"),
        Sign("o w \u25cb", 1, "a white circle", ".????"),
    )
    usual_banks = MappingProxyType(
        {"p": "pentominoes", "t": "tetrominoes", "d": "2 tetrominoes", "z": "none"}
    )
