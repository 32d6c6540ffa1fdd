import itertools
import re
import xml.etree.ElementTree as ET

import numpy as np
import pypdfium2
import pytest
from running import run

import snugfit
from snugfit import Packing
from snugfit.core.results import Step
from snugfit.geometry.cells import neighbours
from snugfit.geometry.grids.square import GRID
from snugfit.icosoku import draw as icosoku_draw
from snugfit.icosoku import solid as icosoku_solid
from snugfit.icosoku.ball import AREAS
from snugfit.kinds.writing import kind_of, picture_of
from snugfit.packing.labels import owners_of, paints
from snugfit.packing.pictures import corner_view
from snugfit.pictures.colours import ALERT, INK, PALETTE, PAPER
from snugfit.pictures.picture import Label, Outline, Picture

NAMES = [
    "soma",
    "pentominoes-3x20",
    "lits-example",
    "hooks-11-example",
    "hooks-7-example",
    "numbers1",
]
MAGIC = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}


@pytest.mark.parametrize("name", NAMES)
def test_every_kind_in_every_format(name, tmp_path):
    for command, format in [("convert", "png"), *itertools.product(["solve"], MAGIC)]:
        path = tmp_path / f"{command}.{format}"
        assert run(command, name, "-o", path).exit_code == 0
        assert path.read_bytes().startswith(MAGIC[format])
    assert (tmp_path / "solve.png").read_bytes() != (tmp_path / "convert.png").read_bytes()
    assert ET.fromstring(snugfit.load(name).solve()._repr_svg_()).tag.endswith("svg")


def test_another_program_finds_the_words_and_the_colours_of_a_pdf():
    puzzle = Packing("2x1", {"A": "2x1"}, title="Żółw (or Ж) & <b>")
    (page,) = pypdfium2.PdfDocument(puzzle.solve().dumps("pdf"))
    assert puzzle.title in page.get_textpage().get_text_range()
    pixels = page.render(scale=2, rev_byteorder=True).to_numpy()[..., :3].reshape(-1, 3)
    assert {PALETTE[0], INK, PAPER} < {f"#{bytes(each).hex()}" for each in pixels}


def test_contact_sheet(tmp_path):
    flags = "--all", "--up-to", "none", "-o", tmp_path / "sheet.pdf"
    assert run("solve", "8 I2 in 4x4", *flags).exit_code == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "sheet.pdf").read_bytes())) in (2, 3, 4)


def test_marks(tmp_path):
    run("unique", "-", "-o", tmp_path / "two.svg", input="1 1 1 1 1\n" * 2)
    run("check", "lits-example", "-", "-o", tmp_path / "bad.svg", input="L.....\n" * 6)
    assert ALERT in (tmp_path / "two.svg").read_text()
    assert ALERT in (tmp_path / "bad.svg").read_text()
    assert ALERT not in snugfit.load("lits-example").solve()._repr_svg_()


def test_shading_keeps_its_colour_where_a_step_points_at_it():
    puzzle = snugfit.load("lits-example")

    def fills(look):
        step = Step("overlap", "", look=look)
        shapes = kind_of(puzzle).step_artist().step_picture(puzzle, {(0, 0): "shaded"}, step).shapes
        return {shape.fill for shape in shapes if isinstance(shape, Outline)}

    assert fills(((0, 0),)) == fills(((1, 1),))


def test_neighbours_never_share_a_colour():
    solution = snugfit.load("y-cube").solve()
    owners, colours = (
        owners_of(solution.pieces),
        paints(solution.puzzle, solution.pieces),
    )
    touching = {(owners[a], owners[b]) for a in owners for b in neighbours(a) if b in owners}
    assert all(colours[a] != colours[b] for a, b in touching if a != b)
    assert (
        len({shape.text for shape in picture_of(solution).shapes if isinstance(shape, Label)}) > 25
    )


def test_users_text_stays_text():
    hostile = '<script>alert(1)</script> $\\frac{$ "&'
    svg = Packing("2x1", {hostile: "2x1"}, title=hostile).solve()._repr_svg_()
    assert "script" not in svg
    assert ET.fromstring(svg) is not None


def test_views_keep_handedness():
    """Seen from above, the way from x to y is clockwise, and a triangle's corners too."""

    def is_clockwise_on_the_page(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

    assert is_clockwise_on_the_page(
        *map(corner_view._Camera.on(GRID).sees, [(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    )
    for area, vertices in enumerate(AREAS):
        assert is_clockwise_on_the_page(*(icosoku_draw._unfolded(area, v) for v in vertices))
        assert np.linalg.det([icosoku_solid._on_ball(v, 1) for v in vertices]) < 0


def test_a_picture_within_a_picture_is_kept_as_it_was_placed():
    inner, middle, outer = Picture(1, 1), Picture(4, 4), Picture(20, 20)
    inner.line([(0, 0), (1, 1)], INK, 1)
    middle.place(inner, (1, 2), 2)
    outer.place(middle, (10, 0), 3)
    inner.disc((0, 0), 1, PAPER)
    assert outer.shapes == (Outline([(13, 6), (19, 12)], None, INK, 6),)
    assert outer.cropped().shapes == (Outline([(0, 0), (6, 6)], None, INK, 6),)


def test_a_cube_behind_another_is_not_drawn():
    shapes = corner_view.view(GRID, {(0, 0, 2): 0, (2, 2, 0): 1}, PALETTE, "AB").shapes
    assert [shape.text for shape in shapes if isinstance(shape, Label)] == ["B"] * 3


def labels_on(document):
    return [shape for shape in picture_of(document).shapes if isinstance(shape, Label)]


@pytest.mark.parametrize(
    ("box", "grid"), [("2x1", "square"), ("1x1x2", "square"), ("2x1", "sphere")]
)
def test_letters_are_white_on_dark_paint(box, grid):
    piece = snugfit.Piece("A", box, paint="#101060", grid=grid)
    labels = labels_on(Packing(box, [piece], grid=grid).solve())
    assert {label.colour for label in labels if label.text == "A"} == {PAPER}


def test_a_label_hides_neither_a_colour_nor_a_plus():
    puzzle = Packing("#+", "I1", colours="chessboard", labels="a b")
    assert [label.text for label in labels_on(puzzle)[:2]] == ["a B", "b W+"]


def test_no_piece_is_left_out_of_a_picture_without_a_word():
    solution = Packing("4x4", {f"tile {n}": "I1" for n in range(16)}).solve()
    assert sum(" = tile " in label.text for label in labels_on(solution)) == 16
    many = Packing("201x1", {f"tile {n}": "I1" for n in range(201)})
    assert any("first 200 of 201" in label.text for label in labels_on(many))
