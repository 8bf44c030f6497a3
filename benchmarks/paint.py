"""From a key to the painted screen in Chromium, against a bare page that swaps one fragment which comes over a socket.

The key is Space, which ends a turn in a fight in the hideout demo, with the map in view at 1366x768. The clock runs
from the key's event until the browser has laid out and painted the last update. The two pages take turns. Both wait
for the display's next frame, which brings their times closer, so the ratio without that wait is given too.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright
from servers import serving
from target import Target, compared

from ambuscade import Table
from ambuscade.rules.dungeon.groups import groups_in_contact

WARM_UP, PRESSES = 15, 60
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
STOPWATCH = """
window.stopwatch = {};
addEventListener("keydown", (event) => (stopwatch = { pressed: event.timeStamp }), true);
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handle) {
    this.addEventListener("message", (event) => {
      handle(event);
      if (/^{"pong":\\d+}$/.test(event.data)) return;
      const handled = performance.now();
      requestAnimationFrame(() => {
        // A message that is posted as a frame begins comes once that frame is painted.
        const [{ port1, port2 }, waited] = [new MessageChannel(), performance.now() - handled];
        port1.onmessage = () => Object.assign(stopwatch, { waited, taken: performance.now() - stopwatch.pressed });
        port2.postMessage(0);
      });
    });
  },
});
"""


def hideout(campaign: Path) -> Table:
    """The party has walked in on the gatehouse."""
    table = Table.open("hideout", campaign=campaign, seed=1)
    while not groups_in_contact(table.encounter):
        assert table.run("march J12").ok
    assert table.run("start").ok
    return table


def milliseconds_to_paint(page: Page) -> tuple[float, float]:
    """With the wait for the display, and without it."""
    page.keyboard.press("Space")
    # The pause lets the tokens finish sliding, and asks nothing of the page while it is timed.
    page.wait_for_timeout(300)
    page.wait_for_function("() => stopwatch.taken")
    return page.evaluate("[stopwatch.taken, stopwatch.taken - stopwatch.waited]")


def measure(folder: Path) -> Iterator[Target]:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        print("Not measured: it needs Chromium.")
        return
    with ExitStack() as stack:
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=program, args=["--no-proxy-server"]
        )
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
    (base, base_busy), (ours, ours_busy) = np.median(rounds[WARM_UP:], axis=0).tolist()
    found = compared("Space, in the hideout", ours, base, 3)
    busy = f"{ours_busy / base_busy:.2f} times without the wait for a frame: {ours_busy:.1f} ms against {base_busy:.1f}"
    yield replace(found, detail=f"{found.detail}; {busy}")
