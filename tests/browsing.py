"""The system's Chromium, and what every screen is checked for."""

import os
import shutil
import socket
from pathlib import Path

import pytest

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
# Players reach loopback by this name, which is no secure context: just like a phone on the Wi-Fi.
LAN_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    Path(os.environ.get("PROGRAMFILES", ""), "Google/Chrome/Application/chrome.exe"),
)
# Chromium would otherwise load its own toolbar's pages for each window, which doubles the cost of opening one.
UNUSED = (
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
)
# Chromium logs these for a refused command or a lost connection, which the pages handle.
HANDLED = ("status of 409", "status of 422", "ERR_CONNECTION_REFUSED", "ERR_INTERNET_DISCONNECTED")
SETTLE = """import("/static/js/shell.js").then(async (shell) => {
  await shell.settled();
  await shell.live.caughtUp();
  dispatchEvent(new PointerEvent("pointermove", { clientX: -99, clientY: -99 }));
})"""


def launch(playwright):
    program = next(filter(None, map(shutil.which, map(str, BROWSERS))), None)
    assert program, "The screens are tested in Chromium. Install it (on Debian: apt install chromium)."
    flags = ["--host-resolver-rules=MAP * 127.0.0.1", "--no-proxy-server", f"--disable-features={','.join(UNUSED)}"]
    return playwright.chromium.launch(executable_path=program, args=flags)


def open_page(browser, served, who="gm", path=None, theme="dark", reduced_motion="reduce", **device):
    """Joins by link, on a device that suits `who`. The page's `errors` collects what goes wrong in it."""
    device = {"gm": LAPTOP, "tv": TELEVISION}.get(who, PHONE) | device
    context = browser.new_context(reduced_motion=reduced_motion, **device)
    context.set_default_timeout(15_000)
    context.add_init_script(f"localStorage['ambuscade-theme'] ??= '{theme}'")
    page = context.new_page()
    page.errors = []

    def note(message):
        if message.type == "error" and not any(handled in message.text for handled in HANDLED):
            page.errors.append(f"{message.text} ({message.location['url']})")

    page.on("console", note)
    page.on("pageerror", lambda error: page.errors.append(error.stack or str(error)))
    page.on("dialog", lambda dialog: (page.errors.append(f"A script opened: {dialog.message}"), dialog.dismiss()))
    url = served.url if who == "gm" else f"http://{LAN_NAME}:{served.port}"
    page.goto(f"{url}/join/{served.key(who)}")
    if path:
        page.goto(url + path)
    page.wait_for_selector("body[data-live], body:not([data-screen])", state="attached")
    return page


def settle(page):
    """Waits until the page's requests are answered, and it shows all that has happened at the table.

    The hand then leaves the screen, so that the next press is not taken for the second half of a double click.
    """
    page.evaluate(SETTLE)


def check_page(page):
    """No console error, no sideways scroll, and no serious axe finding."""
    from axe_playwright_python.sync_playwright import Axe

    page.evaluate("document.getAnimations().forEach((one) => one.effect.getTiming().iterations > 99 || one.finish())")
    assert page.errors == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], "It scrolls sideways."
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)")
    serious = [
        (finding["id"], node["html"][:200], node["failureSummary"])
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]
    assert serious == []


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, serve):
    """`visit(served, who="gm", path=None, theme="dark")` gives a page. An error in its console fails the test."""
    pages = []

    def start(*arguments, **options):
        pages.append(open_page(browser, *arguments, **options))
        return pages[-1]

    yield start
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
