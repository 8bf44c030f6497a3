"""Using the GM's screen in a test. Each step waits until the page shows its result."""

from browsing import settle


def click(page, name, within=None):
    (page.locator(within) if within else page).get_by_role("button", name=name).first.click()
    settle(page)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
        settle(page)


def write(page, text):
    page.keyboard.type(text)
    settle(page)


def row(page, name):
    return page.locator(f'#order [data-name="{name}"]')


def select(page, *names):
    for index, name in enumerate(names):
        row(page, name).locator("[data-select]").click(modifiers=["ControlOrMeta"] * bool(index))
        settle(page)


def tab_to(page, name, key="Tab"):
    """Presses Tab until the focus is on something of that name."""
    for _ in range(120):
        page.keyboard.press(key)
        if name in page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText.slice(0, 99)"):
            return
    raise AssertionError(f"Tab never reaches {name}.")


def state(served):
    return served.table.look().state


def creature(served, name):
    return state(served)["creatures"][name]
