"""Two tabs share the browser's storage, and neither loses work to the other."""

import json
from pathlib import Path

import pytest
from browsing import Mouse
from playwright.sync_api import expect

COPIED, BEHIND = "saved as a copy", "Reload to see that"
# Both stores, as the page of commit b563fec wrote them.
RELEASED = Path(__file__).with_name("released_storage.json")


@pytest.fixture
def other(user):
    page = user.page.context.new_page()
    yield Mouse(page, user.address)
    page.close()


def join(other, user):
    user.stored()
    other.page.goto(user.page.url)
    other.page.wait_for_selector(".editor")


def titles(user):
    return sorted(each["title"] for each in user.stored())


def has_title(user, title):
    expect(user.field("Title")).to_have_value(title)


def rename(user, title):
    user.enter("Title", title)
    user.stored()


def drawing(user):
    user.draw("LITS")
    rename(user, "First")


def is_count(response):
    return response.request.method == "POST" and '"count"' in response.request.post_data


def test_tabs_on_different_puzzles_each_reload_their_own(user, other):
    drawing(user)
    other.load("?puzzle=hooks-11")
    rename(other, "Second")
    for tab, title in (user, "First"), (other, "Second"):
        tab.reload()
        has_title(tab, title)


def test_a_stale_tabs_edit_is_saved_as_a_copy(user, other):
    user.visit("lits-example")
    other.load("?puzzle=lits-example")
    rename(user, "Mine")
    rename(other, "Theirs")
    assert titles(user) == ["Mine", "Theirs"]
    other.sees(COPIED)
    rename(user, "Mine again")
    rename(other, "Theirs again")
    for tab, title in (user, "Mine again"), (other, "Theirs again"):
        tab.reload()
        has_title(tab, title)
    other.press("Undo")
    has_title(other, "Theirs")
    user.press("All puzzles")
    expect(user.page.locator(".shelf li")).to_have_count(2)
    expect(user.page.locator(".shelf li", has_text="Theirs")).to_contain_text("Copy")


def test_work_that_a_duplicate_tab_undoes_and_replaces_is_kept(user, other):
    drawing(user)
    join(other, user)
    other.press("Undo")
    rename(other, "Theirs")
    user.sees(COPIED)
    user.press("Dismiss the news")
    expect(user.page.locator(".news")).to_have_count(0)
    assert titles(user) == ["First", "Theirs"]
    for tab, title in (user, "First"), (other, "Theirs"):
        tab.reload()
        has_title(tab, title)


def test_edits_at_the_same_moment_are_both_kept(user, other):
    drawing(user)
    join(other, user)
    # Neither tab can save, nor hear of the other, until both have edited.
    user.page.evaluate(_HOLD_STORAGE)
    user.enter("Title", "Mine")
    other.enter("Title", "Theirs")
    assert other.page.evaluate(_WARNS_OF_CLOSING)
    user.page.evaluate("window.isReleased = true")
    for tab in user, other:
        tab.page.wait_for_function(f"() => !{_WARNS_OF_CLOSING}")
    # Which of the two saves first is up to the browser.
    assert sum(COPIED in tab.page.inner_text("body") for tab in (user, other)) == 1
    assert titles(user) == ["Mine", "Theirs"]


def test_becoming_a_copy_keeps_the_piece_in_hand(user, other):
    user.draw("Packing")
    user.press("+ Add a piece")
    user.tap((1, 1))
    join(other, user)
    rename(other, "Theirs")
    user.sees(COPIED)
    user.tap((1, 2))
    user.sees("Pieces: 2 cells · Target: 12 cells")


def test_a_tab_that_looks_or_closes_changes_nothing(user, other):
    drawing(user)
    join(other, user)
    other.press("Play")
    other.stored()
    rename(user, "Second")
    other.sees(BEHIND)
    other.press("Answers", "Build")
    other.stored()
    other.page.close()
    assert titles(user) == ["Second"]
    user.reload()
    has_title(user, "Second")


def test_an_answer_outlasts_another_tabs_looking(user, other):
    user.visit("lits-example")
    join(other, user)
    user.press("Answers", "Count")
    user.sees("1 solution")
    other.press("Build")
    other.stored()
    user.reload()
    user.sees("1 solution")


def test_opening_a_puzzle_again_brings_the_other_tabs_edits(user, other):
    drawing(user)
    join(other, user)
    user.press("All puzzles")
    rename(other, "Second")
    other.press("All puzzles")
    user.page.locator(".shelf button", has_text="Second").click()
    has_title(user, "Second")
    rename(user, "Third")
    assert titles(user) == ["Third"]


def test_a_puzzle_cannot_be_deleted_while_another_tab_has_it_open(user, other):
    other.load()
    drawing(user)
    other.press("Delete First", "Really delete")
    other.sees("open in another tab")
    assert titles(user) == ["First"]
    user.press("All puzzles")
    user.sees("Your puzzles")
    other.press("Really delete")
    expect(user.page.locator(".shelf")).to_have_count(0)
    user.page.go_back()
    assert titles(user) == []
    expect(user.page.locator(".start")).to_be_visible()


@pytest.mark.over_http
def test_a_search_stops_only_when_no_tab_wants_it(user, other, server):
    if user.is_in_firefox:
        pytest.skip("Playwright cannot read the body of a request in Firefox")
    user.visit("hexominoes-15x15")
    with user.page.expect_response(is_count) as begun:
        user.press("Answers", "Count")
    job = begun.value.json()
    user.page.wait_for_event("requestfinished", lambda request: job["id"] in request.url)
    join(other, user)
    other.press("Cancel")
    other.sees("Cancelled")
    assert server.watch(job)["state"] == "running"
    user.sees(COPIED)
    user.reload()
    user.press("Cancel")
    expect(user.page.locator(".outcome")).to_be_visible()
    assert server.watch(job)["state"] == "done"


def test_the_released_pages_work_opens_whole_and_is_shared_safely(user, other):
    records = json.loads(RELEASED.read_text("utf-8"))
    user.page.evaluate(_PUT, records)
    user.visit()
    user.page.locator(".shelf button", has_text="Old drawing").click()
    user.sees("Target: 11 cells")
    user.press("Undo", "Undo")
    user.sees("Target: 12 cells")
    user.press("Redo", "Redo", "All puzzles")
    user.page.locator(".shelf button", has_text="Old game").click()
    user.sees("1 solution")
    user.press("Play")
    user.sees_in((1, 1), "shaded")
    join(other, user)
    rename(user, "Mine")
    rename(other, "Theirs")
    assert titles(user) == ["Mine", "Old drawing", "Theirs"]


@pytest.mark.parametrize("opening", [{}, {"top": None}])
def test_the_released_pages_settings_and_assemblies_open(user, opening):
    records = json.loads(RELEASED.read_text("utf-8"))
    (problem,) = records["documents"][0]["problems"]
    problem["brief"] = {"into": 7}
    problem["options"] = {"assemble": True, "turns": False}
    about = problem["history"][-1]
    about["sketch"] |= {"size": [4, 3, 2], "opening": opening}
    request = {"question": "count", "options": {"assemble": True}}
    result = {"status": "complete", "lines": ["3 can be assembled"], "warnings": []}
    problem["tasks"]["count"] = {"about": about, "request": request, "result": result}
    user.page.evaluate(_PUT, records)
    user.visit()
    user.page.locator(".shelf button", has_text="Old drawing").click()
    expect(user.field("Pieces")).to_have_value("7")
    user.press("Answers")
    user.sees("3 can be assembled")


_WITH_DATABASE = """(given) => new Promise((resolve) => {
  indexedDB.open("snugfit").onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction(["documents", "summaries"], "readwrite");
    database.close();
    BODY
  };
})"""

_PUT = _WITH_DATABASE.replace(
    "BODY",
    """for (const [name, records] of Object.entries(given))
      records.forEach((record) => transaction.objectStore(name).put(record));
    transaction.oncomplete = () => resolve();""",
)

_HOLD_STORAGE = _WITH_DATABASE.replace(
    "BODY",
    """window.isReleased = false;
    const hold = () => {
      resolve();
      if (!window.isReleased) transaction.objectStore("summaries").count().onsuccess = hold;
    };
    hold();""",
)

_WARNS_OF_CLOSING = '!dispatchEvent(new Event("beforeunload", { cancelable: true }))'


def test_the_browser_asks_before_typed_text_is_lost(user):
    user.visit("2 L3 in 3x2")
    user.press("Share", "Edit as text")
    user.page.wait_for_function(f"() => !{_WARNS_OF_CLOSING}")
    user.field("The puzzle as text").fill("3 I2 in 3x2")
    expect(user.page.locator(".unsaved")).to_have_count(1)
    assert user.page.evaluate(_WARNS_OF_CLOSING)
    user.press("Use this text")
    user.page.wait_for_function(f"() => !{_WARNS_OF_CLOSING}")
