"""The page loses no work without a word, and holds still under the pointer."""

import json
import re

import pytest
from playwright.sync_api import expect

import snugfit


def has_title(user, title):
    expect(user.field("Title")).to_have_value(title)


def saved_work(user):
    user.press("All puzzles")
    return user.download(lambda: user.press("Save all to a file"))[1]


def load_work(user, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    user.page.get_by_label("Load saved work").set_input_files(file)


def test_earlier_designs_are_kept(user):
    user.press("Design an interlocking puzzle", "To a level")
    user.enter("Level, at least", 1)
    user.press("Design")
    user.sees("Open this design")
    user.press("Design another")
    user.sees("Open this design")
    user.press("Back to the target")
    user.reload()
    earlier = user.page.get_by_role("group", name="Earlier designs").get_by_role("button")
    expect(earlier).to_have_count(2)
    earlier.first.click()
    user.sees("Fit the pieces")


def test_marks_that_edits_clear_are_one_press_away(finger):
    finger.visit("2 L4 in 4x2")
    finger.press("Hint", "Take the hint", "Build")
    finger.tap((1, 1), (2, 4))
    expect(finger.button("Undo my edits")).to_be_in_viewport(ratio=1)
    finger.press("Undo my edits", "Play")
    expect(finger.button("Piece L4")).to_be_enabled()


def test_undo_returns_to_a_wrong_peg_and_a_repeat_is_pointed_out(user):
    user.draw("IcoSoku")
    user.press("1", "7", "Undo")
    user.sees("at the upper ring 1?")
    user.press("5", "1")
    user.sees("already put peg 1 at the top")
    user.sees_in("top", "peg 1")
    user.press("Move it here")
    user.sees_in("upper ring 2", "peg 1")
    user.sees_in("upper ring 1", "peg 5")


def test_a_title_outlasts_painting_and_giving_pieces(user):
    user.upload("a.toml", b'title = "Gift"\ntarget = "4x2"\npieces = "2 L4"')
    user.press("Hint", "Take the hint", "Build", "Piece L4 \u00d72")
    user.field("Paint").fill("#123456")
    user.enter("Name", "ell")
    user.press("Play", "Make my pieces part of the puzzle")
    expect(user.button("Piece ell")).to_be_enabled()
    has_title(user, "Gift")


def test_a_name_that_is_taken_does_not_mix_up_the_pieces_that_are_down(user):
    user.visit("L4, I2 in 3x2")
    user.press("Hint", "Take the hint", "Hint", "Take the hint", "Build", "Piece L4")
    user.enter("Name", "I2")
    user.sees("Another piece is named “I2”, so this one is still “L4”.")
    user.enter("Name", "ell")
    user.enter("Name", "I2")
    user.field("Paint").fill("#123456")
    expect(user.field("Name")).to_have_value("ell")
    user.press("Play")
    user.sees("Solved!")


def test_a_burr_has_its_files_name_and_its_pieces_names(user, tmp_path):
    burr = snugfit.loads(
        'title = "Problem"\ntarget = "4x2"\n[pieces.Cage]\nshape = "L4"\ncount = 2'
    )
    burr.save(tmp_path / "mine.xmpuzzle")
    user.upload("mine.xmpuzzle", (tmp_path / "mine.xmpuzzle").read_bytes())
    has_title(user, "mine.xmpuzzle")
    user.press("Solve it for me")
    user.sees("A B = Cage")


def test_the_date_keeps_the_title_and_agrees_with_the_board(user):
    user.visit("calendar:02-29")
    expect(user.field("Date")).to_have_value(re.compile("-02-29"))
    user.enter("Title", "Mine")
    user.enter("Date", "2027-02-10")
    expect(user.page.locator('.named [aria-label$="10, blocked"]')).to_have_count(1)
    has_title(user, "Mine")
    user.field("Date").blur()
    user.field("Date").press_sequentially("0229")
    day = 10 if user.is_in_firefox else 2  # Chromium takes 02/02 for a date, on the way to 02/29.
    blocked = user.page.locator(f'.named [aria-label$=": {day}, blocked"]')
    expect(blocked).to_have_count(1)
    user.sees("That is no date")
    user.field("Date").blur()
    expect(user.field("Date")).to_have_value(f"2027-02-{day:02}")
    expect(blocked).to_have_count(1)


def test_a_short_date_is_shown_and_a_blank_title_is_none(user):
    user.visit("calendar:3-4")
    expect(user.field("Date")).to_have_value(re.compile("-03-04"))
    user.enter("Title", " ")
    user.press("All puzzles")
    user.sees("Untitled Packing")


@pytest.mark.over_http
def test_a_date_is_typed_faster_than_the_board_answers(loner):
    def type_ahead(keys, date):
        with loner.page.expect_request(lambda each: (each.post_data or "").endswith(date)):
            loner.page.keyboard.type(keys)

    def answer(date):
        while not (routes := [each for each in held if each.request.post_data.endswith(date)]):
            loner.stored()  # which lets the browser's news in
        with loner.page.expect_event("requestfinished", lambda each: each == routes[0].request):
            routes[0].continue_()

    if loner.is_in_firefox:
        pytest.skip("it takes no date from half a day")
    held = []
    loner.visit("calendar:2027-02-10")
    loner.page.route("**/api/read", lambda route: held.append(route))
    loner.field("Date").focus()
    type_ahead("0229", "02-02")
    answer("02-02")
    has_title(loner, re.compile(": 2 February"))
    loner.sees("That is no date")
    type_ahead("2028", "2028-02-29")
    answer("2028-02-29")
    loner.field("Date").blur()
    expect(loner.field("Date")).to_have_value("2028-02-29")

    loner.field("Date").focus()
    type_ahead("0315", "03-15")
    answer("03-15")
    has_title(loner, re.compile("15 March"))
    answer("03-01")
    loner.press("Undo")
    has_title(loner, re.compile("29 February"))


def test_tiles_are_put_on_turned_and_blamed(anyone):
    face = "pegs 1 10 3"
    anyone.visit("numbers1")
    anyone.press("Tile 0 0 3")
    anyone.tap(face)
    anyone.sees_in(face, "dots 0 0 3")
    expect(anyone.button("Tile 0 0 3")).to_be_disabled()
    anyone.tap(face)
    anyone.sees_in(face, "dots 3 0 0")
    anyone.press("Show my mistake")
    anyone.sees("Peg 1 already has 3 dots")
    anyone.sees_rings((1, 1))
    anyone.press("↻ Turn", "Can it still be finished?")
    anyone.sees("Yes, it can")
    anyone.press("Take it off")
    anyone.sees_in(face, "empty")


def test_hints_finish_a_ball_that_has_given_tiles(user):
    ball = snugfit.load("numbers1")
    given = [tile.to_json() for tile in ball.solve().tiles[:18]]
    user.upload("ball.toml", str(snugfit.IcoSoku(ball.pegs, placed=given)).encode())
    user.press(*["Hint", "Take the hint"] * 2)
    user.sees("Solved!")


def test_finishing_a_dead_end_shows_what_to_lift(user):
    user.visit("2 I3 in 6x1")
    user.place("I3 \u00d72", (1, 3))
    user.press("Finish it for me")
    user.sees_rings((1, 2), (1, 3), (1, 4))
    user.press("Take back what is ringed")
    expect(user.button("Piece I3 \u00d72")).to_be_enabled()


@pytest.mark.parametrize("who", ["user", "finger"])
def test_a_pieces_grid_holds_still_until_more_room_is_asked_for(who, request):
    user = request.getfixturevalue(who)
    user.draw("Packing")
    user.press("+ Add a piece")
    user.sees("has no cells yet")
    corner = user.cell((0, 0)).evaluate(_PLACE_ON_PAGE)
    user.tap((0, 0), (5, 5))
    user.sees("Pieces: 2 cells")
    assert user.cell((0, 0)).evaluate(_PLACE_ON_PAGE) == pytest.approx(corner, abs=1)
    user.press("More room")
    expect(user.cell((6, 6))).to_have_count(1)


def test_a_double_click_deletes_one_piece(user):
    if user.is_in_firefox:
        pytest.skip("Playwright's double click reaches Firefox as two single ones")
    user.visit("I2, L3, I1 in 3x2")
    user.press("Build", "Piece I2")
    user.button("Delete").dblclick()
    user.sees("Pieces: 4 cells")


def test_the_hooks_keypad_fits_the_grid_and_an_error_names_its_cell(user):
    user.draw("Hooks")
    user.tap((2, 3))
    expect(user.button("6")).to_be_disabled()
    user.press("5", "Size: less")
    user.sees("the 5 at r2c3 cannot be a clue")


def test_a_digit_goes_on_the_clue_that_is_shown(user):
    user.draw("Hooks")
    user.tap("left of row 1")
    user.choose("Kind of clue", "SUM")
    user.press("1", "5", "Undo", "4")
    user.sees_in("left of row 1", "14")
    user.visit()
    user.draw("Battleships")
    user.enter("Width", 12)
    user.tap("row 8")
    user.press("1", "0", "Undo", "2")
    user.sees_in("row 8", "12")
    user.press("Height: less")
    expect(user.button("2")).to_be_disabled()


def test_typed_text_outlasts_a_look_at_another_tab(user):
    user.visit("2 L3 in 3x2")
    user.press("Share", "Edit as text")
    user.field("The puzzle as text").fill("nonsense")
    user.press("Close", "Share", "Edit as text")
    expect(user.field("The puzzle as text")).to_have_value("2 L3 in 3x2")
    user.field("The puzzle as text").fill("3 I2 in 3x2")
    user.press("Build", "Play", "Use this text")
    has_title(user, "3 I2 in 3x2")


def test_unchanged_text_changes_nothing(user):
    user.visit("calendar:2027-02-10")
    user.press("Hint", "Take the hint", "Share", "Edit as text", "Use this text")
    expect(user.field("The puzzle as text")).to_have_count(0)
    expect(user.field("Date")).to_have_value("2027-02-10")
    expect(user.page.locator(".tray button:disabled")).to_have_count(1)


def test_a_link_brings_its_toy_and_its_position_if_that_fits(user):
    piece = {"name": "L3", "keys": ["0,0,0", "1,0,0", "0,1,0"]}
    user.visit("2 L3 in 3x2&work=" + json.dumps({"pieces": [piece]}))
    user.sees_in((1, 1), "L3")
    user.visit("soma&work=[")
    user.sees("the puzzle is shown bare")
    user.visit("2 L3 in 3x2&toy=genius-square")
    expect(user.button("Blockers")).to_be_visible()
    user.load("?puzzle=nonsense&work={}")
    expect(user.page.locator(".start .error")).to_contain_text("The text")


def test_a_pasted_link_brings_the_marks_as_they_stand(user):
    user.upload("marked.txt", b"pzprv3\nlits\n1\n4\n1\n0 0 0 0\n# . . .\n")
    user.sees_in((1, 1), "shaded")
    user.press("Start again", "Share", "Copy a link to this puzzle")
    link = user.clipboard()
    user.visit()
    user.field("Paste a puzzle").fill(link.replace("127.0.0.1", "localhost"))
    user.press("Open")
    user.sees_in((1, 1), "region 1")


def test_what_cannot_be_opened_as_a_puzzle_says_why(user):
    user.draw("Packing")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": saved_work(user)}
    user.page.get_by_label("Choose a file").set_input_files(file)
    user.sees("work.json: this is saved work")
    user.load("#open=deleted")
    user.sees("That puzzle is not kept in this browser")


@pytest.mark.parametrize(("line", "kind"), [("LITS REGIONS", "lits"), ("|", "cover")])
def test_the_advice_on_ambiguous_text_can_be_followed(user, line, kind):
    user.field("Paste a puzzle").fill("a b\n" * 4)
    user.press("Open")
    user.sees(f"the line {line} above")
    user.field("Paste a puzzle").fill(f"{line}\n" + "a b\n" * 4)
    user.press("Open")
    user.page.wait_for_selector(".editor")
    assert [each["kind"] for each in user.stored()] == [kind]


def test_a_toy_that_was_only_solved_reopens_to_be_played(user):
    user.visit("2 L4 in 4x2")
    user.press("Solve it for me")
    user.sees("Solution 1")
    user.visit()
    user.visit("2 L4 in 4x2")
    user.sees("Fit the pieces")
    assert len(user.stored()) == 1


def test_a_phone_shows_a_pyramids_pieces_and_all_of_a_hint(finger):
    finger.visit("kanoodle-pyramid")
    expect(finger.button("Piece A")).to_be_in_viewport(ratio=1)
    white = finger.button("Piece F").locator(".cells")
    expect(white).to_have_css("stroke", "rgb(28, 37, 48)")
    finger.visit("hooks-11")
    finger.press("Hint")
    button = finger.button("Take the hint").bounding_box()
    words = finger.page.locator(".dock .outcome").bounding_box()
    assert words["y"] + words["height"] <= button["y"]


def test_one_long_move_does_not_shrink_the_others(user):
    far, near = user.page.evaluate(_ROOMS_OF_TWO_MOVES)
    assert far > 10 * near


def test_all_work_goes_into_a_file_and_comes_back_beside_what_is_here(user):
    user.draw("Packing")
    user.press("+ Add a piece")
    user.visit("lits-example")
    user.tap((1, 1))
    content = saved_work(user)
    load_work(user, content)
    user.sees("Added 0 puzzles. 2 already here.")
    user.page.locator(".shelf button", has_text="LITS").first.click()
    user.enter("Title", "Changed since")
    user.press("All puzzles")
    load_work(user, content)
    user.sees("Added 1 puzzle. 1 already here.")
    assert "Changed since" in [each["title"] for each in user.stored()]
    user.forget()
    load_work(user, content)
    user.sees("Added 2 puzzles.")
    user.page.locator(".shelf button", has_text="LITS").click()
    user.sees_in((1, 1), "shaded")


def test_saved_work_comes_back_in_its_order(user):
    titles = [f"{n} I2 in {n}x2" for n in (4, 2, 6, 3, 7, 5)]
    for title in titles:
        user.visit(title)
        has_title(user, title)
    content = saved_work(user)
    shelf = user.page.locator(".shelf strong")
    expect(shelf).to_have_text(titles[::-1])
    user.forget()
    load_work(user, content)
    user.sees("Added 6 puzzles.")
    expect(shelf).to_have_text(titles[::-1])
    documents = user.page.evaluate_handle(_DOCUMENTS)  # They are written one after another.
    user.page.wait_for_function("documents => documents.isAllSaved", arg=documents)
    user.reload()
    expect(shelf).to_have_text(titles[::-1])


def test_a_file_of_work_is_not_trusted(user):
    user.draw("Packing")
    values = json.loads(saved_work(user))
    (puzzle,) = values["puzzles"]
    (problem,) = puzzle["problems"]
    markup = "<img id=injected src=x>"
    damage = [{"kind": "other"}, {"sketch": problem["sketch"] | {"size": [9999] * 3}}, {"work": 3}]
    changed = [puzzle | {"problems": [problem | each]} for each in [{"title": markup}, *damage]]
    load_work(user, json.dumps(values | {"puzzles": [*changed, None]}).encode())
    user.sees("Added 1 puzzle. 4 could not be read")
    user.sees(markup)
    assert user.page.locator("#injected").count() == 0
    load_work(user, b"null")
    user.sees("That is not a file from")


def test_work_asks_for_lasting_storage_and_outlasts_dropped_connections(loner):
    loner.page.add_init_script(_AS_SAFARI)
    loner.load("?puzzle=lits-example")
    loner.page.evaluate("connections.forEach((each) => each.close())")
    loner.enter("Title", "Kept")
    loner.page.wait_for_function("() => window.hasAskedToPersist")
    assert [each["title"] for each in loner.stored()] == ["Kept"]


def test_the_page_works_where_site_data_is_blocked(loner):
    loner.page.add_init_script(_BLOCKING)
    loner.load("?puzzle=2 L4 in 4x2")
    loner.sees("This browser is not keeping your work")
    loner.press(*["Hint", "Take the hint"] * 2)
    loner.sees("Solved!")
    assert len(json.loads(saved_work(loner))["puzzles"]) == 1


_DOCUMENTS = """async () =>
  (await import(new URL("static/scripts/main.js", location))).default.documents"""

_PLACE_ON_PAGE = """cell => {
  const { x, y } = cell.getBoundingClientRect();
  return [x + scrollX, y + scrollY];
}"""

_ROOMS_OF_TWO_MOVES = """async () => {
  const { Model } = await import(new URL("static/scripts/solid/model.js", location));
  const centre = [0, 0, 0];
  const ball = { name: "", colour: "red", centre, faces: [], balls: [centre], radius: 1 };
  const slide = (from, to) => ({ before: { 0: [from, 0, 0] }, after: { 0: [to, 0, 0] } });
  const parts = [{ ...ball, marks: [] }];
  const model = new Model({ parts, frame: [], steps: [slide(90, 1), slide(1, 0)] });
  return [0.5, 1.5].map((time) => model.arrange({ time, apart: 0, picked: null }).radius);
}"""

_AS_SAFARI = """
  window.connections = [];
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...given) {
    const request = open.apply(this, given);
    request.addEventListener("success", () => connections.push(request.result));
    return request;
  };
  if (isSecureContext)
    StorageManager.prototype.persist = async () => (window.hasAskedToPersist = true);
"""

_BLOCKING = """
  const refuse = () => { throw new DOMException("Access is denied", "SecurityError"); };
  for (const name of ["indexedDB", "sessionStorage"])
    Object.defineProperty(window, name, { get: refuse });
  if (isSecureContext)
    LockManager.prototype.request = LockManager.prototype.query = async () => refuse();
  delete Crypto.prototype.randomUUID;
"""
