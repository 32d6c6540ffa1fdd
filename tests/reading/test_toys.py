"""Real toys, and the targets that people put their pieces in."""

import io
from datetime import date, timedelta
from pathlib import Path

import lib3mf
import numpy as np
import pytest
import trimesh
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Piece

FAULTS = Path(__file__).parent / "faults/packing"
PYRAMID = FAULTS / "ball-toy-as-cubes.txt"


@pytest.mark.parametrize(
    ("what", "total"),
    [
        (FAULTS / "either-shape.toml", 6),
        (FAULTS / "hex-balls.toml", 4),
        (f"0-1 kanoodle in {PYRAMID}", 0),
        (f"0-1 lonpos in {PYRAMID}", 0),
        (f"0-1 kanoodle in {PYRAMID} on square", 2),
        ((FAULTS / "toy-board-in-phrase.txt").read_text().strip(), 30),
        (FAULTS / "toy-board-in-phrase.txt", 30),
        ("2 L3 in triangle 3", 0),
        ("I1, I2, I3 in triangle 3", 4),
        ("kanoodle in triangle 10", 32_288),
        ("any trihexes, I1 in tetrahedron 2", 4),
        ("iq-fit", 301_350),
    ],
    ids=lambda value: Path(str(value)).name,
)
def test_what_is_counted(what, total):
    _, (answer,) = run_json("count", what)
    assert answer["total"] == total


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("any I2 in aztec 4", "unknown target 'aztec'"),
        ("any I2 in hexgon 4", "did you mean 'hexagon'"),
        ("any squares in 6x6", "unknown set of pieces 'squares'\n"),
        ("kanoodle in 5x5x2", "made of balls"),
        ("kanoodle in soma", "made of balls"),
    ],
)
def test_what_is_refused(phrase, cause):
    result = run("count", phrase)
    assert result.exit_code == 2 and cause in result.stderr


def test_balls_stay_balls_however_they_are_given():
    picture, pieces = PYRAMID.read_text(), snugfit.piece_set("iq-puzzler-pro")
    file = f'target = """\n{picture}"""\n'
    puzzles = [
        Packing(picture, pieces),
        Packing("pyramid 3", snugfit.loads(str(snugfit.load("kanoodle"))).pieces),
        snugfit.loads(file + 'pieces = "kanoodle"'),
        snugfit.loads(file + 'balls = true\npieces = "L3, I2"'),
        snugfit.loads(file + '[pieces.A]\nshape = "L3"\nballs = true'),
    ]
    assert {puzzle.grid for puzzle in puzzles} == {"sphere"}
    assert Packing(picture, [Piece("A", "L3")]).grid == "square"


def test_a_toy_that_is_one_sided_stays_so_on_another_board():
    assert not snugfit.load("iq-fit in 25x2").flip


def test_the_calendars_pieces_are_face_up():
    days = (date(2024, 1, 1) + timedelta(n) for n in range(366))
    puzzles = (snugfit.load(f"calendar:{day:%m-%d}").changed(flip=False) for day in days)
    assert sum(not puzzle.count(threads=1).total for puzzle in puzzles) == 72


def parts_of(puzzle):
    return trimesh.load(io.BytesIO(puzzle.dumps("stl")), "stl").split(only_watertight=False)


def test_a_flat_toy_of_balls_is_printed_as_balls():
    parts = parts_of(snugfit.load(FAULTS / "ball-toy-printed.txt"))
    filled = sum(part.volume for part in parts) / (55 * 10**3)
    assert len(parts) == 12 and filled == pytest.approx(np.pi / 6, rel=0.1)


def test_the_calendar_is_printed_with_its_tray():
    *pieces, tray = sorted(parts_of(snugfit.load("calendar:01-25")), key=lambda part: part.area)
    assert len(pieces) == 8 and tray.is_watertight
    assert sorted(tray.extents) == pytest.approx([9, 76.2, 76.2], abs=0.01)


@pytest.mark.parametrize("title", ["Piet Hein's Soma cube", '<&"\u0141>'])
def test_the_reference_reader_loads_a_3mf(title, tmp_path):
    snugfit.load("soma").with_title(title).save(tmp_path / "soma.3mf")
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(tmp_path / "soma.3mf"))
    assert model.GetMeshObjects().Count() == 7


def test_a_laser_cuts_hairlines():
    assert b'stroke-width="0.025"' in snugfit.load("katamino").dumps("laser")


def test_no_dlx_is_written_that_could_not_be_read():
    with pytest.raises(InputError, match="bytes in a DLX file"):
        snugfit.load("any pentominoes in 200x200").dumps("dlx")


def test_burrtools_gets_no_count_that_it_would_misread():
    with pytest.raises(InputError, match="65,535"):
        snugfit.load("any I1 in 260x260").dumps("xmpuzzle")
