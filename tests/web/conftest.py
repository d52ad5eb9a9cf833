"""A real server, and a real browser to look at it."""

import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.harness import Api, Server, wait_for_engines

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that need not stop it: `server.url`, `server.home`."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        # On a cold cache, wait for the compiler here and not against each test's patience.
        wait_for_engines(running)
        yield running


@pytest.fixture(scope="session")
def api(server):
    """An HTTP client whose paths are relative to /api/."""
    with Api(server) as client:
        yield client


@pytest.fixture(scope="session")
def browser():
    """Chromium, from `OUTFLANK_BROWSER` or the PATH."""
    found = os.environ.get("OUTFLANK_BROWSER") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )
    if found is None:
        report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        report("THE PAGE WAS NOT TESTED: install Chromium, or name it in OUTFLANK_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=BROWSER_FLAGS)


@pytest.fixture
def open_page(browser, server):
    """Open a tab, with options for Playwright's `new_context`. `page.goto("/#/othello")` works.

    The test fails if the page throws, breaks its content policy or asks another host for anything.
    """
    contexts, faults = [], []
    usual = {"base_url": server.url, "reduced_motion": "reduce", **DESKTOP}

    def watch_console(message):
        # A refused request is logged too, and refusals are part of the product.
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def watch_request(request):
        if httpx.URL(request.url).host not in ("", "127.0.0.1", "127.0.0.2"):
            faults.append(f"asked for {request.url}")

    def open_one(**options):
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("console", watch_console)
        page.on("request", watch_request)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    """A desktop tab."""
    return open_page()


@pytest.fixture
def phone(open_page):
    """A narrow tab with a touch screen."""
    return open_page(**PHONE)
