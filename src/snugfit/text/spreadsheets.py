"""The errors that a spreadsheet saves in place of a cell's value, which look like comments."""

import re
from collections.abc import Iterable

from snugfit.text.source import Line, Source, split_words

# Excel's and Google's, in English and then in some other languages. LibreOffice adds `Err:502`.
_WITH_A_SIGN = (
    "DIV/0 NAME NULL NUM REF VALUE SPILL CALC FIELD BLOCKED CONNECT BUSY UNKNOWN PYTHON ERROR "
    "BEZUG WERT ZAHL ÜBERLAUF NOM NOMBRE NUL VALEUR NULO VALOR NÚM NOME VALORE RIF "
    "DEEL/0 NAAM GETAL VERW WAARDE ДЕЛ/0 ЗНАЧ ИМЯ ССЫЛКА ЧИСЛО"
)
_BARE = "N/A GETTING_DATA NV N/D N/B \u041d/\u0414"
_ERROR = re.compile(
    rf'(?<![^\s,;"|])(#[¡¿]?({"|".join(_WITH_A_SIGN.split())})[!?]'
    rf'|#({"|".join(_BARE.split())})|Err:[0-9]{{3}})(?![^\s,;"|])'
)
_COMMENT = re.compile("#")
_COMMENT_AMONG_CELLS = re.compile(r"#\s*[^\W\d_]{3}")


def refuse_error_cells(
    source: Source, names: Iterable[object] = (), *, hash_is_cell: bool = False
) -> None:
    """Raise InputError for the first that is in no comment, and is not among a puzzle's `names`.

    With `hash_is_cell`, a `#` starts a comment only before a word.
    """
    if not _ERROR.search(source.text):
        return
    meant = {word for name in names for word in split_words(str(name))}
    comment = _COMMENT_AMONG_CELLS if hash_is_cell else _COMMENT
    for number, text in enumerate(source.text.split("\n"), 1):
        error = _ERROR.search(text)
        if error and error[0] not in meant and not comment.search(text, 0, error.start()):
            column = _column_of(error[0], Line(number, text[: error.end()]))
            cell = f"cell {_letters(column)}{number} (row {number}, column {column})"
            cause = f"{cell} holds the spreadsheet error {error[0]}; give that cell its value"
            raise source.error(cause, number)


def _column_of(error: str, line: Line) -> int:
    """The column, from 1, of the error that ends a line. With no delimiter, spaces serve."""
    cells = line.cells
    return len(cells if cells[-1] == error else split_words(line.text.replace("|", " ")))


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
