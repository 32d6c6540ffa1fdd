"""Make the pictures in the README and the docs. The page's screenshot needs Chromium."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import snugfit

IMAGES = Path(__file__).parent / "images"
SOLVED = [
    "interlock-5",
    "y-cube",
    "pentominoes-6x10",
    "lits-example",
    "hooks-11",
    "numbers1",
    "kanoodle-pyramid",
]


def screenshot() -> None:
    command = [sys.executable, "-m", "snugfit", "serve", "--port", "0", "--no-browser"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
            )
            page = browser.new_page(
                viewport={"width": 1280, "height": 760}, device_scale_factor=1.5
            )
            page.set_default_timeout(90_000)
            page.goto(server.stdout.readline().split()[-1] + "?puzzle=soma")
            page.get_by_role("button", name="Solve it for me").click()
            page.get_by_role("button", name="Count", exact=True).click()
            page.get_by_text("up to rotation").wait_for()
            page.get_by_role("slider", name="Explode").fill("30")
            page.mouse.click(0, 0)  # so that no control has the focus
            page.wait_for_timeout(2000)
            page.screenshot(path=IMAGES / "page.png")
    finally:
        server.send_signal(signal.SIGINT)
        server.wait()


for name in SOLVED:
    solution = snugfit.load(name).solve()
    assert solution
    solution.save(IMAGES / f"{name}.png")
screenshot()
