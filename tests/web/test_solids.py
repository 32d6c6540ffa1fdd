"""The 3D view, judged by its pixels."""

import io

import numpy as np
import pytest
from PIL import Image

import snugfit

# A top layer of four cubes, and one below the last.
PAINTS = {
    (0, 0, 0): "#ff0000",
    (1, 0, 0): "#00ff00",
    (0, 1, 0): "#0000ff",
    (1, 1, 0): "#ffff00",
    (1, 1, 1): "#ff00ff",
}


def open_cubes(user, placed=True):
    if user.is_in_firefox:
        pytest.skip("Firefox has no WebGL without a display")
    pieces = [
        snugfit.Piece(f"p{number}", [(0, 0, 0)], paint=paint)
        for number, paint in enumerate(PAINTS.values())
    ]
    given = [(piece.name, [cell]) for piece, cell in zip(pieces, PAINTS, strict=True)]
    puzzle = snugfit.Packing(list(PAINTS), pieces, placed=given if placed else ())
    user.upload("cubes.toml", str(puzzle).encode())


def patches(element):
    """The pixels, as columns and rows, of each paint."""
    picture = np.array(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), int)
    is_lit = picture > picture.min(axis=2, keepdims=True) + 50
    channels = ([paint[at] == "f" for at in (1, 3, 5)] for paint in PAINTS.values())
    return [np.argwhere((is_lit == own).all(axis=2))[:, ::-1] for own in channels]


def once_drawn(user, is_ready):
    for _ in range(200):
        if is_ready(found := patches(user.page.locator("canvas"))):
            return found
    raise AssertionError("the 3D view never showed that")


def is_clockwise(first, second, third):
    (a, b), (c, d) = (each.mean(axis=0) - first.mean(axis=0) for each in (second, third))
    return a * d - b * c > 0


def test_a_solid_is_no_mirror_image_of_its_layers(user):
    open_cubes(user)
    *top, above, below = once_drawn(user, lambda found: all(map(len, found)))
    assert is_clockwise(*patches(user.page.locator(".board").first)[:3])
    assert is_clockwise(*top)
    # The nearest cube is whole and hides the top of the one below, so this is the view from above.
    assert below[:, 1].mean() > above[:, 1].mean()
    assert len(above) > 1.2 * len(below)


def test_a_pinch_zooms_the_solid_and_not_the_page(finger):
    open_cubes(finger)
    before = once_drawn(finger, lambda found: all(map(len, found)))
    finger.pinch(finger.page.locator("canvas"), 1.5)
    once_drawn(finger, lambda found: len(found[3]) > 1.8 * len(before[3]))
    assert finger.page.evaluate("visualViewport.scale") == 1


def test_a_hint_is_shown_in_the_solid(user):
    open_cubes(user, placed=False)
    user.press("Hint")
    once_drawn(user, lambda found: any(map(len, found)))
