"""What only the static site does. Its host has gone by the time that these tests begin."""

import json
import re
import shutil
import struct
from io import BytesIO
from urllib.parse import urlencode

import pytest
import trimesh
from browsing import Mouse, wait_until_kept
from playwright.sync_api import expect
from serving import FileHost

pytestmark = pytest.mark.on_the_site


@pytest.fixture
def newcomer(browser):
    context = browser.new_context()
    context.set_default_timeout(60_000)
    yield lambda host: Mouse(context.new_page(), host.address)
    context.close()


@pytest.fixture
def own_host(host, tmp_path):
    """It serves a copy of the site, which a test may change."""
    own = FileHost(shutil.copytree(host.site, tmp_path / "site"))
    own.start()
    yield own
    own.stop()


def test_it_loads_again_and_answers_with_no_host(user):
    user.visit("pentominoes-6x10")
    user.reload()
    user.press("Answers", "Count")
    user.sees("9,356 in total")


def test_a_count_shows_progress_outlasts_a_reload_and_can_be_cancelled(user):
    user.visit("hexominoes-15x15")
    user.press("Answers", "Count")
    user.sees(re.compile(" s so far| left"))  # whichever a machine of this speed can tell
    user.reload()
    user.sees("begun again")
    user.press("Cancel")
    user.sees("Cancelled")
    user.visit("soma")
    user.press("Answers", "Count")
    user.sees("11,520 in total")


def test_a_cancelled_design_gives_its_best_so_far(user):
    user.press("Design an interlocking puzzle", "To a level")
    user.enter("Level, at least", 999)
    user.press("Design")
    user.sees("Looking for a harder one")
    user.press("Cancel")
    user.sees("this is the best so far")


def test_a_long_count_is_shared_among_workers_and_is_right(user):
    user.page.evaluate(_COUNT_BATCHES)
    user.visit("bedlam")
    user.press("Answers", "Count")
    user.sees("19,186")
    assert user.page.evaluate("window.batches") > 0


def test_pictures_and_parts_are_made_in_the_browser(user):
    def fetched(format):
        return user.download(lambda: user.press("Share", format))[1]

    user.visit("2 L3 in 3x2")
    assert max(struct.unpack(">II", fetched("png")[16:24])) == 1500
    assert fetched("pdf").startswith(b"%PDF")
    assert b"<polygon" in fetched("laser")
    parts = trimesh.load(BytesIO(fetched("stl")), "stl").split()
    assert [part.is_volume for part in parts] == [True, True]


def test_playing_needs_no_solver_and_a_question_says_why_it_waits(own_host, newcomer):
    (own_host.site / "engine/python.bin").unlink()
    user = newcomer(own_host)
    user.load("?puzzle=lits-example")
    user.tap((1, 1))
    user.sees_in((1, 1), "shaded")
    user.press("Hint")
    user.sees("The solver could not be loaded")
    user.sees("waiting for the solver")


def test_an_update_keeps_saved_work_and_a_link_reaches_no_host(own_host, newcomer):
    user = newcomer(own_host)
    user.load("#" + urlencode({"puzzle": "SIZE 5\n# a secret"}))
    wait_until_kept(user.page)
    user.visit("lits-example")
    user.tap((1, 1))
    user.stored()
    address = user.page.url
    assert not any("secret" in path for path in own_host.asked)

    for name, old, new in (
        ("index.html", "<body>", "<body>Newer"),
        ("offline.js", 'VERSION = "', 'VERSION = "newer'),
    ):
        path = own_host.site / name
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    user.page.evaluate(_UPDATE)
    for _ in range(30):  # The new version takes over some time after the old one's last tab.
        user.page.close()
        user = newcomer(own_host)
        user.page.wait_for_timeout(500)
        user.page.goto(address)
        if "Newer" in user.page.inner_text("body"):
            break
    expect(user.page.locator("body")).to_contain_text("Newer", timeout=1)
    user.sees_in((1, 1), "shaded")


def test_it_can_be_added_to_a_home_screen(user, host):
    link = user.page.locator("link[rel=manifest]").get_attribute("href")
    manifest = json.loads((host.site / link).read_text("utf-8"))
    assert (manifest["start_url"], manifest["display"]) == (".", "standalone")
    for icon in manifest["icons"]:
        sides = struct.unpack(">II", (host.site / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == "{}x{}".format(*sides)


_COUNT_BATCHES = """() => {
  const { postMessage } = Worker.prototype;
  window.batches = 0;
  Worker.prototype.postMessage = function (order) {
    if (order.type === "batch") window.batches += 1;
    postMessage.call(this, order);
  };
}"""

_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
}"""
