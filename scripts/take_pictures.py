"""Takes the manual's pictures from the running product: `.venv/bin/python scripts/take_pictures.py`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from ambuscade import Table

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browsing import launch, open_page, settle  # noqa: E402
from serving import Served  # noqa: E402

SNEAKING = ("total stealth Goblin1=19 Goblin2=13 Goblin3=16 Goblin4=12", "sneak foes individual")
SHOOTING = ("total attack Goblin1=17", "use Goblin1 Shortbow on Tam")
ORDER = "total initiative Wren=22 Lookout=20 Isolde=9 Borin=8 Maud=7"
SCENES = {
    "manor": ("manor", "total initiative Wren=25", "infiltrate", "place Wren I7", "place Isolde H9"),
    "hideout": ("hideout", "rule tactics true", "march J12", "march J12", ORDER, "start", *["next"] * 7),
    "preview": ("goblin-ambush", *SNEAKING, "preview ambush foes"),
    "fight": ("goblin-ambush", SNEAKING[0], "sneak foes group", "ambush foes", *SHOOTING),
}


@contextmanager
def screen_of(browser: Browser, example: str, *lines: str) -> Iterator[Page]:
    with Table.open(seed=3) as table:
        table.open_example(example)
        served = Served(table)
        try:
            served.do(*lines)
            yield open_page(browser, served, device_scale_factor=1.5)
        finally:
            served.stop()


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, scene in SCENES.items():
            with screen_of(browser, *scene) as page:
                settle(page)
                # The overlay and the odds arrive after the rest.
                page.wait_for_timeout(3000)
                Image.open(BytesIO(page.screenshot())).save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=85)


if __name__ == "__main__":
    main()
