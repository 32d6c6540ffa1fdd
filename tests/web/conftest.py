import os
import shutil

import pytest
from browsing import Finger, Keyboard, Mouse
from playwright.sync_api import sync_playwright
from serving import Server

# Only WebGL goes through the emulated graphics card, which is slow.
FLAGS = ["--disable-gpu", "--enable-unsafe-swiftshader"]
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="package")
def server():
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which(playwright.chromium.executable_path)
        if not path:
            give_up = pytest.fail if os.environ.get("SNUGFIT_REQUIRE_BROWSER") else pytest.skip
            give_up("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Window:
    """No script may fail, nothing may come from elsewhere, and the page must fit its window."""

    def __init__(self, browser, server, screen):
        self.screen, self.address, self.faults = screen, server.address, []
        self.context = browser.new_context(
            **screen,
            device_scale_factor=0.5,  # a quarter of the pixels to paint
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",  # 3D is slow with no graphics card
        )
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda failure: self.faults.append(failure.error))
        self.page = self.context.new_page()
        self.page.on("console", self._hear)
        self.page.goto(server.address)

    def lend(self, kind):
        self.page.wait_for_selector(".start")
        user = kind(self.page, self.address)
        yield user
        width = self.page.evaluate("document.documentElement.scrollWidth")
        self.page.set_viewport_size(self.screen["viewport"])
        user.forget()
        faults, self.faults = self.faults, []
        assert faults == []
        assert width <= self.screen["viewport"]["width"]

    def _hear(self, said):
        """Vue only logs the errors of its handlers, and the browser what its policy blocks."""
        if "Error:" in said.text or "Content Security Policy" in said.text:
            self.faults.append(said.text)


@pytest.fixture(scope="package")
def desk(browser, server):
    """Tests share a window, since opening one costs more than most of them do."""
    return Window(browser, server, DESK)


@pytest.fixture(scope="package")
def phone(browser, server):
    return Window(browser, server, PHONE)


@pytest.fixture(params=[Mouse, Finger, Keyboard])
def anyone(request):
    window = request.getfixturevalue("phone" if request.param is Finger else "desk")
    yield from window.lend(request.param)


@pytest.fixture
def user(desk):
    yield from desk.lend(Mouse)


@pytest.fixture
def finger(phone):
    yield from phone.lend(Finger)


@pytest.fixture
def typist(desk):
    yield from desk.lend(Keyboard)


@pytest.fixture
def loner(browser, server):
    """For what cannot be undone, such as replacing the page's clock."""
    window = Window(browser, server, DESK)
    yield from window.lend(Mouse)
    window.context.close()
