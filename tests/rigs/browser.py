"""Pages in real Chromium. Set TALLTALE_SHOTS to a folder to keep a picture of each state."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1280, "height": 720}}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Text that spills sideways off the page, and controls that a screen reader could not name.
FAULTS = """() => [
  ...(document.documentElement.scrollWidth > screen.width ? ["the page scrolls sideways"] : []),
  ...[...document.querySelectorAll("button, input, a, svg")]
    .filter((e) => e.checkVisibility() && !(e.textContent.trim() || e.ariaLabel || e.labels?.length))
    .map((e) => `${e.outerHTML} has no name`),
]"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium: scripts/setup test installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Screens:
    """Opens pages, each in a browser profile of its own, and gathers whatever goes wrong on them."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._seen = set()
        self.faults = []

    def open(self, url, shape=PHONE):
        context = self._browser.new_context(**shape, reduced_motion="reduce")
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._logged)
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or self.faults.append(r.url))
        page.goto(url)
        return page

    def phone(self, party, name=None, shape=PHONE):
        page = self.open(f"{party.url}/#{party.code}", shape)
        if name:
            tap(page, f"I’m {name}")
            expect(page.get_by_role("heading", level=1)).to_have_text(name)
            party.settle()
        return page

    def table(self, party):
        page = self.open(f"{party.url}/table#{party.code}", TV)
        expect(page.locator("#game")).to_be_visible()
        return page

    def look(self, state, **pages):
        """Check each page the first time that it is in this state."""
        for role, page in pages.items():
            if (state, role) not in self._seen:
                self._seen.add((state, role))
                self.faults += [f"{state}, {role}: {fault}" for fault in page.evaluate(FAULTS)]
                if folder := os.environ.get("TALLTALE_SHOTS"):
                    page.wait_for_timeout(200)
                    page.screenshot(path=Path(folder) / f"{role}-{state}.png")

    def _logged(self, message):
        if message.type == "error" and "ERR_CONNECTION" not in message.text:
            self.faults.append(message.text)

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).first.tap()
