"""Real servers and real browsers for the tests."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from legends.service.accounts.links import link_to, new_token
from legends.web.serving import Server

PASSWORD = "swordfish"
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1440, "height": 900}
_QUIET = "gpu", "quic", "background-networking", "component-update", "sync"
BUSY, PAUSING = "html[data-busy]", "html[data-pausing]"  # as busy.js marks them
PATIENCE = 120_000  # only a test that fails waits so long

expect.set_options(timeout=PATIENCE)


def link_for(app, who):
    """The path of a link that signs that player, or the GM, in once."""
    return link_to("", new_token(app.extensions["site"].game, who))


@contextmanager
def served(app, has_proxy=False):
    server = Server(app, "127.0.0.1", 0, has_proxy)
    thread = threading.Thread(target=server._server.run, daemon=True)
    thread.start()
    try:
        yield server.address
    finally:
        server.close()
        thread.join(PATIENCE / 1000)


@contextmanager
def chromium():
    program = _found(
        "chromium-headless-shell", "chromium", "chromium-browser"
    )  # the quickest first
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{each}" for each in _QUIET)]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@contextmanager
def firefox():
    program = _found("firefox-esr", "firefox")
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        yield browser
        browser.close()


def _found(*names):
    if program := next(filter(None, map(shutil.which, names)), None):
        return program
    why = f"{names[0]} is not installed, so its browser tests cannot run"
    return (pytest.fail if os.environ.get("LEGENDS_REQUIRE_BROWSERS") else pytest.skip)(why)


def new_page(context):
    """Each action on a locator, and each `expect`, first waits until the page is not busy."""
    if not context.pages:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(path=Path(__file__).with_name("busy.js"))
    page = context.new_page()
    page.add_locator_handler(page.locator(BUSY), lambda: None)
    return page


def at_rest(page):
    """Waits until the page will not change by itself, so that it can be measured or read once."""
    expect(page.locator(f"{BUSY}, {PAUSING}")).to_have_count(0)


class Visits:
    def __init__(self, browser, app, address):
        self._browser, self._app, self._address = browser, app, address
        self._contexts, self.errors = [], []

    def __call__(self, who=None, **options):
        """With no one named, the page is a stranger's. `options` are those of a context."""
        context = self._browser.new_context(**{"viewport": DESKTOP} | options)
        self._contexts.append(context)
        page = new_page(context)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(self._address + ("/" if who is None else link_for(self._app, who)))
        if who is not None:
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(lambda url: not urlsplit(url).path.endswith("/link"))
        at_rest(page)
        return page

    def _note(self, message):
        if "Content Security Policy" in message.text.replace("-", " "):
            self.errors.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        assert self.errors == [], self.errors


def serious_faults(page):
    """What axe finds."""
    at_rest(page)
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
