"""What is drawn is what is asked about, and what is answered is shown on the board."""

import re

import pytest
from playwright.sync_api import expect

import snugfit


def text_of(user):
    user.press("Share", "Edit as text")
    return user.field("The puzzle as text").input_value()


def test_a_hint_names_and_rings_a_wrong_mark(user):
    user.visit("lits-example")
    user.tap((1, 1), (1, 6))
    user.press("Hint")
    user.sees("row 1, column 6")
    user.sees_rings((1, 6))
    user.press("Take back what is ringed")
    user.sees_in((1, 1), "shaded")
    user.sees_in((1, 6), "region 3")


def test_a_quick_drag_that_cuts_a_region_makes_two(user):
    user.draw("LITS")
    user.drag((3, 1), (3, 6))
    user.sees("3 regions")
    rows = snugfit.loads(text_of(user)).regions
    assert [len(set(row)) for row in rows] == [1] * 6
    assert len({rows[0][0], rows[2][0], rows[5][0]}) == 3


def test_a_wall_is_drawn(user):
    user.draw("LITS")
    user.press("Line")
    user.drag((2, 2), (2, 3))
    wall = re.compile("M2 1L2 2")
    expect(user.page.locator(".borders")).to_have_attribute("d", wall)
    user.press("Share", "Copy a link to this puzzle")
    link = user.clipboard()
    user.visit()
    user.page.goto(link)
    expect(user.page.locator(".stage .borders")).to_have_attribute("d", wall)


def test_a_swipe_scrolls_and_never_paints(finger):
    finger.visit("lits-example")
    finger.page.set_viewport_size({"width": 375, "height": 560})
    for mode in ("Play", "Build"):
        finger.press(mode)
        finger.page.evaluate("scrollTo(0, 0)")
        finger.swipe((6, 2), (2, 2))
        finger.page.wait_for_function("() => scrollY > 0")
        expect(finger.button("Undo")).to_be_disabled()


@pytest.mark.parametrize("measure", ["SUM", "CONCAT-GCD"])
def test_a_hooks_clue_keeps_its_kind_and_all_its_digits(finger, measure):
    finger.upload("a.txt", f"SIZE 9\nOUTSIDE LEFT 1 {measure} 12\n".encode())
    finger.press("Build")
    finger.tap("left of row 1")
    finger.press("3", "3")
    finger.tap("left of row 2")
    finger.press(*"5995")
    clue = finger.page.locator(".board text", has_text="5995").bounding_box()
    cell = finger.cell("left of row 2").bounding_box()
    assert cell["x"] <= clue["x"] < clue["x"] + clue["width"] <= cell["x"] + cell["width"]
    clues = snugfit.loads(text_of(finger)).clues
    assert [(each.measure, each.value) for each in clues] == [(measure, 33), (measure, 5995)]


def test_the_assembly_box_counts_even_after_solving(user):
    user.visit("soma")
    user.press("Solve it for me")
    user.sees("Solution 1")
    user.tick("Only those that slide together")
    user.press("Next \u203a")
    user.sees("Solution 2")
    user.sees("comes free in 1 move")
    user.press("Back")
    user.sees("Step 5 of 6")
    user.page.get_by_text("As text", exact=True).click()
    user.press("Copy the text")
    assert snugfit.load("soma").check(user.clipboard()) == []


def test_an_edit_drops_the_title_and_the_date(user):
    user.visit("calendar:2026-12-25")
    user.enter("Date", "2026-03-14")
    expect(user.field("Title")).to_have_value(re.compile("14 March"))
    user.press("Build")
    user.tap((4, 7), (4, 6))
    expect(user.field("Title")).to_have_value("")
    expect(user.field("Date")).to_have_value("")
    assert "March" not in text_of(user)
    user.press("Undo", "Undo")
    expect(user.field("Title")).to_have_value(re.compile("14 March"))


def test_an_edit_drops_the_grade(user):
    user.field("Kind and size").select_option(label="LITS 6x6")
    user.press("Generate")
    expect(user.field("Title")).to_have_value(re.compile("seed"))
    user.press("Build")
    user.drag((1, 1), (1, 6))
    expect(user.field("Title")).to_have_value("")
    assert "seed" not in text_of(user)


def test_blockers(user):
    user.visit("genius-square")
    user.press("Blockers", "Take them all off")
    user.sees("Add 7 more blockers")
    user.tap((1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (1, 6))
    expect(user.field("Title")).to_have_value("The Genius Square: A1 A6 B2 C3 D4 E5 F6")
    user.press("Solve it for me")
    user.sees("Solution 1")


def test_warnings_reach_the_page(user):
    user.upload("board.txt", b"1 1 2 1\n1 1 2 1\n1 1 2 1\n1 1 2 1")
    expect(user.page.locator(".notice")).to_contain_text("lies in separate patches")


def test_a_large_solid_is_edited_a_layer_at_a_time(user):
    user.visit("1600 I3 in 40x40x3")
    user.press("Build", "Layer: more")
    user.tap((1, 1, 2))
    user.sees("Target: 4,799 cells")
    user.enter("Width", 4)
    user.sees("Target: 479 cells")


def test_a_solid_in_a_box_with_colours_and_optional_cells(user):
    user.draw("Packing")
    user.choose("Add a standard set", "soma")
    user.sees("Pieces: 27 cells")
    user.enter("Layers", 3)
    user.tick("It is the inside of a box")
    user.press("Optional")
    for layer in (1, 2, 3):
        user.drag((1, 4, layer), (3, 4, layer))
    user.sees("Target: 27 to 36 cells · they match")
    user.press("Colours")
    user.tap((1, 1, 1))
    made = snugfit.loads(text_of(user))
    assert (len(made.optional), list(made.opening), len(made.colours)) == (9, ["top"], 1)
    user.press("Close", "Play")
    user.place("L", (2, 2, 3))
    user.sees_in((2, 2, 3), "L")


@pytest.mark.parametrize("name", ["tetrahexes-4x7", "hexiamonds-6x6", "kanoodle-pyramid"])
def test_pieces_are_lifted_and_put_down_on_other_grids(user, name):
    user.visit(name)
    expect(user.page.locator(".tray button").first).to_be_enabled()
    user.press("Hint", "Take the hint")
    taken = user.page.locator('.named path:not([aria-label$="empty"])')
    before = [cell.get_attribute("aria-label") for cell in taken.all()]
    middle = user.middle(taken.first)
    user.page.mouse.click(*middle)
    expect(taken).to_have_count(0)
    user.page.mouse.click(*middle)
    assert [cell.get_attribute("aria-label") for cell in taken.all()] == before


def test_solving_from_play_keeps_the_pieces_that_are_down(user):
    user.visit("4 I2 in 4x2")
    user.press("Piece I2 \u00d74")
    user.turn()
    user.tap((1, 1))
    user.press("Finish it for me", "Count")
    user.sees("3 in total")
    user.press("Next \u203a", "Next \u203a", "Next \u203a")
    user.sees("That is all")
    user.tick("Keep the pieces that I placed")
    user.press("Count")
    user.sees("5 in total")


def test_pieces_are_played_across_joined_edges(user):
    user.upload("torus.toml", b'target = "4x4"\nwrap = "xy"\npieces = "4 O4"')
    user.place("O4 \u00d74", (4, 4))
    for corner in (1, 1), (1, 4), (4, 1), (4, 4):
        user.sees_in(corner, "O4")
    user.tap((1, 1))
    user.sees_in((4, 4), "empty")
    user.tap((1, 1))
    user.sees_in((4, 4), "O4")
    for _ in range(3):
        user.press("Hint", "Take the hint")
    user.sees("Solved!")


def test_conflicting_clues_are_ringed(user):
    user.draw("Hooks")
    for place in (1, 1), (5, 5):
        user.tap(place)
        user.page.keyboard.press("1")
    user.press("Is it unique?")
    user.sees_rings((1, 1), (5, 5))
    user.press("Solve it for me")
    user.sees("No solution")
    user.sees_rings((1, 1), (5, 5))


def test_the_pegs_are_set_and_the_tiles_stepped_through(user):
    user.draw("IcoSoku")
    user.press("12", "Solve it for me", "Back")
    user.sees("19 of 20 tiles: ")
    _, content = user.download(lambda: user.choose("Download this solution", "json"))
    assert snugfit.IcoSoku([12, *range(2, 12), 1]).check(content.decode()) == []


def test_text_stays_text(user):
    markup = "<img id=injected src=x>"
    text = f'title = "{markup}"\ntarget = "2x1"\n[pieces."{markup}"]\nshape = "2x1"'
    user.upload("a.toml", text.encode())
    user.press("Hint")
    user.sees(f"piece {markup}")
    user.press("All puzzles")
    user.sees(markup)
    assert user.page.locator("#injected").count() == 0


def test_a_piece_is_given_a_second_shape(user):
    user.visit("I2, L3 in 3x2")
    user.press("Build", "Piece I2", "Add another shape")
    user.drag((1, 1), (1, 2), (2, 2))
    user.tick("It may only be given half turns")
    piece = snugfit.loads(text_of(user)).pieces[0]
    assert (piece.sizes, piece.rotate) == ([2, 3], "half")
