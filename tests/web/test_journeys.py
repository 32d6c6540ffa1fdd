"""Three people's work from start to finish, by mouse, by touch at phone width and by keyboard."""

from playwright.sync_api import expect

import snugfit


def test_a_toy_owner_plays_a_date(anyone):
    anyone.enter("Search the gallery", "dragonfjord")
    anyone.activate(anyone.page.locator(".gallery button").first)
    anyone.enter("Date", "2026-03-14")
    anyone.sees_in((4, 7), "14, blocked")

    anyone.place("O", (5, 2))  # which cuts off the last row
    anyone.sees_in((5, 2), "O")
    anyone.press("Can it still be finished?")
    anyone.sees("No, not from here.")
    anyone.press("Show my mistake")
    anyone.sees(", so take out piece O")
    expect(anyone.page.locator(".ring")).to_have_count(6)
    anyone.press("Take back what is ringed", "Can it still be finished?")
    anyone.sees("Yes, it can still be finished.")

    for _ in range(8):
        anyone.press("Hint", "Take the hint")
    anyone.sees("Solved!")


def test_a_toy_owner_turns_flips_and_moves_pieces(anyone):
    anyone.visit("2 L4 in 4x2")
    anyone.press("Piece L4 \u00d72")
    anyone.tap((1, 1))
    lying = filled(anyone)
    anyone.tap((1, 1))
    anyone.sees("Holding L4")
    anyone.turn()
    anyone.tap((1, 1))
    anyone.sees("It does not fit there.")
    anyone.turn()
    anyone.flip()
    anyone.tap((1, 1))
    assert len(filled(anyone)) == 4
    assert filled(anyone) != lying
    anyone.press("Start again")
    anyone.place("L4 \u00d72", (1, 1))
    anyone.press("Piece L4")
    anyone.turn()
    anyone.turn()
    anyone.tap((2, 4))
    anyone.sees("Solved!")


def filled(user):
    cells = user.page.locator('.named [aria-label$=": L4"]')
    return {cell.get_attribute("aria-label") for cell in cells.all()}


def test_a_designer_builds_a_packing(anyone):
    anyone.draw("Packing")
    anyone.enter("Height", 2)
    anyone.drag((1, 4), (2, 4))
    anyone.sees("Target: 6 cells")
    anyone.press("+ Add a piece")
    anyone.drag((1, 1), (1, 2), (2, 2))
    anyone.enter("Name", "bend")
    anyone.press("Copy")
    anyone.sees("they match")
    anyone.press("Delete")
    anyone.sees("3 short")
    anyone.press("Piece bend")
    anyone.enter("Copies", 2)
    anyone.enter("Title", "Two bends")

    anyone.press("Solve it for me", "Next \u203a")
    anyone.sees("That is all")
    expect(anyone.page.get_by_role("img", name="Solution")).to_be_visible()
    anyone.press("\u2039 Previous", "Count")
    anyone.sees("Solution 1")
    anyone.sees("2 in total")
    anyone.press("Share")
    name, content = anyone.download(lambda: anyone.press("toml"))
    made = snugfit.loads(content)
    assert (name, made.pieces[0].name, made.count().total) == ("two-bends.toml", "bend", 2)

    anyone.press("All puzzles")
    expect(anyone.page.locator(".shelf")).to_contain_text("Two bends")


def test_a_setter_draws_proves_and_plays_a_lits(anyone):
    anyone.draw("LITS")
    anyone.enter("Width", 4)
    anyone.enter("Height", 3)
    anyone.drag((1, 1), (1, 4))
    anyone.sees("2 regions")
    anyone.press("Is it unique?")
    anyone.sees("Not unique")
    expect(anyone.page.locator(".live .ring").first).to_be_visible()
    anyone.press("Show both")
    expect(anyone.page.locator(".solution:has(.ring)")).to_have_count(2)

    anyone.press("Build", "Hole")
    anyone.drag((2, 2), (2, 4))
    anyone.tap((3, 4))
    anyone.press("Is it unique?")
    anyone.sees("Unique")
    anyone.press("Answers", "Explain and grade")
    anyone.sees("Step 1")

    anyone.press("Play")
    anyone.drag((1, 1), (1, 4))
    anyone.drag((2, 1), (3, 1), (3, 3))
    anyone.sees("Solved!")
    anyone.press("Share", "Copy its puzz.link address")
    anyone.sees("would lose the holes")
    anyone.press("Dismiss", "Share")
    _, content = anyone.download(lambda: anyone.press("txt"))
    assert snugfit.loads(content).unique().status == "unique"


def test_a_setter_clues_and_plays_a_hooks(anyone):
    anyone.draw("Hooks")
    clues = {"left of row 5": "Y", "right of row 2": "U", "right of row 4": "F", (1, 5): "4"}
    clues |= {(2, 3): "3", (3, 1): "3", (3, 2): "2", (3, 4): "5", (4, 3): "1", (5, 5): "4"}
    for place, clue in clues.items():
        anyone.tap(place)
        anyone.press(clue)
    anyone.press("Solve it for me")
    expect(anyone.page.locator(".headline strong")).to_have_text("12")

    anyone.press("Play")
    labels = {"2": [(4, 2)], "3": [(2, 2)], "4": [(1, 3), (2, 5)]}
    for label, places in (labels | {"5": [(2, 4), (4, 4), (5, 2), (5, 4)]}).items():
        anyone.press(label)
        anyone.tap(*places)
    anyone.sees("Solved!")
