"""WebKitGTK and Firefox, each driven over WebDriver, and a screen that is open in one."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from browsing import LAN_NAME, SETTLE
from playing import ROOT
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 10
GECKODRIVER = ROOT / ".platforms" / "firefox" / "bin" / "geckodriver"

_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(`${event.message} (${event.filename}:${event.lineno})`));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
# Of the controls that a user could press now, the first whose name begins so.
_CONTROL = """
const [name, within] = arguments;
const controls = (document.querySelector("dialog:modal") ?? document).querySelectorAll("button, a, summary");
return [...controls].find((one) =>
  one.closest(within) && one.getClientRects().length && !one.disabled
  && (one.getAttribute("aria-label") ?? one.textContent).trim().startsWith(name));
"""


def eventually(condition, what):
    return WebDriverWait(None, PATIENCE, 0.05, [WebDriverException]).until(lambda _: condition(), what)


@contextmanager
def running(*command, **options):
    """It is stopped afterwards, with all that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _session(command, options, **environment):
    port = free_port()
    address = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "direct"}), timeout=180)
    with running(*command, "--host=127.0.0.1", f"--port={port}", env=os.environ | environment):
        eventually(lambda: is_connectable(port, "127.0.0.1"), f"{command[0]} did not start.")
        with webdriver.Remote(RemoteConnection(client_config=address), options=options) as driver:
            yield driver


@contextmanager
def webkit(width, height, home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        with _session(["WebKitWebDriver"], options, DISPLAY=display, HOME=str(home), NO_AT_BRIDGE="1") as driver:
            # Its toolbar keeps the window about 450 px wide at least, which is a little more than a large phone.
            driver.set_window_size(width, height)
            yield driver


@contextmanager
def firefox(width, height, home):
    if not GECKODRIVER.exists():
        pytest.skip("geckodriver is not here: .ci/install-platforms gets it with micromamba")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.dns.localDomains", LAN_NAME)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("services.settings.server", "data:,#remote-settings-dummy/v1")
    with _session([GECKODRIVER, "--websocket-port=0"], options, HOME=str(home)) as driver:
        # Its window cannot be as narrow as a phone.
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": width, "height": height}
        )
        yield driver


class Screen:
    """Each action waits until the page shows its result."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.wait_for("body[data-live], body:not([data-screen])")
        self.driver.execute_script(_NOTE_ERRORS)

    def wait_for(self, selector):
        return eventually(lambda: self.driver.find_element("css selector", selector), f"There is no {selector}.")

    def shows(self, selector, text):
        eventually(lambda: text in self.wait_for(selector).get_property("textContent"), f"No `{text}` in {selector}.")

    def settle(self):
        if self.driver.name == "firefox":
            # Its classic scripts run in a sandbox, which would load the page's modules a second time.
            self.driver.script.execute(f"() => {SETTLE}")
        else:
            self.driver.execute_async_script(f"{SETTLE}.then(arguments[0])")

    def press(self, *names, within="body"):
        for name in names:
            self.click(self._control(name, within))

    def follow(self, name, to):
        """Presses what leads to another page, which has `to` on it."""
        self._control(name, "body").click()
        self.wait_for(f"body[data-live] {to}")
        self.driver.execute_script(_NOTE_ERRORS)

    def _control(self, name, within):
        return eventually(lambda: self.driver.execute_script(_CONTROL, name, within), f"Nothing is called `{name}`.")

    def click(self, element):
        self.come_to_rest()
        element.click()
        self.settle()

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()
        self.settle()

    def come_to_rest(self):
        self.driver.execute_async_script(
            """requestAnimationFrame(() => requestAnimationFrame(() => {
              document.getAnimations().forEach((one) => one.effect.getTiming().iterations > 99 || one.finish());
              arguments[0]();
            }))"""
        )

    def check(self, picture):
        """No script has failed, and nothing scrolls sideways. The picture is for whoever wants to look."""
        self.settle()
        self.come_to_rest()
        self.driver.save_screenshot(picture)
        assert self.driver.execute_script("return errors") == []
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        assert not self.driver.find_elements("css selector", "#too-old:not([hidden])")
