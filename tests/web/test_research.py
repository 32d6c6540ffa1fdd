"""Designing, turning moves, and the questions that researchers ask."""

import base64
import io
import json
import re
import zipfile
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

import snugfit


def test_a_timed_design_says_how_long_is_left(server):
    job = server.begin("design", "soma", into=3, options={"timeout": 9999, "threads": 1})
    while not job["progress"]["fraction"]:
        job = server.watch(job)
    server.watch(job, "DELETE")
    assert job["progress"]["found"] == 0
    assert job["progress"]["seconds_left"] > 9000


def test_no_design_or_export_reaches_a_path(server, tmp_path):
    path = tmp_path / "cube.toml"
    snugfit.load("soma").save(path)
    assert server.ask("design", "soma", into=3, level=1)["status"] == "designed"
    for question, puzzle, more in [
        ("design", str(path), {}),
        ("design", "soma", {"frame": str(path)}),
        ("design", "soma", {"start": str(path)}),
        ("design", "soma", {"from": str(path)}),
        ("design", "soma", {"burr": str(path)}),
        ("design", "soma", {"spread": -1}),
        ("design", "lits-example", {}),
        ("smallest", str(path), {}),
        ("export", "soma", {"format": "stl", "measures": {"path": str(path)}}),
    ]:
        result = server.ask(question, puzzle, into=3, level=1, **more)
        assert result["status"] == "error"
        assert "bug" not in result["message"]


def test_a_turn_is_drawn_about_its_own_line(server):
    """The viewer makes up any difference with a slide, which would hide a wrong line."""
    result = server.ask("solve", "turning-cube", options={"assemble": True, "turns": True})
    steps = [step for step in result["shown"][0]["steps"] if step["turn"]]
    assert steps
    for step in steps:
        axis, through = np.array(step["turn"]["axis"]), np.array(step["turn"]["through"])
        turn = np.outer(axis, axis) + step["turn"]["quarters"] * np.cross(np.eye(3), axis)
        for part in map(str, step["turn"]["parts"]):
            swept = turn @ np.reshape(step["before"][part], (3, 4))
            swept[:, 3] += through - turn @ through
            assert step["after"][part] == pytest.approx(swept.ravel())


def test_a_researcher_asks(user):
    user.visit("any I2 in 4x2")
    expect(user.button("Piece I2 \u00d7any")).to_be_visible()
    user.press("Answers", "Count by pieces")
    expect(user.page.locator(".subsets tbody tr > *")).to_have_text(["4 I2", "5", "4", "4"])
    user.press("Most that fit")
    user.sees("The most is 4 pieces")
    user.press("Smallest rectangle")
    user.sees("The smallest rectangle is 2x1")
    expect(user.button("Open it as a puzzle")).to_be_visible()
    user.press("A random solution")
    user.sees("Random, with seed")
    name, _ = user.download(lambda: user.choose("Download this solution", "laser"))
    assert name.endswith("-solution.laser.svg")
    user.tick("Only symmetric ones")
    user.press("Solve")
    user.sees("Unchanged by")

    user.press("Build")
    user.choose("Edges", "x")
    user.press("Piece I2 \u00d7any")
    user.tick("It may not be turned")
    user.press("Answers", "Count")
    user.sees("4 in total")


def test_parts_are_made_to_measure(server):
    def cut(**measures):
        result = server.ask("export", "2 L4 in 4x2", format="laser", measures=measures)
        return base64.b64decode(result["base64"])

    assert cut() != cut(unit=20) == snugfit.load("2 L4 in 4x2").dumps("laser", unit=20)


def test_several_plates_come_in_one_file(server):
    result = server.ask("export", "soma", format="stl", measures={"bed": "50x50"})
    names = zipfile.ZipFile(io.BytesIO(base64.b64decode(result["base64"]))).namelist()
    assert (names[:2], len(names)) == (["plate-1.stl", "plate-2.stl"], result["plates"])


def test_the_best_sets_are_listed_and_any_can_be_opened(anyone):
    anyone.press("Design an interlocking puzzle", "From a list")
    for name, value in {"Width": 3, "Height": 3, "Layers": 2, "Pieces": 4}.items():
        anyone.enter(name, value)
    anyone.enter("Designs to keep", 3)
    anyone.enter("Pieces to choose from", "tetracubes, pentacubes")
    anyone.press("Design")
    anyone.sees("Every set of pieces was tried")
    rows = anyone.page.get_by_role("table", name="The best designs").get_by_role("row")
    expect(rows).to_have_count(4)
    anyone.press("Open 2")
    anyone.sees("Fit the pieces")


def test_a_picture_shows_the_most_that_fit(user):
    user.visit("any T4 in 5x5")
    user.press("Answers", "Most that fit")
    user.sees("The most is 5 pieces")
    name, content = user.download(lambda: user.press("Share", "svg"))
    assert name.endswith("-solution.svg")
    assert b"<svg" in content


@pytest.mark.parametrize("moves", ["none", "slides"])
@pytest.mark.parametrize("puzzle", ["3 T4 in 4x3", 'target = "3x3"\n[pieces]\nA = "L4"\nB = "L4"'])
def test_the_most_that_fit_is_exported_only_as_partial(server, puzzle, moves):
    options = {"moves": moves}
    (best,) = server.ask("most", puzzle, options=options)["solutions"]
    export = partial(server.ask, "export", puzzle, format="svg", options=options)
    assert export(solution=best, partial=True)["status"] == "exported"
    assert "no solution" in export(solution=best)["message"]
    overlapping = {"pieces": best["pieces"][:1] * 2}
    assert "no solution" in export(solution=overlapping, partial=True)["message"]


BLANKS = b"""target = "3x3x3"
[pieces.Layer]
shape = "###\\n###\\n###\\n\\n+++\\n+++\\n+++"
count = 2
"""


def test_pieces_are_cut_from_a_file_of_blanks(anyone):
    anyone.press("Design an interlocking puzzle", "From blanks", "To a level")
    expect(anyone.button("Design")).to_be_disabled()
    file = {"name": "halves.toml", "mimeType": "text/plain", "buffer": BLANKS}
    anyone.page.get_by_label("Choose a file of blanks").set_input_files(file)
    anyone.sees("halves.toml")
    anyone.enter("Level, at least", 1)
    anyone.press("Design")
    expect(anyone.button("Open this design")).to_be_visible()


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (base64.b64encode(b'target = "2x2"\npieces = "O4"').decode(), "none is a blank"),
        ("?", "base64"),
    ],
)
def test_a_file_with_no_blanks_is_refused(server, content, says):
    result = server.ask("design", "soma", blanks={"name": "mine.toml", "base64": content})
    assert "mine.toml" in result["message"]
    assert says in result["message"]


def test_a_burr_has_the_length_that_is_chosen(anyone):
    anyone.press("Design an interlocking puzzle", "Six-piece burr", "10", "To a level")
    anyone.enter("Level, at least", 1)
    anyone.press("Design", "Open this design")
    expect(anyone.page).to_have_title(re.compile("burr of length 10"))


def test_a_strip_is_counted_at_every_length(anyone):
    anyone.visit("any+I2+in+2x5")
    anyone.press("Answers", "Count every length")
    anyone.sees("1, 1, 2, 3, 5, 8, 13")
    expect(anyone.page.locator(".research .figure")).to_have_count(0)


def test_a_proof_can_be_downloaded(anyone):
    anyone.visit("any+T4+in+6x12")
    anyone.press("Answers", "Make a proof")
    anyone.sees("Download the proof")
    _, content = anyone.download(lambda: anyone.press("Download the proof"))
    names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert names == ["README.txt", "formula.cnf", "proof.drat"]


def test_a_request_cannot_name_a_folder_for_a_proof(server, tmp_path):
    body = {"question": "unique", "puzzle": "any T4 in 6x12", "options": {"proof": str(tmp_path)}}
    assert server.call("POST", "/api/jobs", json.dumps(body))[0] == 400
    assert not list(tmp_path.iterdir())
