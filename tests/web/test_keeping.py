"""Work outlasts a reload, and a server that stalls or is restarted."""

import gzip
import re
import signal

import psutil
import pytest
from burrtools_samples import TRAY
from playwright.sync_api import expect

ENDLESS = "hexominoes-15x15"  # to count


def counting(user):
    """The address of the job."""
    with user.page.expect_request(re.compile("/api/jobs/.")) as watching:
        user.press("Answers", "Count")
    user.sees("Counting…")
    return watching.value.url


def test_a_drawing_that_is_no_puzzle_yet_and_its_history(user):
    user.draw("Packing")
    user.press("+ Add a piece", "Target")
    user.tap((1, 1))
    user.sees("Not a puzzle yet")
    user.reload()
    user.sees("Target: 11 cells")
    user.press("Undo")
    user.sees("Target: 12 cells")


@pytest.mark.over_http
def test_a_count_outlasts_looking_around_a_stall_and_a_reload(loner, server):
    user = loner
    user.page.clock.install()
    user.visit(ENDLESS)
    expect(user.page.locator(".tray button").first).to_be_enabled()
    job = counting(user)
    user.press("Build")
    user.page.locator(".tray button").nth(3).click()
    user.page.evaluate("window.isSamePage = true")

    server.process.send_signal(signal.SIGSTOP)
    try:
        user.page.clock.fast_forward(60_000)
        user.enter("Title", "Edited meanwhile")
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert user.page.evaluate("window.isSamePage")

    user.press("Answers")
    user.reload()
    user.page.wait_for_event("requestfinished", lambda request: request.url == job)
    user.sees("Counting…")
    user.press("Cancel")
    user.sees("Cancelled")
    process = psutil.Process(server.process.pid)
    assert any(process.cpu_percent(0.2) < 30 for _ in range(50))


def lose_when_cancelled(route):
    """As a server does that has been restarted in the meantime."""
    if route.request.method == "DELETE":
        route.fulfill(response=route.fetch(), status=404)
    else:
        route.continue_()


@pytest.mark.over_http
def test_a_design_outlasts_a_reload_a_restart_and_a_cancel(user, server):
    if user.is_in_firefox:
        pytest.skip("Playwright cannot read the body of a request in Firefox")

    def is_design(request):
        return '"question":"design"' in (request.post_data or "")

    def shown_level():
        return int(user.page.locator(".headline strong").inner_text().split()[1].split(".")[0])

    user.press("Design an interlocking puzzle", "To a level")
    user.enter("Level, at least", 999)
    user.enter("Spread, %", 40)
    user.press("Design")
    user.sees("Looking for a harder one")
    server.stop()
    try:
        user.sees("The server is not answering")
        level = shown_level()
        user.stored()
        user.page.goto("about:blank")
    finally:
        server.start()
    with user.page.expect_request(is_design) as asking:
        user.page.go_back()
    request = asking.value.post_data_json
    assert (request["spread"], f"level {level}," in request["start"]) == (0.4, True)
    user.sees("begun again")

    user.page.route("**/api/jobs/*", lose_when_cancelled)
    try:
        user.press("Cancel")
        user.sees("The seed is")
    finally:
        user.page.unroute_all(behavior="ignoreErrors")
    assert shown_level() >= level

    user.press("Design another")
    user.sees("Looking for a harder one")
    user.press("Cancel")
    user.sees("this is the best so far")
    user.press("Open this design")
    user.sees("Fit the pieces")
    assert user.page.title().startswith("4 pieces in 5x5x5, level ")


def test_only_an_edit_makes_an_answer_stale(user):
    user.visit("lits-example")
    user.press("Answers", "Count")
    user.sees("1 solution")
    user.press("Play")
    user.tap((1, 1))
    user.press("Build")
    user.drag((1, 1), (1, 6))
    user.press("Answers")
    expect(user.page.locator(".outcome")).to_have_count(0)
    user.press("Undo")
    user.reload()
    user.sees("1 solution")


def test_a_file_with_several_problems(user):
    user.upload("tray.xmpuzzle", gzip.compress(TRAY.encode()))
    user.choose("Problem", "1")
    user.press("Build")
    user.tap((1, 4))
    user.reload()
    user.sees("Pieces: 2 cells · Target: 2 to 3 cells")
    user.choose("Problem", "0")
    user.sees("Pieces: 1 to 4 cells · Target: 2 to 4 cells")


def test_a_file_of_several_megabytes(user):
    items = [f"{number}{'x' * 200}" for number in range(100)]
    text = "\n".join([" ".join(items), *items * 300])
    assert len(text) > 6_000_000  # more than localStorage holds
    user.upload("large.dlx", text.encode())
    user.reload()
    user.sees("too many to edit here")
    user.press("Solve it for me")
    user.sees("Solution 1")


def test_what_the_released_page_stored_opens(user):
    for text, sign in ("hooks-11", "Fill the grid"), ("no puzzle\nyet", "edited as text"):
        user.page.evaluate("text => sessionStorage['snugfit-text'] = text", text)
        user.load()
        user.sees(sign)
    expect(user.field("The puzzle as text")).to_have_value("no puzzle\nyet")


def test_an_address_never_opens_a_path(user, tmp_path):
    (tmp_path / "board.txt").write_text("SIZE 5")
    user.load(f"?puzzle={tmp_path / 'board.txt'}")
    user.sees("no format that snugfit reads")
