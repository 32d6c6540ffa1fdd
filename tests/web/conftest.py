"""The tests of the page run in one browser, on one back end. These variables choose them."""

import os

import pytest
from browsing import Finger, Keyboard, Mouse, launch, wait_until_kept
from playwright.sync_api import sync_playwright
from serving import FileHost, Server

BROWSER = os.environ.get("SNUGFIT_TEST_BROWSER", "chromium")  # or firefox
SITE = os.environ.get("SNUGFIT_TEST_SITE")  # the folder of a built site, instead of the server

CHROMIUM = {
    "device_scale_factor": 0.5,  # a quarter of the pixels to paint
    "permissions": ["clipboard-read", "clipboard-write"],
    "reduced_motion": "reduce",  # 3D is slow with no graphics card
}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}


def pytest_itemcollected(item):
    if {"browser", "anyone"} & set(item.fixturenames):
        item.add_marker("page")


def pytest_runtest_setup(item):
    if SITE and item.get_closest_marker("over_http"):
        pytest.skip("it is about the page's traffic with the server")
    if not SITE and item.get_closest_marker("on_the_site"):
        pytest.skip("it needs SNUGFIT_TEST_SITE")


@pytest.fixture(scope="package")
def server():
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="package")
def host(request):
    """Whichever serves the page. Once the site has been kept for offline use, its host is gone."""
    return FileHost(SITE) if SITE else request.getfixturevalue("server")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, BROWSER)


class Window:
    """No script may fail, nothing may come from elsewhere, and the page must fit its window."""

    def __init__(self, browser, host, screen):
        self.screen, self.faults = screen, []
        self.context = browser.new_context(**screen, **(CHROMIUM if BROWSER == "chromium" else {}))
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda failure: self.faults.append(failure.error))
        self.page = self.context.new_page()
        self.page.on("console", self._hear)
        if SITE:
            host.start()
        self.address = host.address
        self.page.goto(self.address)
        if SITE:
            wait_until_kept(self.page)
            host.stop()

    def lend(self, kind):
        self.page.bring_to_front()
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
def desk(browser, host):
    """Tests share a window, since opening one costs more than most of them do."""
    return Window(browser, host, DESK)


@pytest.fixture(scope="package")
def phone(browser, host):
    if BROWSER != "chromium":
        pytest.skip("only Chromium can be sent touches")
    return Window(browser, host, PHONE)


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
def loner(browser, host):
    """For what cannot be undone, such as replacing the page's clock."""
    window = Window(browser, host, DESK)
    yield from window.lend(Mouse)
    window.context.close()
