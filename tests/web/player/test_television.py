"""Televisions run Chromium 76. What the shared screen loads keeps to that, and an older browser is told so."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

import ambuscade.web

WEB = Path(ambuscade.web.__file__).parent
# With the version of Chromium that brought each, by MDN's tables.
TOO_NEW = {
    ".js": {
        r"\?\.(?!\d)|\?\?": 80,
        r"\|\|=|&&=|\.replaceAll\(|Promise\.any": 85,
        r"^\s*(static |async |get |set )*#\w+\(": 84,
        r"^(const \S+ = )?await ": 89,
        r"\.at\(|randomUUID": 92,
        r"Object\.hasOwn\(|static \{": 94,
        r"\.findLast|structuredClone|roundRect|createConicGradient": 97,
        r"style\.(translate|rotate|scale)\b|:modal|:has\(": 104,
        r"\.to(Sorted|Reversed|Spliced)\(|\.groupBy\(": 110,
    },
    ".css": {
        r"[ {;](inset|(margin|padding)-(block|inline)):": 87,
        r":is\(|:where\(|aspect-ratio": 88,
        r"[ {;](translate|rotate|scale):|:has\(|\d[ds]vh": 104,
        r"color-mix\(": 111,
    },
}
# Every page's style sheets. tv.css makes up for what an old browser drops from them.
MADE_UP_FOR = "/static/css/"
COMMENTS = re.compile(r"/\*.*?\*/|(?<![:\"])//[^\n]*|@supports[^{]*", re.DOTALL)


def test_the_shared_screen_loads_nothing_that_is_too_new(serve, visit):
    tv = visit(serve("manor"), "tv")
    tv.wait_for_selector(".map-token")
    loaded = {
        urlsplit(url).path for url in tv.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
    }
    paths = [path for path in loaded if path.endswith(tuple(TOO_NEW)) and not path.startswith(MADE_UP_FOR)]
    assert {"/static/js/socket.js", "/static/map/tv.js", "/static/players/tv.css"} <= set(paths)
    assert [
        f"{path} needs Chromium {version}: {line.strip()}"
        for path in paths
        for line in COMMENTS.sub("", (WEB / path[1:]).read_text("utf-8")).splitlines()
        for pattern, version in TOO_NEW[Path(path).suffix].items()
        if re.search(pattern, line)
    ] == []
    expect(tv.locator("#too-old")).to_be_hidden()

    tv.route("**/socket.js", lambda route: route.fulfill(content_type="text/javascript", body="too new @"))
    tv.reload()
    expect(tv.locator("#too-old")).to_contain_text("needs Chromium 76")
    expect(tv.locator("#too-old")).to_be_visible()
    tv.errors.clear()
