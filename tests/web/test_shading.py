"""Playing and setting the genres in which cells are shaded."""

import pytest
from playwright.sync_api import expect


def test_a_battleships_is_drawn_checked_and_played(anyone):
    user = anyone
    user.draw("Battleships")
    user.enter("Width", 3)
    user.enter("Height", 3)
    user.enter("Pieces", "2 1")
    ships = user.page.locator(".bank li")
    expect(ships).to_have_count(2)  # the controls below move as they are drawn
    user.press("the left end of a ship")
    user.tap((1, 1))
    assert ships.count() == 2  # even while the new clue is being described
    user.tap("column 3")
    user.press("1", "Is it unique?")
    user.sees("Unique")
    user.press("Play")
    user.tap((1, 1), (1, 2))
    user.sees_in((1, 1), "the left end of a ship")
    user.tap((3, 3))
    user.sees("Solved")


@pytest.mark.parametrize("kind", ["battleship", "statuepark", "norinori"])
def test_an_example_is_hinted_and_solved(user, kind):
    user.visit(f"{kind}-example")
    user.press("Hint")
    user.sees("shaded.")
    user.press("Solve it for me")
    expect(user.page.locator(".stage .cells.shaded")).to_have_count(1)
    user.press("Is it unique?")
    user.sees("Unique")


def test_a_drawn_region_stays_and_stays_marked_when_a_lits_is_completed(user):
    user.draw("LITS")
    user.drag((1, 1), (1, 4))
    for _ in range(2):
        before = user.field("Title").input_value()
        user.press("Complete it")
        expect(user.field("Title")).not_to_have_value(before)
        (washed,) = user.page.locator(".stage .cells.washed").all()
        assert washed.get_attribute("d").count("Z") == 4
    user.press("Is it unique?")
    user.sees("Unique")


def test_a_statue_park_is_completed_round_its_clues_or_says_why_not(user):
    user.draw("Statue Park")
    user.drag((2, 1), (2, 5))
    user.press("Complete it")
    user.sees("no solution")
    user.tap((2, 3))
    user.press("Complete it")
    expect(user.page.locator(".stage .figure.light").first).to_be_visible()
    assert user.page.locator(".stage .tint").first.get_attribute("d").count("Z") == 4
    user.sees_in((2, 1), "a black circle")
