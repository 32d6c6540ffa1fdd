"""The static site in Chromium, from a plain file host on this machine."""

import shutil
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

import snugfit
from benchmarks.common import ROOT, Missing, table, timed

_SITE = ROOT / "dist/site"
_VISITS = 3
_MEASURES = (
    ("Cold: seconds until the gallery can be used", 1),
    ("Cold: seconds until a Kanoodle hint, from the start", 8),
    ("Cold: MB fetched by then", 20),
    ("Warm: seconds for a hint", 1),
    ("Returning: seconds until a hint, from the start", "none"),
    ("Bedlam's count, over the native time on one thread", 4),
)


class _CountingHost(ThreadingHTTPServer):
    request_queue_size = 128
    sizes: list[int]


class _Handler(SimpleHTTPRequestHandler):
    server: _CountingHost

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content = source.read()
        self.server.sizes.append(len(content))
        outputfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass


def visits(record: bool) -> Iterator[str]:
    chromium = shutil.which("chromium")
    if not (chromium and _SITE.exists()):
        raise Missing("it needs Chromium, and `make site`")
    host = _CountingHost(("127.0.0.1", 0), partial(_Handler, directory=str(_SITE)))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    runs = []
    with sync_playwright() as playwright:
        for _ in range(_VISITS):
            with playwright.chromium.launch(executable_path=chromium) as browser:
                runs.append(_visit(browser.new_page(), host))
    host.shutdown()
    rows = [
        (name, median(values), max(values), goal)
        for (name, goal), *values in zip(_MEASURES, *runs, strict=True)
    ]
    yield from table([f"Of {_VISITS} new visitors", "Median", "Worst", "Goal"], rows)


def _visit(page: Page, host: _CountingHost) -> tuple[float, ...]:
    address, host.sizes = f"http://127.0.0.1:{host.server_port}/", []
    page.set_default_timeout(120_000)
    gallery, _ = timed(_load, page, address)
    cold, _ = timed(_first_hint, page, "kanoodle")
    megabytes = sum(host.sizes) / 1e6
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    _press(page, "Take the hint")
    warm, _ = timed(_hint, page)
    again = timed(_load, page, address)[0] + timed(_first_hint, page, "lonpos")[0]

    native, _ = timed(snugfit.load("bedlam").count, threads=1)
    page.get_by_role("button", name="All puzzles").click()
    _open(page, "bedlam")
    _press(page, "Answers")
    counting, _ = timed(_count, page, "19,186")
    return gallery, gallery + cold, megabytes, warm, again, counting / native


def _load(page: Page, address: str) -> None:
    page.goto(address, wait_until="commit")
    _wait_for(page, "document.querySelector('.gallery button')")


def _open(page: Page, name: str) -> None:
    page.get_by_label("Search the gallery").fill(name)
    page.locator(".gallery button").first.click()


def _first_hint(page: Page, name: str) -> None:
    _open(page, name)
    _hint(page)


def _hint(page: Page) -> None:
    _press(page, "Hint")
    _wait_for(page, "document.body.innerText.includes('Take the hint')")


def _count(page: Page, known: str) -> None:
    _press(page, "Count")
    _wait_for(page, f"document.body.innerText.includes('{known}')")


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def _wait_for(page: Page, condition: str) -> None:
    """Playwright's own waits look less and less often, which would add to the time."""
    page.evaluate(
        f"async () => {{ while (!({condition})) await new Promise((go) => setTimeout(go, 20)); }}"
    )
