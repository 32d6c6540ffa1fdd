"""Small helpers for sentences."""

from collections.abc import Iterable, Mapping, Sequence


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Iterable[object], most: int = 12) -> str:
    """Words joined as in "a, b and c", cut short when there are many."""
    names = [str(word) for word in words]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def place_on(grid: str, cell: Sequence[int]) -> str:
    """A cell in words. Only on squares and triangles are its coordinates its column and row."""
    if grid == "sphere":
        x, y, z = (*cell, 0)[:3]
        return place([(x - y + z) // 2, (x + y + z) // 2, z])
    return place(cell) if grid in ("square", "triangle") else f"cell {list(cell)}"


def short_place(cell: Sequence[int]) -> str:
    """A cell as solvers of pencil puzzles write it, where a sentence names several."""
    return f"r{cell[1] + 1}c{cell[0] + 1}"


def place(cell: Sequence[int]) -> str:
    """A cell as people read it: row, then column, from 1."""
    layer = f", layer {cell[2] + 1}" if len(cell) > 2 else ""
    return f"row {cell[1] + 1}, column {cell[0] + 1}{layer}"


def copies_in_words(copies: Mapping[str, int]) -> str:
    """Pieces with their numbers of copies, as in "2 L, T"."""
    return ", ".join(name if number == 1 else f"{number} {name}" for name, number in copies.items())
