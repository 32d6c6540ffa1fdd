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


def visiting(kind, browser, server):
    """No script may fail, nothing may come from elsewhere, and the page must fit its window."""
    screen, faults = PHONE if kind is Finger else DESK, []
    context = browser.new_context(**screen, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    context.on("weberror", lambda failure: faults.append(failure.error))
    own = (server.address, "data:", "blob:")
    context.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
    page = context.new_page()
    # Vue catches the errors of its own handlers, and only logs them.
    page.on("console", lambda said: "Error:" in said.text and faults.append(said.text))
    yield kind(page, server.address)
    width = page.evaluate("document.documentElement.scrollWidth")
    context.close()
    assert faults == []
    assert width <= screen["viewport"]["width"]


@pytest.fixture(params=[Mouse, Finger, Keyboard])
def anyone(request, browser, server):
    yield from visiting(request.param, browser, server)


@pytest.fixture
def user(browser, server):
    yield from visiting(Mouse, browser, server)


@pytest.fixture
def finger(browser, server):
    yield from visiting(Finger, browser, server)
