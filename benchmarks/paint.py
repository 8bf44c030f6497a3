"""From a key to the painted screen in Chromium, against a bare page that swaps one fragment which comes over a socket.

The key is Space, which ends a turn in a fight in the hideout demo, with the map in view at 1366x768. The clock runs
from the key's event until the browser has laid out and painted the last update. The two pages take turns. Chromium
draws without waiting for a display's next frame, since that wait would pad both.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from servers import serving
from target import Target, compared

from ambuscade import Table

WARM_UP, PRESSES = 15, 60
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
STOPWATCH = """
window.stopwatch = { pressed: 0, painted: 0 };
addEventListener("keydown", (event) => (stopwatch = { pressed: event.timeStamp, painted: 0 }), true);
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      if (/^{"pong":\\d+}$/.test(data)) return;
      // A message that is posted as a frame begins comes once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (stopwatch.painted = performance.now());
      requestAnimationFrame(() => port2.postMessage(0));
    });
  }
};
"""


def hideout(campaign: Path) -> Table:
    """The party has walked in on the gatehouse."""
    table = Table.open("hideout", campaign=campaign, seed=1)
    for line in ("march J12", "start"):
        assert table.run(line).ok
    return table


def milliseconds_to_paint(page: Page) -> float:
    page.keyboard.press("Space")
    # The pause lets the tokens finish sliding, and asks nothing of the page while it is timed.
    page.wait_for_timeout(300)
    page.wait_for_function("() => stopwatch.painted > 0")
    return page.evaluate("stopwatch.painted - stopwatch.pressed")


def measure(folder: Path) -> Iterator[Target]:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        print("Not measured: it needs Chromium.")
        return
    with ExitStack() as stack:
        flags = ["--no-proxy-server", "--disable-frame-rate-limit", "--disable-gpu-vsync"]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program, args=flags)
        pages = []
        for name, opener in (("bare", None), ("hideout", hideout)):
            ready = stack.enter_context(serving(folder / f"{name}.db", opener))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.add_init_script(STOPWATCH)
            page.goto(ready.gm_link)
            page.wait_for_selector("body[data-live]", state="attached")
            pages.append(page)
        rounds = [[milliseconds_to_paint(page) for page in pages] for _ in range(WARM_UP + PRESSES)]
        browser.close()
    base, ours = map(median, zip(*rounds[WARM_UP:], strict=True))
    yield compared("Space, in the hideout", ours, base, 3)
