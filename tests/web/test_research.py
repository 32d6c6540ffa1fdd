"""Designing, turning moves, and the questions that researchers ask."""

import base64

import numpy as np
import pytest
from playwright.sync_api import expect

import snugfit


def test_a_design_outlives_a_reload_and_a_cancel(user):
    user.page.emulate_media(reduced_motion="reduce")  # spinning is slow with no graphics card
    user.visit()
    user.press("Design an interlocking puzzle", "To a level")
    user.enter("Level", 999)
    user.press("Design")
    user.sees("Looking for a harder one")
    user.page.reload()
    user.sees("Looking for a harder one")
    user.press("Cancel")
    user.sees("this is the best so far")
    user.press("Open this design")
    user.sees("Fit the pieces")
    assert user.page.title().startswith("4 pieces in 5x5x5, level ")


def test_no_design_or_export_reaches_a_path(server, tmp_path):
    path = tmp_path / "cube.toml"
    snugfit.load("soma").save(path)
    assert server.ask("design", "soma", into=3, level=1)["status"] == "designed"
    for question, puzzle, more in [
        ("design", str(path), {}),
        ("design", "soma", {"frame": str(path)}),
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
    user.press("Play")
    user.sees("It cannot be played here")
    user.press("Answers", "Count")
    user.sees("4 in total")


def test_parts_are_made_to_measure(server):
    def cut(**measures):
        result = server.ask("export", "2 L4 in 4x2", format="laser", measures=measures)
        return base64.b64decode(result["base64"])

    assert cut() != cut(unit=20) == snugfit.load("2 L4 in 4x2").dumps("laser", unit=20)
