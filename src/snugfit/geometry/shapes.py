"""The polyominoes and polycubes that have names."""

from snugfit.geometry.cells import Cube

Shape = tuple[Cube, ...]


def _drawn(**pictures: str) -> dict[str, Shape]:
    """Shapes from pictures, with `/` between rows and a space between layers."""
    return {
        name: tuple(
            (x, y, z)
            for z, layer in enumerate(picture.split())
            for y, row in enumerate(layer.split("/"))
            for x, mark in enumerate(row)
            if mark == "#"
        )
        for name, picture in pictures.items()
    }


TETROMINOES = _drawn(I="####", L="###/#..", O="##/##", S=".##/##.", T="###/.#.")
PENTOMINOES = _drawn(
    F=".##/##./.#.",
    I="#####",
    L="####/#...",
    N="###./..##",
    P="###/##.",
    T="###/.#./.#.",
    U="#.#/###",
    V="#../#../###",
    W="#../##./.##",
    X=".#./###/.#.",
    Y="####/.#..",
    Z="##./.#./.##",
)
SOLID_TETRACUBES = _drawn(A="##/#. .#/..", B="##/#. ../#.", P="##/#. #./..")

# A bare letter is always the pentomino; other sizes carry theirs.
STANDARD_PIECES = {
    **PENTOMINOES,
    **{f"{letter}5": shape for letter, shape in PENTOMINOES.items()},
    **{f"{letter}4": shape for letter, shape in (TETROMINOES | SOLID_TETRACUBES).items()},
    **_drawn(I1="#", I2="##", I3="###", L3="##/#.", V3="##/#.", Z4="##./.##", J4="###/..#"),
}


SOMA = {
    name: STANDARD_PIECES[piece]
    for name, piece in {"V": "V3", "L": "L4", "T": "T4", "Z": "Z4"}.items()
} | SOLID_TETRACUBES
