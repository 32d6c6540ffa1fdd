"""Parts for a printer or a laser cutter, measured in the files as they are written."""

import io
import json
import math
import zipfile
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh
from running import run

import snugfit
from snugfit import InputError, Packing
from snugfit.fabricate.voxels import cubes_of_mesh
from snugfit.geometry.cells import at_origin, box
from snugfit.geometry.grids import grid_named

SVG = "{http://www.w3.org/2000/svg}"
BOXED = Packing("2x2x2", "2 L3, 2 I1", opening={"top": "2x1"})
JACK = [(1, 1, 1), (0, 1, 1), (2, 1, 1), (1, 0, 1), (1, 2, 1), (1, 1, 0), (1, 1, 2)]


def alone(cells, name="A", **keywords):
    return Packing(cells, {name: cells}, **keywords)


def objects(document, format="3mf", **settings):
    content = io.BytesIO(document.dumps(format, **settings))
    meshes = dict(trimesh.load(content, format).geometry)
    assert all(mesh.is_volume for mesh in meshes.values())
    return meshes


def assembled(solution, **settings):
    """The solids of the GLB file, in millimetres along the puzzle's axes."""
    solids = []
    for mesh in objects(solution, "glb", **settings).values():
        points = 1000 * mesh.vertices[:, [0, 2, 1]] * (1, 1, -1)
        solids.append(Manifold(Mesh(np.array(points, "f4", order="C"), mesh.faces.astype("u4"))))
        assert solids[-1].volume() > 0
    return solids


def turned_back(solid, turn, share):
    pivot, degrees = 10 * np.array(turn.through), -90 * share * turn.quarters * np.eye(3)[turn.axis]
    return solid.translate(-pivot).rotate(degrees).translate(pivot)


def assert_moves_clear(solution, clearance, **settings):
    solids = assembled(solution, clearance=clearance, **settings)
    count = len(solution.pieces)
    if solution.puzzle.container:
        solids[count:] = [sum(solids[count:], Manifold())]
    groups = [set(range(len(solids)))]
    for move in reversed(solution.moves):  # taking it apart
        slide, movers = -10 * np.array(move.by), set(move.pieces)
        group = next(group for group in groups if movers <= group)
        still, moving = (sum((solids[n] for n in s), Manifold()) for s in (group - movers, movers))
        if move.turn:
            for share in np.linspace(0, 1, 181):  # a turn may use up the clearance
                assert (still ^ turned_back(moving, move.turn, share)).is_empty()
            for n in movers:
                solids[n] = turned_back(solids[n], move.turn, 1)
            continue
        solids = [each.translate(slide) if n in movers else each for n, each in enumerate(solids)]
        if move.joins:
            groups.remove(group)
            groups += [movers, group - movers]
        # All that a solid passes through is itself and the prisms of its leading triangles.
        mesh = moving.to_mesh64()
        triangles = np.array(mesh.vert_properties)[np.array(mesh.tri_verts)]
        normals = trimesh.triangles.normals(triangles)[0]
        prisms = (np.vstack([each, each + slide]) for each in triangles[normals @ slide > 0.01])
        for swept in moving, *map(Manifold.hull_points, prisms):
            assert still.min_gap(swept, clearance) > 0.99 * clearance
    assert len(groups) == len(solids)


def test_a_published_puzzle_slides_together_with_its_clearance(data):
    designs = json.loads((data / "interlocking/published.json").read_text())["puzzles"]
    design = max((each for each in designs if each["size"] == [4, 4, 4]), key=lambda d: d["level"])
    pieces = {}
    for cell, owner in zip(box((4, 4, 4)), design["cells"], strict=True):
        if owner != "0":
            pieces.setdefault(f"P{owner}", []).append(cell)
    puzzle = Packing([cell for cells in pieces.values() for cell in cells], pieces)
    solution = puzzle.solve(assemble=True)
    assert len(solution.moves) >= 8
    assert_moves_clear(solution, 0.2)
    assert len(objects(solution)) == len(pieces)


def test_sharp_pieces_turn_without_touching():
    solution = snugfit.load("turning-cube").solve(assemble=True, turns=True)
    assert_moves_clear(solution, 0.2, bevel=0)
    at, move = next((at, move) for at, move in enumerate(solution.moves) if move.turn)
    backwards = (*solution.moves[:at], move._replace(turn=move.turn.inverse))
    with pytest.raises(AssertionError, match="is_empty"):
        assert_moves_clear(replace(solution, moves=backwards + solution.moves[at + 1 :]), 0.2)


@pytest.mark.parametrize("side", ["top", "front", "left"])
def test_pieces_slide_past_the_container_and_its_lid(side):
    solution = BOXED.changed(opening={side: "2x1"}).solve(assemble=True)
    assert_moves_clear(solution, 0.3, wall=2)
    *_, base, lid = assembled(solution, clearance=0.3, wall=2)
    assert (base ^ lid).volume() < 1e-3
    assert np.allclose((base + lid).bounding_box(), [-2.15] * 3 + [22.15] * 3, atol=1e-3)
    assert (base.genus(), lid.genus()) == (0, 1)


@pytest.mark.parametrize(
    "holder", [{"opening": "top"}, {"labels": {(0, 0, 0): "a", (0, 0, -1): "b"}}]
)
def test_flat_balls_lie_within_their_container_or_tray(holder):
    puzzle = Packing("3x2", [snugfit.Piece("A", "L3", 2, balls=True)], **holder)
    for one, other in combinations(assembled(puzzle.solve()), 2):
        assert one.min_gap(other, 1) > 0.09


def test_a_box_and_its_lid_need_no_support_and_an_open_tray_has_no_lid(caplog):
    assert list(objects(BOXED))[-2:] == ["container", "lid"]
    assert list(objects(BOXED.changed(opening="top")))[-1] == "container"
    assert not caplog.text


def test_what_hangs_from_the_lid_is_part_of_it(caplog):
    target = set(box((3, 3, 2))) - {(1, 1, 0)}
    parts = objects(Packing(target, "17 I1", opening={"top": "#"}))
    assert parts["lid"].extents[2] == pytest.approx(13, abs=0.02)
    assert not caplog.text


def test_a_bevel_takes_only_the_edges():
    (sharp,), (blunt,) = (objects(alone("3x2x1"), bevel=bevel).values() for bevel in (0, 1))
    assert sharp.volume == pytest.approx(29.8 * 19.8 * 9.8, rel=1e-5)
    assert np.allclose(blunt.extents, sharp.extents)
    edges, corners = 4 * (27.8 + 17.8 + 7.8) / 2, 8 * 5 / 6
    assert sharp.volume - blunt.volume == pytest.approx(edges + corners, rel=1e-3)


@pytest.mark.parametrize("name", ["hex", "triangle", "rhombic", "tetra-octa"])
def test_bevels_on_other_grids_stay_within_the_sharp_piece(name):
    grid = grid_named(name)
    cells = [next(filter(grid.holds, box((4, 4, 4))))]
    while len(cells) < 5:
        cells.append(next(c for n in cells[::-1] for c in grid.neighbours(n) if c not in cells))
    solution = alone(cells, grid=name).solve()
    (sharp,), (blunt,) = assembled(solution, bevel=0), assembled(solution)
    assert (blunt - sharp).volume() < 1e-4 * sharp.volume()
    assert 0.7 < blunt.volume() / sharp.volume() < 0.999
    assert trimesh.load(io.BytesIO(solution.dumps("stl")), "stl").is_volume


def test_a_clearance_that_leaves_nothing_of_thin_cells_is_refused():
    cell = next(filter(grid_named("rhombic").holds, box((4, 4, 4))))
    with pytest.raises(InputError, match="would cut through a piece"):
        alone([cell], grid="rhombic").dumps("stl", clearance=3)


def test_a_piece_lies_where_it_needs_least_support(caplog):
    # On its broadest side, the top of this hook would hang in the air.
    hook = [*box((3, 3, 1)), (0, 0, 1), (0, 0, 2), (1, 0, 2)]
    (mesh,) = objects(alone(hook), bevel=0).values()
    assert mesh.triangles_center[mesh.face_normals[:, 2] < -0.8, 2].max() < 1e-6
    assert not caplog.text
    objects(Packing("3x3x3", {"jack": JACK, "hook": hook}))
    assert caplog.messages == ["turn on supports in the slicer for jack"]


def test_each_plate_is_a_file_that_fits_the_bed(tmp_path, caplog):
    puzzle, names = snugfit.load("pentominoes-6x10"), []
    puzzle.save(tmp_path / "a.3mf", bed="120x90")
    paths = sorted(tmp_path.iterdir())
    assert [path.name for path in paths] == ["a-1.3mf", "a-2.3mf"]
    assert caplog.messages == [f"the parts take 2 plates, in {paths[0]} to {paths[1]}"]
    assert puzzle.dumps("3mf", bed=(120, 90), plate=2) == paths[1].read_bytes()
    for path in paths:
        meshes = trimesh.load(path).geometry
        names += meshes
        bounds = [mesh.bounds for mesh in meshes.values()]
        for low, high in bounds:
            assert min(low[:2]) > 4.99 and low[2] == 0
            assert high[0] < 115.01 and high[1] < 85.01
        for one, other in combinations(bounds, 2):
            assert max(*(one[0] - other[1]), *(other[0] - one[1])) > 4.99
    assert sorted(names) == list("FILNPTUVWXYZ")
    with pytest.raises(InputError, match="take 2 plates"):
        puzzle.dumps("stl", bed="120x90", bevel=0)
    with pytest.raises(InputError, match="no plate 9"):
        puzzle.dumps("stl", bed="120x90", plate=9)


@pytest.mark.parametrize(
    ("command", "ending", "size"), [("solve", ".stl", "60x40"), ("convert", ".laser.svg", "76x76")]
)
def test_commands_write_a_file_for_each_plate(command, ending, size, tmp_path):
    run(command, "4 O4 in 4x4", "-o", tmp_path / f"a{ending}", "--bed", size)
    run(command, "2 O4 in 4x2", "-o", tmp_path / f"b{ending}", "--bed", "200x200")
    names = {path.name.removesuffix(ending) for path in tmp_path.iterdir()}
    assert {"a-1", "a-2", "b"} <= names and "a" not in names


def test_a_long_piece_goes_at_a_slant_or_is_refused():
    (mesh,) = objects(alone("10x1"), bed="100x100").values()
    assert max(mesh.extents) <= 90
    with pytest.raises(InputError, match=r"A is 99\.8x9\.8 mm, and does not fit"):
        alone("10x1").dumps("stl", bed="80x80")


def test_names_and_colours_stay_text():
    puzzle = alone("2x1", "a<b>&c", title="</title>\x1b&", labels={(0, 0, 0): "$^$"})
    archive = zipfile.ZipFile(io.BytesIO(puzzle.dumps("3mf")))
    model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
    assert model.find(".//{*}object").get("name") == "a<b>&c"
    assert model.find(".//{*}base").get("displaycolor").startswith("#")
    assert ElementTree.fromstring(puzzle.dumps("laser"))[0].text == "</title> &"


@pytest.mark.parametrize("format", ["stl", "laser"])
def test_colours_and_letters_that_parts_lack_are_warned_of(format, caplog):
    piece = snugfit.Piece("A", "2x1", colours="BW")
    Packing("2x1", [piece], colours="chessboard", labels="\u65e5 \u65e5").dumps(format)
    colours, letters = caplog.messages
    assert "colours are not on the parts" in colours and "lacks \u65e5, so" in letters


def outlines(puzzle, colour="#ff0000", **settings):
    svg = ElementTree.fromstring(puzzle.dumps("laser", **settings))
    width, height = svg.get("viewBox").split()[2:]
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    return {
        group[0].text: [
            np.array([point.split(",") for point in line.get("points").split()], float)
            for line in group.iterfind(f"{SVG}polygon[@stroke='{colour}']")
        ]
        for group in svg.iterfind(f"{SVG}g")
    }


def test_cuts_have_the_true_size_and_the_kerf():
    cuts = outlines(alone("3x2"), unit=20, clearance=0.1, kerf=0.4, wall=8)
    sizes = [np.ptp(line, axis=0) for lines in cuts.values() for line in lines]
    assert list(cuts) == ["A", "frame", "base"]
    assert np.allclose(sizes, [(60.3, 40.3), (59.7, 39.7), (76.5, 56.5), (76.5, 56.5)], atol=0.002)


@pytest.mark.parametrize(
    ("grid", "sides", "across"), [("hex", 6, 20), ("triangle", 3, 20 / 3**0.5)]
)
def test_cuts_on_other_grids(grid, sides, across):
    cuts = outlines(alone([(0, 0, 0)], grid=grid), unit=20, clearance=0.1, kerf=0.4)
    for line, more in (cuts["A"][0], 0.3), (cuts["frame"][0], -0.3):
        lengths = np.linalg.norm(line - np.roll(line, 1, axis=0), axis=1)
        side = (across + more) * math.tan(math.pi / sides)
        assert lengths == pytest.approx([side] * sides, abs=0.003)


@pytest.mark.parametrize("name", ["calendar", "hexiamonds-6x6", "tetrahexes-4x7"])
def test_each_flat_piece_is_one_cut_on_the_sheet(name):
    cuts = outlines(snugfit.load(name), bed="400x300")
    assert [name for name, lines in cuts.items() if len(lines) != 1] == ["frame"]
    points = np.concatenate([line for lines in cuts.values() for line in lines])
    assert (points >= 5).all() and (points <= (395, 295)).all()
    assert bool(outlines(snugfit.load(name), "#0000ff")["base"]) == (name == "calendar")


def test_a_calendars_tray_serves_for_every_date():
    one, other = (snugfit.load(f"calendar:{date}") for date in ("01-25", "12-31"))
    frames = [np.concatenate(outlines(each)["frame"]) for each in (one, other)]
    assert np.array_equal(*frames) and len(frames[0]) == 8 + 4


@pytest.mark.parametrize("command", ["solve", "convert"])
def test_flags_reach_the_file(command, tmp_path):
    puzzle = snugfit.load("2 L3 in 3x2")
    document = puzzle.solve() if command == "solve" else puzzle
    for format, name, own in ("3mf", "a.3mf", "bevel"), ("laser", "a.laser.svg", "kerf"):
        settings = {"unit": 12, "clearance": 0.3, "wall": 2, "bed": "90x90", "plate": 1, own: 1}
        flags = [f"--{flag}={value}" for flag, value in settings.items()]
        assert run(command, "2 L3 in 3x2", "-o", tmp_path / name, *flags).exit_code == 0
        assert (tmp_path / name).read_bytes() == document.dumps(format, **settings)


@pytest.mark.parametrize(
    ("name", "flag", "words"),
    [
        ("a.stl", "--bevel=3", "bevel must be from 0 to 2.45"),
        ("a.stl", "--bevel=nan", "bevel must be"),
        ("a.3mf", "--wall=10", "wall must be"),
        ("a.3mf", "--bed=220", "such as 220x220"),
        ("a.3mf", "--plate=1", "size of the bed"),
        ("a.3mf", "--kerf=0.1", "kerf does not apply"),
        ("a.laser.svg", "--kerf=-1", "kerf must be"),
        ("a.svg", "--kerf=0.1", "kerf does not apply"),
    ],
)
def test_bad_settings_are_refused_before_the_search(name, flag, words, tmp_path):
    result = run("solve", "mutilated-chessboard", "-o", tmp_path / name, flag)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert words in result.output


def test_a_laser_refuses_a_solid():
    with pytest.raises(InputError, match="only one layer"):
        snugfit.load("soma").dumps("laser")


def blocks(*centres):
    cubes = [trimesh.creation.box().apply_translation(centre) for centre in centres]
    return trimesh.util.concatenate(cubes)


@pytest.mark.parametrize("format", ["stl", "obj", "3mf", "ply"])
def test_a_mesh_keeps_its_top_and_its_handedness(format, tmp_path):
    screw = blocks((0, 0, 0), (1, 0, 0), (2, 0, 0), (2, 1, 0), (0, 0, 1))
    screw.export(path := tmp_path / f"screw.{format}")
    assert cubes_of_mesh(path, 3) == [(0, 1, 0), (2, 0, 1), (0, 1, 1), (1, 1, 1), (2, 1, 1)]


def test_an_assembled_solution_comes_back_as_its_target(tmp_path):
    solution = snugfit.load("soma-crystal").solve()
    solution.save(path := tmp_path / "crystal.glb")
    target = at_origin(solution.puzzle.target)
    assert set(cubes_of_mesh(path, 1 + max(map(max, target)))) == set(target)


def test_only_the_largest_part_is_kept_and_small_holes_do_no_harm(tmp_path, caplog):
    blocks((0, 0, 0), (1, 0, 0), (3, 0, 0)).export(path := tmp_path / "mesh.stl")
    assert len(cubes_of_mesh(path, 4)) == 2
    assert "left out 1 cube" in caplog.text
    (ball := trimesh.creation.icosphere()).export(path)
    whole = cubes_of_mesh(path, 4)
    trimesh.Trimesh(ball.vertices, ball.faces[8:]).export(path)
    assert cubes_of_mesh(path, 4) == whole


def test_bad_meshes_are_refused(tmp_path):
    cube = blocks((0, 0, 0))
    trimesh.Trimesh(cube.vertices, cube.faces[3:]).export(tmp_path / "open.stl")
    (tmp_path / "empty.obj").touch()
    (tmp_path / "junk.3mf").write_bytes(b"\xffjunk")
    for name, size, words in [
        ("open.stl", 4, "too open"),
        ("open.stl", 41, "from 1 to 40"),
        ("empty.obj", 4, "no triangles"),
        ("junk.3mf", 4, "cannot read it as 3MF"),
        ("missing.stl", 4, "cannot read it"),
        ("model.step", 4, "unknown mesh format"),
    ]:
        with pytest.raises(InputError, match=words):
            cubes_of_mesh(tmp_path / name, size)
