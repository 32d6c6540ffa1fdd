"""Someone at the page, who has only a mouse, a finger or a keyboard."""

import os
import re
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

# Only WebGL goes through the emulated graphics card, which is slow.
_CHROMIUM_FLAGS = ["--disable-gpu", "--enable-unsafe-swiftshader"]
_FIREFOX_PREFERENCES = {
    "browser.download.alwaysOpenPanel": False,  # which would take the focus
    "dom.events.testing.asyncClipboard": True,
    "focusmanager.testmode": True,
    "ui.prefersReducedMotion": 1,
}
_DOWNLOADS = TemporaryDirectory()


def launch(playwright, name="chromium"):
    """Start the machine's own Chromium or Firefox."""
    chromiums = ["chromium", playwright.chromium.executable_path]
    programs = chromiums if name == "chromium" else ["firefox-esr", "firefox"]
    path = next(filter(None, map(shutil.which, programs)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("SNUGFIT_REQUIRE_BROWSER") else pytest.skip
        give_up(f"{name} is not installed")
    if name == "chromium":
        return playwright.chromium.launch(executable_path=path, args=_CHROMIUM_FLAGS)
    return playwright.firefox.launch(
        executable_path=path,
        channel="moz-firefox",
        downloads_path=_DOWNLOADS.name,
        firefox_user_prefs=_FIREFOX_PREFERENCES,
    )


def wait_until_kept(page):
    """The site takes charge of its page once it has all its files."""
    page.evaluate(_KEPT)


class User:
    """A cell is a row and a column, counted from 1, perhaps with a layer; or else its name."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.is_in_firefox = page.context.browser.browser_type.name == "firefox"

    def load(self, rest=""):
        self.page.goto(self.address + rest)
        self.page.wait_for_selector("main")

    def visit(self, puzzle=None):
        """As Back and Forward do it, since loading the page's scripts again takes a second."""
        self.page.evaluate(_GO_TO, self.address + (f"?puzzle={puzzle}" if puzzle else ""))
        self.page.wait_for_selector(".editor" if puzzle else ".start")

    def forget(self):
        """Stop every search, and be as someone who has never been here."""
        self.page.evaluate(_FORGET)

    def stored(self):
        """The summaries of what is saved. A read waits for the writes before it."""
        return self.page.evaluate(_STORED)

    def reload(self):
        self.stored()
        self.page.reload()

    def draw(self, kind):
        self.activate(self.page.locator(".pairs").get_by_role("button", name=kind))
        self.page.wait_for_selector(".editor")

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").first.set_input_files(file)
        self.page.wait_for_selector(".editor")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.locator(f':is(input, select, textarea)[aria-label="{name}"]')

    def cell(self, place):
        if isinstance(place, str):
            return self.page.locator(f'.named [aria-label^="{place}:"]').first
        row, column, *layer = place
        board = self.page.locator(f'svg[aria-label$="layer {layer[0]}"]') if layer else self.page
        return board.locator(f'.named [aria-label^="row {row}, column {column}:"]')

    def press(self, *names):
        for name in names:
            self.activate(self.button(name))

    def tick(self, label):
        self.activate(self.page.get_by_role("checkbox", name=label))

    def enter(self, name, text):
        if self.field(name).get_attribute("type") == "date":
            self.field(name).fill(text)
        else:  # Firefox tells of a change only after real keys.
            self.field(name).press("ControlOrMeta+a")
            self.page.keyboard.press("Backspace")
            self.page.keyboard.type(str(text))
        self.field(name).press("Enter")

    def choose(self, name, value):
        self.field(name).select_option(value)

    def download(self, act):
        if self.is_in_firefox:
            return self._saved_by(act)
        with self.page.expect_download() as download:
            act()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def _saved_by(self, act):
        """Firefox does not announce a file that a script has made, so its folder is watched."""
        folder = Path(_DOWNLOADS.name)
        for path in folder.iterdir():
            path.unlink()
        act()
        for _ in range(600):
            self.page.wait_for_timeout(100)
            paths = list(folder.iterdir())
            if len(paths) == 1 and paths[0].suffix != ".part" and paths[0].stat().st_size:
                return paths[0].name, paths[0].read_bytes()
        raise AssertionError("nothing was downloaded")

    def clipboard(self):
        self.sees("Copied.")
        return self.page.evaluate("navigator.clipboard.readText()")

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def sees_in(self, place, content):
        expect(self.cell(place)).to_have_attribute("aria-label", re.compile(f": {content}$"))

    def sees_rings(self, *cells):
        rings = self.page.locator(".ring")
        expect(rings).to_have_count(len(cells))
        keys = {ring.get_attribute("data-key") for ring in rings.all()}
        assert keys == {f"{column - 1},{row - 1},0" for row, column in cells}

    def middle(self, element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def points(self, places):
        first = self.cell(places[0]).evaluate(_MIDDLE_IN_VIEW)
        return [first, *(self.middle(self.cell(place)) for place in places[1:])]

    def piece_and_place(self, name, place):
        expect(self.button(f"Piece {name}")).to_be_enabled()
        (end,) = self.points([place])
        return [self.middle(self.button(f"Piece {name}").locator("svg")), end]


class Mouse(User):
    def activate(self, element):
        element.click()

    def tap(self, *places):
        for place in places:
            self.page.mouse.click(*self.points([place])[0])

    def drag(self, *places):
        """In one jump to each, as the quickest drag is reported."""
        self._drag(self.points(places))

    def place(self, name, place):
        self._drag(self.piece_and_place(name, place))

    def turn(self):
        self.page.keyboard.press("r")

    def flip(self):
        self.page.keyboard.press("f")

    def _drag(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class Finger(User):
    """Its touches go in by the browser's own input, so they scroll as real ones do."""

    def __init__(self, page, address):
        super().__init__(page, address)
        self._input = page.context.new_cdp_session(page)

    def activate(self, element):
        element.tap()

    def tap(self, *places):
        for place in places:
            self.page.touchscreen.tap(*self.points([place])[0])

    def drag(self, *places):
        points = self.points(places)
        self._touch("touchStart", points[0])
        self.page.wait_for_selector("svg.drawing")  # it has rested for long enough
        self._slide(points)

    def swipe(self, start, end):
        points = [self.middle(self.cell(place)) for place in (start, end)]
        self._touch("touchStart", points[0])
        self._slide(points)

    def place(self, name, place):
        points = self.piece_and_place(name, place)
        self._touch("touchStart", points[0])
        self._slide(points)

    def turn(self):
        self.press("↻ Turn")

    def flip(self):
        self.press("⇋ Flip")

    def pinch(self, element, factor):
        x, y = self.middle(element)
        self._touch("touchStart", (x, y - 30), (x, y + 30))
        for gap in 15 * (1 + factor), 30 * factor:
            self._touch("touchMove", (x, y - gap), (x, y + gap))
        self._touch("touchEnd")

    def _slide(self, points):
        (a, b), (x, y) = points[:2]
        for point in [((a + x) / 2, (b + y) / 2), *points[1:]]:
            self._touch("touchMove", point)
        # Stamped late, it lifts from rest. A flick would make the browser swallow the next tap.
        self._touch("touchEnd", timestamp=time.time() + 0.1)

    def _touch(self, type, *points, **more):
        event = {"type": type, "touchPoints": [{"x": x, "y": y} for x, y in points], **more}
        self._input.send("Input.dispatchTouchEvent", event)


class Keyboard(User):
    """It reaches everything by Tab and the arrows, and must always see where it is."""

    def activate(self, element):
        expect(element).to_be_enabled()
        self._focus(element)
        self.page.keyboard.press("Space")

    def enter(self, name, text):
        self._focus(self.field(name))
        super().enter(name, text)

    def tap(self, *places):
        for place in places:
            self._walk_to(place)
            self.page.keyboard.press("Space")

    def drag(self, *places):
        self._walk_to(places[0])
        self.page.keyboard.down("Shift")
        for place in places[1:]:
            self._walk_to(place)
        self.page.keyboard.up("Shift")

    def place(self, name, place):
        self.press(f"Piece {name}")
        expect(self.page.locator("svg.live").first).to_be_focused()
        self.tap(place)

    turn, flip = Mouse.turn, Mouse.flip

    def _focus(self, element):
        self._follow(_KEY_TOWARDS, element)
        assert element.evaluate(_SHOWS_FOCUS)

    def _walk_to(self, place):
        cell = self.cell(place)
        self._focus(cell.locator("xpath=ancestor::*[@role='application']"))
        self._follow(_ARROW_TOWARDS, cell)

    def _follow(self, guide, element):
        handle = element.element_handle()
        for _ in range(60):
            if not (key := handle.evaluate(guide)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keys do not lead to {element}")


_KEPT = """() => new Promise((resolve) => {
  navigator.serviceWorker.oncontrollerchange = () => resolve();
  if (navigator.serviceWorker.controller) resolve();
})"""

_GO_TO = """address => {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""

_FORGET = """async () => {
  const { default: app } = await import(new URL("static/scripts/main.js", location));
  const { summaries } = await import(new URL("static/scripts/document/storage.js", location));
  await app.goTo(null);
  for (const { id } of await summaries()) await app.documents.delete(id);
  await app.goTo(null);
}"""

_STORED = """async () => {
  const { summaries } = await import(new URL("static/scripts/document/storage.js", location));
  await summaries();
  return summaries();
}"""

_MIDDLE_IN_VIEW = """cell => {
  cell.scrollIntoView({ block: "center" });
  const { x, y, width, height } = cell.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_KEY_TOWARDS = """control => {
  const here = document.activeElement;
  if (here === control) return null;
  const isBehind = here.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING;
  if (control.closest("[role=toolbar]")?.contains(here))
    return isBehind ? "ArrowLeft" : "ArrowRight";
  return isBehind ? "Shift+Tab" : "Tab";
}"""

_SHOWS_FOCUS = """control => {
  const { top, bottom } = control.getBoundingClientRect();
  const cursor = control.querySelector(".cursor");
  const isMarked = cursor
    ? getComputedStyle(cursor).display !== "none"
    : getComputedStyle(control).outlineStyle !== "none";
  return isMarked && bottom > 0 && top < innerHeight;
}"""

_ARROW_TOWARDS = """cell => {
  const here = document.getElementById(cell.closest("svg").getAttribute("aria-activedescendant"));
  if (here === cell) return null;
  const [to, from] = [cell.getBBox(), here.getBBox()];
  const [right, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "ArrowRight" : "ArrowLeft";
  return down > 0 ? "ArrowDown" : "ArrowUp";
}"""
