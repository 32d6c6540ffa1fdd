"""What is needed is within reach: of a thumb on a phone, and of the keys."""

import pytest
from playwright.sync_api import expect


def stops(user, count):
    """Where Tab leads."""
    names = []
    for _ in range(count):
        user.page.keyboard.press("Tab")
        focused = user.page.locator(":focus")
        names.append(focused.get_attribute("aria-label") or focused.inner_text())
    return names


def test_tab_follows_the_page_and_passes_the_tray_in_one_step(typist):
    typist.enter("Search the gallery", "kanoodle")
    expect(typist.page.locator(".gallery button").first).to_be_focused()
    typist.page.keyboard.press("Enter")
    expect(typist.page.get_by_role("application")).to_be_focused()
    expect(typist.button("Piece A")).to_be_enabled()
    assert stops(typist, 3) == ["Piece A", "Hint", "Can it still be finished?"]


def test_the_focus_is_never_lost(typist):
    typist.visit("lits-example")
    typist.press("Hint", "Take the hint")
    expect(typist.button("Hint")).to_be_focused()
    typist.press("Answers", "Explain and grade", "Go through the steps")
    expect(typist.button("Next step \u203a")).to_be_focused()


def test_an_arrow_opens_a_list_and_chooses_nothing(typist):
    typist.draw("Packing")
    typist.field("Grid").press("ArrowDown")
    typist.page.keyboard.press("Escape")
    assert typist.field("Grid").input_value() == "square"
    typist.press("+ Add a piece")
    expect(typist.page.get_by_role("application", name="Piece")).to_be_focused()


@pytest.mark.parametrize(
    ("kind", "chosen"), [("Hooks", "Now: above column 2"), ("IcoSoku", "at the lower ring 1")]
)
def test_the_chosen_place_follows_the_arrows(typist, kind, chosen):
    typist.draw(kind)
    typist.page.keyboard.press("ArrowRight" if kind == "Hooks" else "ArrowDown")
    typist.sees(chosen)


def test_a_phone_shows_a_hint_with_its_cells(finger):
    finger.visit("calendar:2026-03-14")
    expect(finger.field("Date")).to_be_in_viewport(ratio=1)
    finger.page.evaluate("scrollTo(0, 9999)")
    finger.press("Hint")
    expect(finger.button("Take the hint")).to_be_in_viewport(ratio=1)
    expect(finger.page.locator(".board")).to_be_in_viewport(ratio=0.99)
    finger.press("Close")
    finger.sees_rings()


def test_nothing_on_a_phone_hides_that_it_is_solved(finger):
    finger.visit("2 L4 in 4x2")
    finger.press(*["Hint", "Take the hint"] * 2)
    finger.sees("Solved!")
    assert finger.page.evaluate("""() => {
      const banner = document.querySelector(".solved strong");
      const dock = document.querySelector(".dock");
      scrollBy(0, dock.getBoundingClientRect().top - banner.getBoundingClientRect().top + 10);
      banner.style.pointerEvents = "auto";
      const { x, y, width, height } = banner.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === banner;
    }""")


def test_a_phone_shows_a_step_with_its_buttons(finger):
    finger.visit("lits-example")
    finger.press("Answers", "Explain and grade", "Go through the steps", "Next step \u203a")
    finger.sees("Step 2 of")
    for part in ".board", ".step":
        expect(finger.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_what_a_search_finds(finger):
    finger.field("Search the gallery").fill("soma")
    expect(finger.page.locator(".gallery button").first).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_the_design_form_and_cells_for_a_finger(finger):
    finger.press("Design an interlocking puzzle")
    finger.sees("Not a puzzle yet")  # which comes late, and pushes the form down
    expect(finger.button("Design")).to_be_in_viewport(ratio=0.99)
    finger.press("+ Add a piece")
    finger.tap((1, 1, 1), (1, 1, 2))
    assert finger.cell((1, 1, 3)).bounding_box()["width"] >= 24


def test_a_piece_follows_the_pointer_to_the_board(user):
    user.visit("2 L4 in 4x2")
    (x, y), _ = user.piece_and_place("L4 \u00d72", (1, 1))
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    user.page.mouse.move(x + 90, y - 40)
    assert user.middle(user.page.locator(".carried")) == pytest.approx((x + 90, y - 40), abs=2)
    user.page.mouse.up()


def test_another_puzzle_begins_with_the_usual_tool(user):
    user.draw("LITS")
    user.press("Hole", "All puzzles")
    user.draw("LITS")
    expect(user.button("New region")).to_have_attribute("aria-pressed", "true")
