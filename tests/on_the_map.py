"""Using the map in a browser test, by mouse or by touch."""

import base64

from browsing import settle
from playwright.sync_api import expect

from ambuscade.model.square import Square


def pixel(page, where):
    """Where a square's middle, or a point of the map, is on the screen."""
    x, y = (number + 0.5 for number in Square.named(where)) if isinstance(where, str) else where
    expect(page.locator(".map-lines[viewBox]")).to_be_visible()
    settle(page)
    return page.locator(".map-lines").evaluate(
        """async (lines, [x, y]) => {
            await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
            for (const slide of lines.parentElement.getAnimations({ subtree: true })) slide.finish();
            const point = new DOMPoint(x, y).matrixTransform(lines.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def click(page, where, **how):
    page.mouse.click(*pixel(page, where), **how)
    settle(page)


def drag(page, start, end, drop=True):
    start, end = pixel(page, start), pixel(page, end)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    if drop:
        page.mouse.up()
        settle(page)


def touch(page, *moments):
    """Each moment holds a point on the screen for each finger."""
    screen = page.context.new_cdp_session(page)
    for number, fingers in enumerate(moments):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": touches}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drop_file(page, name, data):
    page.evaluate(
        """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [name, base64.b64encode(data).decode()],
    )


def token(page, name):
    return page.locator(f"button.map-token[aria-label^='{name},']")


def expect_on(page, name, square):
    expect(page.locator(f"button.map-token[aria-label^='{name},'][aria-label$=' on {square}']")).to_be_attached()


def button(page, name):
    return page.locator("battle-map").get_by_role("button", name=name, exact=True)


def tool(page, name):
    """Picks it from the Show menu or the Build menu."""
    item = page.locator(f"#map-tools [aria-label='{name}']")
    page.locator("#map-tools > div", has=page.locator(f"[aria-label='{name}']")).locator("> button").click()
    item.click()
    settle(page)


def march(page, square):
    """Drags the party's banner there."""
    end = pixel(page, square)
    page.locator(".map-banner").hover()
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    expect(page.locator(".map-tip")).to_contain_text(f"to {square}")
    with page.expect_response("**/api/commands*"):
        page.mouse.up()
    settle(page)
