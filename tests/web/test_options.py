"""A packing's rule for moves, the ticks under Answers, and what belongs to one puzzle alone."""

from contextlib import contextmanager

from browsing import Mouse
from burrtools_samples import TRAY
from playwright.sync_api import expect

import snugfit

SLIDE, TURN = "Only those that slide together", "Pieces may also be turned"


def box(user, label):
    return user.page.get_by_role("checkbox", name=label)


@contextmanager
def holding(user, pattern):
    """Keep matching requests from the back end, so that a test can choose their time."""
    gate = user.page.evaluate_handle(_HOLD, pattern)
    try:
        yield gate
    finally:
        gate.evaluate("gate => gate.remove()")


def release(gate, result=None):
    """Let a request through, or answer it. Returns the request, once it has its result."""
    return gate.evaluate("(gate, result) => gate.release(result)", result)


def asked(user, button):
    """Press a button, and return the request that it sends."""
    with holding(user, '"question":"(?!describe|solved)') as gate:
        user.press(button)
        return release(gate)


def test_the_ticks_start_from_the_rule_that_is_set_under_build(user):
    user.visit("2 L3 in 3x2")
    user.press("Build")
    expect(user.field("Pieces get in")).to_have_value("none")
    user.choose("Pieces get in", "turns")
    user.press("Answers")
    expect(box(user, SLIDE)).to_be_checked()
    expect(box(user, TURN)).to_be_checked()
    request = asked(user, "Count")
    assert (request["options"], request["puzzle"]["sketch"]["moves"]) == ({}, "turns")

    user.tick(SLIDE)
    user.sees("differs from the puzzle's own rule")
    assert asked(user, "Count")["options"] == {"moves": "none"}
    user.press("Build")
    user.choose("Pieces get in", "slides")
    user.press("Answers")
    expect(box(user, SLIDE)).to_be_checked()
    expect(box(user, TURN)).not_to_be_checked()
    user.press("Share")
    _, content = user.download(lambda: user.press("toml"))
    assert snugfit.loads(content).moves == "slides"


def test_a_box_asks_for_slides_and_a_cylinder_for_none(user):
    user.visit("2 L3 in 3x2")
    user.press("Build")
    user.tick("It is the inside of a box")
    expect(user.field("Pieces get in")).to_have_value("slides")
    user.tick("It is the inside of a box")
    user.choose("Pieces get in", "slides")
    user.choose("Edges", "x")
    expect(user.field("Pieces get in")).to_have_count(0)
    user.press("Answers", "Count")
    user.sees("in total")
    expect(box(user, SLIDE)).to_have_count(0)


def test_a_solution_that_ignores_the_rule_can_be_downloaded(user):
    locked = snugfit.load("turning-cube").with_moves("slides")
    user.upload("locked.toml", str(locked).encode())
    user.press("Answers")
    user.tick(SLIDE)
    user.press("Solve")
    name, _ = user.download(lambda: user.choose("Download this solution", "json"))
    assert name.endswith("-solution.json")


def test_the_ticks_combine_with_every_question(user):
    user.visit("any I2 in 4x2")
    user.press("Answers")
    user.tick(SLIDE)
    user.tick("Only symmetric ones")
    sliding, both = {"moves": "slides"}, {"moves": "slides", "symmetric": True}
    for button, options, words in [
        ("A random solution", both, "Random, with seed"),
        ("Count by pieces", both | {"by": "pieces"}, "1 subset of the pieces"),
        ("Estimate", both, "Those that can be assembled"),
        ("Most that fit", sliding, "The most is 4 pieces"),
        ("Smallest rectangle", sliding, "The smallest rectangle is"),
    ]:
        assert asked(user, button)["options"] == options
        user.sees(words)
    user.press("Build", "Play")  # the 3D view has a Play button too
    assert asked(user, "Can it still be finished?")["options"] == sliding
    user.sees("Yes, it can still be finished.")
    assert asked(user, "Hint")["options"] == sliding
    user.sees("Take the hint")


def test_an_estimate_and_a_draw_keep_the_players_pieces(user):
    user.visit("2 L3 in 3x2")
    user.press("Hint", "Take the hint", "Answers", "Estimate")
    user.sees("2 solutions in total")
    user.tick("Keep the pieces that I placed")
    expect(user.page.locator(".outcome")).to_have_count(0)
    user.press("Estimate")
    user.sees("1 solution in total")
    assert asked(user, "A random solution")["keep"]
    user.sees("Random, with seed")


def test_an_exact_cover_has_random_solutions(user):
    user.upload("small.dlx", b"a b\na\nb\na b\n")
    user.press("Answers", "A random solution")
    user.sees("Random, with seed")
    expect(user.page.locator(".solution pre")).to_be_visible()


def test_a_burr_is_solved_so_that_it_goes_together(user, data):
    path = data / "burrtools/PelikanBurr.xmpuzzle"
    user.upload(path.name, path.read_bytes())
    user.press("Solve it for me")
    level = user.page.locator(".headline", has_text="Level")
    expect(level.or_(user.page.get_by_text("These pieces interlock"))).to_be_visible()


def test_a_filling_that_cannot_be_put_together_has_a_warning(user):
    user.upload("locked.toml", str(snugfit.load("turning-cube").with_moves("none")).encode())
    user.press("Solve it for me")
    user.sees("Solution 1")
    user.sees("These pieces interlock")


def test_a_stopped_search_for_the_hardest_shows_the_best_so_far(user, server):
    """When a real search first has a best depends on the machine, so the stop is staged."""
    best = server.ask("solve", "soma", options={"hardest": True})
    best |= {"status": "stopped", "lines": ["Cancelled: this is the hardest so far."]}
    user.visit("soma")
    user.press("Answers")
    user.tick(SLIDE)
    user.tick("The one that takes the most moves")
    with holding(user, '"hardest"') as gate:
        user.press("Solve")
        release(gate, best)
    user.sees("this is the hardest so far")
    expect(user.page.locator(".headline")).to_contain_text("Level")
    expect(user.button("Next \u203a")).to_be_disabled()
    expect(user.button("Try again")).to_be_visible()


def test_no_button_moves_when_the_puzzle_has_been_described(finger):
    """One that did could slip from under a tap."""
    with holding(finger, '"describe"') as gate:
        finger.visit("2 L3 in 3x2")
        finger.press("Answers")
        before = finger.button("Count").bounding_box()
        release(gate)
    finger.press("Play")
    expect(finger.button("Piece L3 \u00d72")).to_be_enabled()
    finger.press("Answers")
    assert finger.button("Count").bounding_box() == before


def test_the_last_solution_is_shown_although_next_was_pressed_before_it_came(user):
    user.visit("2 L3 in 3x2")
    with holding(user, '"number":1') as gate:
        user.press("Solve it for me", "Next \u203a")
        user.sees("That is all")
        release(gate)
    expect(user.page.get_by_role("img", name="Solution")).to_be_visible()


def test_next_pressed_far_past_the_end_stops_at_the_last_solution(user):
    user.visit("3 I2 in 3x2")
    with holding(user, '"number":[1-4]'):
        user.press("Solve it for me", *["Next \u203a"] * 3)
    user.press("Next \u203a")
    user.sees("That is all: 2 solutions")
    expect(user.page.get_by_role("img", name="Solution")).to_be_visible()
    user.press("\u2039 Previous")
    user.sees("Solution 2")


def test_a_late_description_makes_no_copy_of_a_closed_puzzle(user):
    with holding(user, '"describe"') as gate:
        user.draw("LITS")
        user.enter("Title", "First")
        gate.evaluate("gate => gate.held")
        user.stored()
        other = Mouse(user.page.context.new_page(), user.address)
        other.page.goto(user.page.url)
        user.visit()
        other.enter("Title", "Second")
        other.stored()
        other.page.close()
        release(gate)
    assert [each["title"] for each in user.stored()] == ["Second"]


def test_a_challenges_error_stays_with_its_puzzle(user):
    user.visit("3 L3 in 3x2")
    user.press("Answers", "Make a challenge")
    expect(user.page.locator(".outcome.bad")).to_be_visible()
    user.visit("soma")
    user.press("Answers")
    expect(user.button("Make a challenge")).to_be_enabled()
    expect(user.page.locator(".outcome")).to_have_count(0)
    user.page.go_back()
    expect(user.page.locator(".outcome.bad")).to_be_visible()


def test_a_challenge_waits_with_its_puzzle(user):
    user.visit("soma")
    with holding(user, '"generate"') as gate:
        user.press("Answers", "Make a challenge")
        user.visit("2 L3 in 3x2")
        user.press("Answers")
        expect(user.button("Make a challenge")).to_be_enabled()
        release(gate)
    user.press("Count")
    user.sees("2 in total")
    user.page.go_back()
    user.press("Open the challenge")
    user.sees("Fit the pieces")


def test_each_problem_of_a_file_has_its_own_tools(user):
    user.upload("tray.xmpuzzle", TRAY.encode())
    user.press("Build", "Optional")
    user.choose("Problem", "1")
    expect(user.button("Cells")).to_have_attribute("aria-pressed", "true")
    user.choose("Problem", "0")
    expect(user.button("Optional")).to_have_attribute("aria-pressed", "true")


_HOLD = """async (pattern) => {
  const { backend } = (await import(new URL("static/scripts/main.js", location))).default.server;
  const ask = backend.ask.bind(backend);
  const { promise: held, resolve: hold } = Promise.withResolvers();
  backend.ask = (request) => {
    const text = JSON.stringify(request);
    if (!text.match(pattern)) return ask(request);
    return new Promise((answer) => hold({ request: JSON.parse(text), answer }));
  };
  const remove = () => void delete backend.ask;
  const release = async (result) => {
    const { request, answer } = await held;
    remove();
    let reply = result ? { status: 200, body: { result } } : await ask(request);
    while (reply.status === 200 && !reply.body.result) reply = await backend.watch(reply.body.id);
    answer(reply);
    return request;
  };
  return { held: held.then(() => {}), release, remove };
}"""
